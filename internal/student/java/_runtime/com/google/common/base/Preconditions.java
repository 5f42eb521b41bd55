package com.google.common.base;

import java.util.Arrays;
import java.util.stream.Collectors;

/** Guava's checks of arguments. A message's parts follow it, and are not put in its gaps. */
public final class Preconditions {
  private Preconditions() {}

  public static void checkArgument(boolean condition, Object... message) {
    if (!condition) {
      throw new IllegalArgumentException(join(message));
    }
  }

  public static void checkState(boolean condition, Object... message) {
    if (!condition) {
      throw new IllegalStateException(join(message));
    }
  }

  public static <T> T checkNotNull(T value, Object... message) {
    if (value == null) {
      throw new NullPointerException(join(message));
    }
    return value;
  }

  private static String join(Object[] parts) {
    return Arrays.stream(parts).map(String::valueOf).collect(Collectors.joining(" "));
  }
}
