package locklab.spring;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import locklab.run.Bytes;
import locklab.run.Node;
import locklab.run.Service;
import org.springframework.data.redis.serializer.RedisSerializer;
import org.springframework.data.redis.serializer.StringRedisSerializer;

/** A template's settings, and how they turn its calls into commands. */
public final class Commands {
  public static final Function<Object, Long> NUMBER = reply -> (Long) reply;
  public static final Function<Object, Boolean> IS_ONE = reply -> (Long) reply == 1;
  public static final Function<Object, Boolean> IS_OK = reply -> reply != null;

  public Node node;
  public boolean setUp;
  public RedisSerializer<?> keys;
  public RedisSerializer<?> values;
  public RedisSerializer<?> fields;
  public RedisSerializer<?> fieldValues;

  public Node node() {
    if (!setUp) {
      throw new IllegalArgumentException("template not initialized; call afterPropertiesSet() before using it");
    }
    return node;
  }

  /** Each word is {@link Bytes}, an array of bytes, a number, or a list or an array of words. */
  public <T> T send(Function<Object, T> read, Object... words) {
    return Session.send(node(), command(words), read);
  }

  public static List<String> command(Object... words) {
    List<String> command = new ArrayList<>();
    for (Object word : words) {
      if (word instanceof List<?> several) {
        command.addAll(command(several.toArray()));
      } else if (word instanceof Object[] several) {
        command.addAll(command(several));
      } else if (word instanceof byte[] bytes) {
        command.add(Bytes.of(bytes));
      } else if (word instanceof Double score && score.isInfinite()) {
        command.add(score > 0 ? "+inf" : "-inf");
      } else {
        command.add(word.toString());
      }
    }
    return command;
  }

  public String key(Object key) {
    return required(keys, key);
  }

  public List<String> keys(Collection<?> several) {
    List<String> words = new ArrayList<>();
    for (Object key : several) {
      words.add(key(key));
    }
    return words;
  }

  public String field(Object field) {
    return required(fields, field);
  }

  public String value(Object value) {
    return write(values, value);
  }

  private static String required(RedisSerializer<?> serializer, Object key) {
    if (key == null) {
      throw new IllegalArgumentException("non null key required");
    }
    return write(serializer, key);
  }

  @SuppressWarnings("unchecked") // as in Spring, a value of the wrong type fails in the serializer
  public static String write(RedisSerializer<?> serializer, Object value) {
    if (value == null && serializer instanceof StringRedisSerializer) {
      Service.current().caveat("java.caveat.null-value", "");
    }
    byte[] bytes = ((RedisSerializer<Object>) serializer).serialize(value);
    return bytes == null ? "" : Bytes.of(bytes);
  }

  @SuppressWarnings("unchecked") // as in Spring, a result of the wrong type fails at the caller
  public static <T> T read(RedisSerializer<?> serializer, Object reply) {
    return reply == null ? null : (T) serializer.deserialize(Bytes.toArray((String) reply));
  }

  public static <T, C extends Collection<T>> C readAll(RedisSerializer<?> serializer, Object reply, C into) {
    for (Object item : (List<?>) reply) {
      into.add(read(serializer, item));
    }
    return into;
  }

  /** Sends a command whose reply is a value. */
  public <T> T fetch(Object... words) {
    return send(reply -> read(values, reply), words);
  }
}
