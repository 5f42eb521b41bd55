package locklab.spring;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.LinkedHashMap;
import java.util.Map;
import locklab.run.Service;
import org.springframework.data.redis.serializer.RedisSerializer;

/**
 * The serializer of a template that is set up elsewhere in the student's project. It does what the
 * code seems to expect, and notes each place where the real ones would differ.
 */
public final class UnknownSerializer implements RedisSerializer<Object> {
  /** The values that were no Strings, by their text, so that they are read back as they were. */
  private final Map<String, Object> written = new LinkedHashMap<>();

  @Override
  public byte[] serialize(Object value) {
    if (value == null) {
      return new byte[0];
    }
    if (!(value instanceof String)) {
      Service.current().caveat("java.caveat.number-as-object", Plain.check(value).getClass().getSimpleName());
      written.put(value.toString(), value);
    }
    return value.toString().getBytes(UTF_8);
  }

  @Override
  public Object deserialize(byte[] bytes) {
    String text = bytes == null ? null : new String(bytes, UTF_8);
    return written.getOrDefault(text, text);
  }

  /** Only a StringRedisSerializer sends a String's digits so that Redis takes them for a number. */
  public static void checkScriptArgument(Object argument) {
    if (argument instanceof String text && text.matches("-?\\d{1,9}")) {
      Service.current().caveat("java.caveat.number-as-string", text);
    }
  }
}
