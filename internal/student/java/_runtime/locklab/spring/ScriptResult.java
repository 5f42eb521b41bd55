package locklab.spring;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import locklab.run.Node;
import org.springframework.data.redis.RedisSystemException;
import org.springframework.data.redis.serializer.RedisSerializer;

/** Reads a script's reply as the type that the script names, as Lettuce does. */
public final class ScriptResult {
  private ScriptResult() {}

  public static Object read(Object reply, Class<?> type, RedisSerializer<?> serializer) {
    if (type != null && List.class.isAssignableFrom(type)) {
      return deserialize(reply instanceof List ? reply : Collections.singletonList(reply), serializer);
    }
    // Asked for one thing and given a list, Lettuce reads each item over the last.
    if (reply instanceof List<?> items) {
      Object last = null;
      for (Object item : items) {
        last = read(item, type, serializer);
      }
      return last;
    }
    if (type == Boolean.class) {
      return reply instanceof Long n && n == 1;
    }
    if (type == Long.class || type == Integer.class || type == Number.class) {
      return reply instanceof String text ? parse(text) : deserialize(reply, serializer);
    }
    if (reply instanceof Long) {
      throw new RedisSystemException("the script returned a number, so its result type must be Long", null);
    }
    return type == null ? null : deserialize(reply, serializer);
  }

  private static Long parse(String text) {
    try {
      return Long.valueOf(text);
    } catch (NumberFormatException e) {
      throw new RedisSystemException("the script returned text, so its result type must be String", e);
    }
  }

  private static Object deserialize(Object reply, RedisSerializer<?> serializer) {
    if (reply instanceof Node.Refusal refusal) {
      throw refusal.asSpring();
    }
    if (reply instanceof List<?> items) {
      List<Object> results = new ArrayList<>();
      for (Object item : items) {
        results.add(deserialize(item, serializer));
      }
      return results;
    }
    return reply instanceof String ? Commands.read(serializer, reply) : reply;
  }
}
