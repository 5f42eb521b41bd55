package locklab.spring;

import locklab.run.Service;
import org.springframework.data.redis.serializer.SerializationException;

/** JSON for {@link Plain} values, as Jackson writes and reads it. */
public final class Json {
  private static final String ESCAPED = "\"\\\b\f\n\r\t";
  private static final String ESCAPES = "\"\\bfnrt";

  private Json() {}

  public static String write(Object value) {
    if (!(Plain.check(value) instanceof String text)) {
      return value.toString();
    }
    StringBuilder json = new StringBuilder("\"");
    for (char c : text.toCharArray()) {
      if (ESCAPED.indexOf(c) >= 0) {
        json.append('\\').append(ESCAPES.charAt(ESCAPED.indexOf(c)));
      } else if (c < ' ') {
        throw Service.current().lacks("JSON with a control character");
      } else {
        json.append(c);
      }
    }
    return json.append('"').toString();
  }

  public static Object read(String json) {
    if (json.matches("-?(0|[1-9]\\d{0,17})")) {
      long n = Long.parseLong(json);
      return n == (int) n ? (Object) (int) n : (Object) n;
    }
    if (json.equals("true") || json.equals("false")) {
      return Boolean.valueOf(json);
    }
    if (json.matches("\"(?:[^\"\\\\]|\\\\[\"\\\\bfnrt])*+\"")) {
      return json.substring(1, json.length() - 1).translateEscapes();
    }
    // An id that begins with digits is no number to Jackson either.
    if (json.matches("(?s)[\"\\[{\\s].*|null|[-+.\\deE]+")) {
      throw Service.current().lacks("JSON such as " + json.substring(0, Math.min(json.length(), 40)));
    }
    throw new SerializationException("Could not read JSON: " + json);
  }
}
