package cn.hutool.core.util;

import org.apache.commons.lang3.StringUtils;

/** Hutool's tests of a string. */
public final class StrUtil {
  private StrUtil() {}

  public static boolean isEmpty(CharSequence text) {
    return StringUtils.isEmpty(text);
  }

  public static boolean isNotEmpty(CharSequence text) {
    return !isEmpty(text);
  }

  public static boolean isBlank(CharSequence text) {
    return StringUtils.isBlank(text);
  }

  public static boolean isNotBlank(CharSequence text) {
    return !isBlank(text);
  }

  public static boolean equals(CharSequence one, CharSequence other) {
    return StringUtils.equals(one, other);
  }
}
