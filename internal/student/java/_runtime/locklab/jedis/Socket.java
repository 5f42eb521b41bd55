package locklab.jedis;

import java.util.ArrayList;
import java.util.List;
import locklab.run.Bytes;
import locklab.run.Connection;
import locklab.run.Node;
import locklab.run.Service;
import locklab.spring.Commands;
import redis.clients.jedis.exceptions.JedisConnectionException;
import redis.clients.jedis.exceptions.JedisDataException;

/** The connection of one Jedis. It takes one of the engine's own only while Redis has a WATCH or a MULTI to remember. */
public final class Socket {
  private final Node node;
  /** Whether each command borrows a connection, as a JedisCluster's does. */
  private final boolean pooled;
  private Connection own;
  private boolean broken;
  /** Whether Spring has given it to a field, where every thread finds it. */
  public boolean shared;

  public Socket(Node node, boolean pooled) {
    this.node = node;
    this.pooled = pooled;
  }

  /** Sends words that are text, arrays of bytes, numbers, or lists or arrays of those. The reply's strings are {@link Bytes}. */
  public Object send(Object... words) {
    List<String> command = Commands.command(encode(words));
    if (broken) {
      throw new JedisConnectionException("Attempting to write to a broken connection.");
    }
    if (own == null && (command.get(0).equals("WATCH") || command.get(0).equals("MULTI"))) {
      own = new Connection(node);
    }
    if (shared) {
      shared = false; // once is enough
      Service.current().caveat("java.caveat.shared-jedis", "");
    }
    Object reply = own == null ? node.ask(command) : own.ask(command);
    if (List.of("EXEC", "DISCARD", "UNWATCH").contains(command.get(0)) || reply instanceof Node.Silence) {
      forget();
    }
    if (reply instanceof Node.Silence) {
      broken = !pooled;
      throw new JedisConnectionException(reply == Node.Silence.TIMED_OUT ? "Read timed out" : "Failed to connect");
    }
    if (reply instanceof Node.Refusal refusal) {
      throw new JedisDataException(refusal.getMessage());
    }
    return reply;
  }

  private static Object encode(Object word) {
    if (word == null) {
      throw new IllegalArgumentException("null is not a valid argument.");
    }
    if (word instanceof List<?> several) {
      return encode(several.toArray());
    }
    if (word instanceof Object[] several) {
      List<Object> words = new ArrayList<>();
      for (Object each : several) {
        words.add(encode(each));
      }
      return words;
    }
    return word instanceof String text ? Bytes.ofText(text) : word;
  }

  /** Turns the strings of a reply into text. */
  public static Object decode(Object reply) {
    if (reply instanceof List<?> items) {
      List<Object> decoded = new ArrayList<>();
      for (Object item : items) {
        decoded.add(decode(item));
      }
      return decoded;
    }
    if (reply instanceof Node.Refusal refusal) {
      return new JedisDataException(refusal.getMessage());
    }
    return reply instanceof String bytes ? Bytes.toText(bytes) : reply;
  }

  private void forget() {
    if (own != null) {
      own.close();
      own = null;
    }
  }

  /** The next command connects again. */
  public void close() {
    forget();
    broken = false;
  }
}
