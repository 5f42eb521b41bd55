package locklab.run;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import locklab.jdk.Thread;

/**
 * Sets up a service's classes, each when it is first used, as a JVM would. A JVM does that only once,
 * and loading the classes again at every restart would be most of the cost of a search.
 */
public final class Statics {
  /** A class's static variables, and what instrument.go has made of its static initializer, or null. */
  private record Members(List<Field> fields, Method initializer) {}

  private static final ClassValue<Members> MEMBERS = new ClassValue<>() {
    @Override
    protected Members computeValue(Class<?> type) {
      List<Field> fields = new ArrayList<>();
      for (Field field : type.getDeclaredFields()) {
        if (Modifier.isStatic(field.getModifiers()) && !Modifier.isFinal(field.getModifiers())) {
          field.setAccessible(true);
          fields.add(field);
        }
      }
      for (Method method : type.getDeclaredMethods()) {
        if (method.getName().equals("static-initializer")) {
          method.setAccessible(true);
          return new Members(fields, method);
        }
      }
      return new Members(fields, null);
    }
  };

  private final Set<Class<?>> begun = new LinkedHashSet<>();
  private final Map<Class<?>, Thread> unfinished = new HashMap<>();

  /** Called before any use of a class that has static state. */
  public static void use(Class<?> type) {
    Service service = Service.current();
    service.checkRunning();
    service.statics.setUp(type);
  }

  private void setUp(Class<?> type) {
    Thread other = unfinished.get(type);
    if (other != null && other != Thread.currentThread()) {
      new Wait(Wait.On.THREAD, () -> !unfinished.containsKey(type), () -> List.of(other)).uninterruptibly();
    }
    if (!(type.getClassLoader() instanceof Program.Loader loader) || !begun.add(type)) {
      return;
    }
    loader.setUp.add(type);
    unfinished.put(type, Thread.currentThread());
    try {
      clear(type);
      setUp(type.getSuperclass());
      if (MEMBERS.get(type).initializer != null) {
        MEMBERS.get(type).initializer.invoke(null);
      }
    } catch (InvocationTargetException e) {
      throw e.getCause() instanceof Error error ? error : new ExceptionInInitializerError(e.getCause());
    } catch (IllegalAccessException e) {
      throw new AssertionError("it was made accessible", e);
    } finally {
      unfinished.remove(type);
    }
  }

  static void clear(Class<?> type) {
    try {
      for (Field field : MEMBERS.get(type).fields) {
        field.set(null, Array.get(Array.newInstance(field.getType(), 1), 0)); // 0, false or null
      }
    } catch (IllegalAccessException e) {
      throw new AssertionError("it was made accessible", e);
    }
  }

  boolean isSettingUp() {
    return !unfinished.isEmpty();
  }

  List<Field> fields() {
    List<Field> fields = new ArrayList<>();
    for (Class<?> type : begun) {
      fields.addAll(MEMBERS.get(type).fields);
    }
    return fields;
  }
}
