package org.apache.commons.lang3;

import java.util.Objects;

/** Commons Lang's tests of a string. */
public final class StringUtils {
  private StringUtils() {}

  public static boolean isEmpty(CharSequence text) {
    return text == null || text.isEmpty();
  }

  public static boolean isNotEmpty(CharSequence text) {
    return !isEmpty(text);
  }

  public static boolean isBlank(CharSequence text) {
    return text == null || text.toString().isBlank();
  }

  public static boolean isNotBlank(CharSequence text) {
    return !isBlank(text);
  }

  public static boolean equals(CharSequence one, CharSequence other) {
    return Objects.equals(Objects.toString(one, null), Objects.toString(other, null));
  }
}
