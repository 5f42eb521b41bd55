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

  private static final int MAX_COMMAND_BYTES = 16 << 10;

  /** Sends a command on the connection that all threads share. */
  public Object send(List<String> command) {
    return send(command, 0);
  }

  /** Returns the reply as a Long, a String, a List or null. A Refusal is thrown, unless it is in a List. */
  Object send(List<String> command, int connection) {
    int bytes = 0;
    for (String word : command) {
      bytes += word.length() + 1;
    }
    if (bytes > MAX_COMMAND_BYTES) {
      throw Service.current().fail("java.long-command", String.valueOf(MAX_COMMAND_BYTES >> 10));
    }
    Coroutine.Answer answer = Coroutine.current().send(name, command, connection);
    // Lettuce sends the command first, and meets the interrupt only as it waits for the reply.
    if (Coroutine.current().thread.hasInterrupt()) {
      throw new RedisSystemException("Redis command interrupted", null);
    }
    if (answer.timedOut()) {
      throw new QueryTimeoutException("Redis command timed out");
    }
    if (answer.reply().isEmpty()) {
      throw new RedisConnectionFailureException("Unable to connect to Redis");
    }
    Object reply = new Parser(answer.reply()).next();
    if (reply instanceof Refusal refusal) {
      throw refusal.asSpring();
    }
    return reply;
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
