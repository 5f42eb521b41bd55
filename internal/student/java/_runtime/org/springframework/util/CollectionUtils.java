package org.springframework.util;

import java.util.Collection;
import java.util.Map;

/** Spring's tests for an empty collection. */
public final class CollectionUtils {
  private CollectionUtils() {}

  public static boolean isEmpty(Collection<?> items) {
    return ObjectUtils.isEmpty(items);
  }

  public static boolean isEmpty(Map<?, ?> map) {
    return ObjectUtils.isEmpty(map);
  }
}
