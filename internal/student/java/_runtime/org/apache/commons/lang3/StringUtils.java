package org.apache.commons.lang3;

import java.util.Arrays;
import java.util.Objects;

/** Commons Lang's tests of a string. */
public final class StringUtils {
  public static final String EMPTY = "";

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

  public static boolean equalsIgnoreCase(CharSequence one, CharSequence other) {
    return one == null || other == null ? one == other : one.toString().equalsIgnoreCase(other.toString());
  }

  public static boolean isAnyBlank(CharSequence... texts) {
    return Arrays.stream(texts).anyMatch(StringUtils::isBlank);
  }

  public static boolean isNoneBlank(CharSequence... texts) {
    return !isAnyBlank(texts);
  }

  public static boolean isAnyEmpty(CharSequence... texts) {
    return Arrays.stream(texts).anyMatch(StringUtils::isEmpty);
  }

  public static boolean isNoneEmpty(CharSequence... texts) {
    return !isAnyEmpty(texts);
  }
}
