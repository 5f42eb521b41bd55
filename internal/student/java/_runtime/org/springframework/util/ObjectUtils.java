package org.springframework.util;

import java.lang.reflect.Array;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Spring's tests of a value that may be null. */
public final class ObjectUtils {
  private ObjectUtils() {}

  public static boolean isEmpty(Object value) {
    return value == null || value.equals(Optional.empty()) || value instanceof CharSequence text && text.isEmpty()
        || value instanceof Collection<?> items && items.isEmpty() || value instanceof Map<?, ?> map && map.isEmpty()
        || value.getClass().isArray() && Array.getLength(value) == 0;
  }

  public static boolean nullSafeEquals(Object one, Object other) {
    return Objects.deepEquals(one, other);
  }
}
