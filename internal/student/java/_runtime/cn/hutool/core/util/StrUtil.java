package cn.hutool.core.util;

import org.apache.commons.lang3.StringUtils;

/** Hutool's helpers for strings. */
public final class StrUtil {
  public static final String EMPTY = "";
  public static final String COLON = ":";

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

  public static String format(CharSequence pattern, Object... parts) {
    String[] pieces = pattern.toString().split("\\{}", parts.length + 1);
    StringBuilder text = new StringBuilder(pieces[0]);
    for (int i = 1; i < pieces.length; i++) {
      text.append(parts[i - 1]).append(pieces[i]);
    }
    return text.toString();
  }
}
