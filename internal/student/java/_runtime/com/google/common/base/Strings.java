package com.google.common.base;

/** Guava's test for an empty string. */
public final class Strings {
  private Strings() {}

  public static boolean isNullOrEmpty(String text) {
    return text == null || text.isEmpty();
  }
}
