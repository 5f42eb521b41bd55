package locklab.run;

import java.util.ArrayList;
import java.util.List;
import org.springframework.dao.QueryTimeoutException;
import org.springframework.data.redis.RedisConnectionFailureException;
import org.springframework.data.redis.RedisSystemException;
import org.springframework.data.redis.connection.RedisConnectionFactory;

/** A Redis server, reached by parking the thread until the engine has its reply. Words are {@link Bytes}. */
public record Node(String name) implements RedisConnectionFactory {
  /** An error reply. */
  public static final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    Refusal(String text) {
      super(text, null, false, false);
    }

    public RedisSystemException asSpring() {
      return new RedisSystemException("Error in execution", this);
    }
  }

  /** What comes in place of a reply. */
  public enum Silence { TIMED_OUT, UNREACHABLE }

  private static final int MAX_COMMAND_BYTES = 16 << 10;

  /** Sends a command on the connection that all threads share. */
  public Object send(List<String> command) {
    return send(command, 0);
  }

  /** Throws as Spring does, for anything but a reply. A Refusal within a List is left there. */
  Object send(List<String> command, int connection) {
    Object reply = ask(command, connection);
    // Lettuce sends the command first, and meets the interrupt only as it waits for the reply.
    if (Coroutine.current().thread.hasInterrupt()) {
      throw new RedisSystemException("Redis command interrupted", null);
    }
    if (reply == Silence.TIMED_OUT) {
      throw new QueryTimeoutException("Redis command timed out");
    }
    if (reply == Silence.UNREACHABLE) {
      throw new RedisConnectionFailureException("Unable to connect to Redis");
    }
    if (reply instanceof Refusal refusal) {
      throw refusal.asSpring();
    }
    return reply;
  }

  /** Returns a Long, a String, a List, null, a Refusal or a Silence. */
  public Object ask(List<String> command) {
    return ask(command, 0);
  }

  Object ask(List<String> command, int connection) {
    int bytes = 0;
    for (String word : command) {
      bytes += word.length() + 1;
    }
    if (bytes > MAX_COMMAND_BYTES) {
      throw Service.current().fail("java.long-command", String.valueOf(MAX_COMMAND_BYTES >> 10));
    }
    Coroutine thread = Coroutine.current();
    List<String> onStock = thread.worker.stock == null ? null : thread.worker.stock.translate(command);
    if (onStock == null) {
      return read(thread.send(name, command, connection));
    }
    if (connection != 0 || thread.thread != thread.worker.thread) {
      throw Service.current().lacks("the stock in a transaction, or on another thread");
    }
    Coroutine.Answer answer = thread.send(Stock.NODE, onStock, 0);
    if (!answer.timedOut()) {
      thread.notes.add(answer.reply());
      thread.worker.reachStock();
      thread.notes.remove(thread.notes.size() - 1);
    }
    return read(answer);
  }

  private static Object read(Coroutine.Answer answer) {
    if (answer.timedOut()) {
      return Silence.TIMED_OUT;
    }
    return answer.reply().isEmpty() ? Silence.UNREACHABLE : new Parser(answer.reply()).next();
  }

  private static final class Parser {
    private final String reply;
    private int at;

    Parser(String reply) {
      this.reply = reply;
    }

    Object next() {
      char type = reply.charAt(at++);
      String line = take(reply.indexOf('\r', at) - at);
      return switch (type) {
        case '+' -> line;
        case ':' -> Long.valueOf(line);
        case '$' -> line.equals("-1") ? null : take(Integer.parseInt(line));
        case '*' -> line.equals("-1") ? null : list(Integer.parseInt(line));
        default -> new Refusal(Bytes.toText(line));
      };
    }

    /** Takes some bytes, and the end of the line after them. */
    private String take(int length) {
      at += length + 2;
      return reply.substring(at - length - 2, at - 2);
    }

    private List<Object> list(int length) {
      List<Object> items = new ArrayList<>();
      while (items.size() < length) {
        items.add(next());
      }
      return items;
    }
  }
}
