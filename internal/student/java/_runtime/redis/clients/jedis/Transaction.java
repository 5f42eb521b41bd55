package redis.clients.jedis;

import java.util.ArrayList;
import java.util.List;
import locklab.jedis.Socket;

/** The commands of a MULTI. Jedis buffers them, so none reaches Redis before exec. */
public final class Transaction {
  private final Socket socket;
  private final List<Object[]> queued = new ArrayList<>();

  Transaction(Socket socket) {
    this.socket = socket;
  }

  private void queue(Object... words) {
    queued.add(words);
  }

  public void set(String key, String value) {
    queue("SET", key, value);
  }

  public void setnx(String key, String value) {
    queue("SETNX", key, value);
  }

  public void expire(String key, long seconds) {
    queue("EXPIRE", key, seconds);
  }

  public void pexpire(String key, long millis) {
    queue("PEXPIRE", key, millis);
  }

  public void setex(String key, long seconds, String value) {
    queue("SETEX", key, seconds, value);
  }

  public void del(String key) {
    queue("DEL", key);
  }

  /** Returns null if a watched key has changed. */
  @SuppressWarnings("unchecked") // decode makes such lists
  public List<Object> exec() {
    socket.send("MULTI");
    while (!queued.isEmpty()) {
      socket.send(queued.remove(0));
    }
    return (List<Object>) Socket.decode(socket.send("EXEC"));
  }
}
