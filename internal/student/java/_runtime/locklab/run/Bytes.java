package locklab.run;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * Redis's words are bytes, which need not be text. The runtime keeps them in Strings, a byte in each
 * char, since those can be compared and be keys of a map.
 */
public final class Bytes {
  private Bytes() {}

  public static String of(byte[] array) {
    return new String(array, ISO_8859_1);
  }

  public static String ofText(String text) {
    return of(text.getBytes(UTF_8));
  }

  public static byte[] toArray(String bytes) {
    return bytes.getBytes(ISO_8859_1);
  }

  /** Returns a reply that is a string as an array, or null. */
  public static byte[] ofReply(Object reply) {
    return reply == null ? null : toArray((String) reply);
  }

  public static String toText(String bytes) {
    return new String(toArray(bytes), UTF_8);
  }
}
