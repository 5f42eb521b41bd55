package cn.hutool.core.util;

import java.util.Optional;
import org.springframework.util.ObjectUtils;

/** Hutool's tests of a value that may be null. */
public final class ObjectUtil {
  private ObjectUtil() {}

  public static boolean isNull(Object value) {
    return value == null;
  }

  public static boolean isNotNull(Object value) {
    return value != null;
  }

  public static boolean isEmpty(Object value) {
    return !(value instanceof Optional) && ObjectUtils.isEmpty(value);
  }

  public static boolean isNotEmpty(Object value) {
    return !isEmpty(value);
  }
}
