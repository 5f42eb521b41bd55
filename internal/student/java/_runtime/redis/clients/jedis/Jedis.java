package redis.clients.jedis;

import java.io.Closeable;
import locklab.jedis.Socket;
import locklab.run.Clients;
import locklab.run.Node;

/** One connection to the run's Redis. An address or a password is never looked at. */
public final class Jedis extends JedisCommands implements Closeable {
  public Jedis(Node node) {
    super(new Socket(node, false));
  }

  public Jedis(String host, int port) {
    this(Clients.node());
  }

  public Jedis(String host, int port, int timeout) {
    this(Clients.node());
  }

  public String select(int database) {
    return "OK";
  }

  public String watch(String... keys) {
    return (String) socket().send("WATCH", keys);
  }

  public String unwatch() {
    return (String) socket().send("UNWATCH");
  }

  public Transaction multi() {
    return new Transaction(socket());
  }

  @Override
  public void close() {
    socket().close();
  }
}
