package org.apache.commons.lang3;

/** Commons Lang's tests of a Boolean that may be null. */
public final class BooleanUtils {
  private BooleanUtils() {}

  public static boolean isTrue(Boolean value) {
    return Boolean.TRUE.equals(value);
  }

  public static boolean isNotTrue(Boolean value) {
    return !isTrue(value);
  }

  public static boolean isFalse(Boolean value) {
    return Boolean.FALSE.equals(value);
  }
}
