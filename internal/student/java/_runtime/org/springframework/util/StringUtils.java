package org.springframework.util;

/** Spring's tests for an empty string. */
public final class StringUtils {
  private StringUtils() {}

  public static boolean isEmpty(Object text) {
    return text == null || "".equals(text);
  }

  public static boolean hasLength(CharSequence text) {
    return text != null && !text.isEmpty();
  }

  public static boolean hasText(CharSequence text) {
    return text != null && !text.toString().isBlank();
  }
}
