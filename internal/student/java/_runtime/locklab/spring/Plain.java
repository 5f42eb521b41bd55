package locklab.spring;

import java.util.Set;
import locklab.run.Service;

/** The values that the stand-ins can serialize. The real serializers take any object. */
public final class Plain {
  public static final Set<Class<?>> TYPES = Set.of(String.class, Long.class, Integer.class, Boolean.class);

  private Plain() {}

  /** Returns the value, or stops the service if it is of another type. */
  public static Object check(Object value) {
    if (!TYPES.contains(value.getClass())) {
      throw Service.current().lacks("RedisSerializer<" + value.getClass().getSimpleName() + ">");
    }
    return value;
  }
}
