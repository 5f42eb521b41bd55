package locklab.run;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A digest of all that a parked service can still read: its static fields, its threads' frames, and
 * every object that those lead to. Objects are numbered as they are met, so that two heaps of one
 * shape get one digest. None of a student's code is called.
 *
 * <p>In the runtime's own classes, a transient field is one that is left out.
 */
final class Memory {
  /** The most values that are read. Past this, the engine tests the service's retries in place of a proof. */
  private static final int MAX_VALUES = 4000;

  private static final int CHARS_IN_A_VALUE = 32;

  /** Read by their items, since their fields also count how often they have changed. */
  private static final Set<Class<?>> CONTAINERS = Set.of(
      ArrayDeque.class, ArrayList.class, ConcurrentHashMap.class, HashMap.class, HashSet.class,
      LinkedHashMap.class, LinkedHashSet.class, LinkedList.class);

  /** A class's name as a number, and the fields to read. Those are null if the JDK hides one. */
  private record Layout(long name, Field[] fields) {}

  private static final ClassValue<Layout> LAYOUTS = new ClassValue<>() {
    @Override
    protected Layout computeValue(Class<?> type) {
      return new Layout(hash(type.getName()), fieldsOf(type));
    }
  };

  /** The values that came from the clock, in nanoseconds of the run. The digest has only their places. */
  final List<Long> times = new ArrayList<>();

  private final Service service;
  private final Map<Object, Integer> numbers = new IdentityHashMap<>(64);
  private final ArrayDeque<Object> unread = new ArrayDeque<>();
  private long sum;
  private int room = MAX_VALUES;

  Memory(Service service) {
    this.service = service;
  }

  /** Returns the digest, or 0 if something could not be seen. */
  long digest() {
    if (!service.program.resettable || service.statics.isSettingUp()) {
      return 0;
    }
    try {
      value(service);
      for (Field field : service.statics.fields()) {
        value(field.get(null));
      }
      while (room > 0 && !unread.isEmpty()) {
        read(unread.remove());
      }
    } catch (IllegalAccessException e) {
      throw new AssertionError("every field was made accessible", e);
    }
    if (room <= 0) {
      times.clear();
      return 0;
    }
    return sum | 1;
  }

  private void add(long n) {
    room--;
    sum = mix(sum, n);
  }

  private static long mix(long sum, long n) {
    long mixed = (sum ^ n) * 0x9e3779b97f4a7c15L + 1;
    return (mixed ^ mixed >>> 32) * 0xd6e8feb86659fd93L;
  }

  private static long hash(CharSequence text) {
    long hash = text.length();
    for (int i = 0; i < text.length(); i++) {
      hash = mix(hash, text.charAt(i));
    }
    return hash;
  }

  private void text(CharSequence text) {
    room -= text.length() / CHARS_IN_A_VALUE;
    add(room > 0 ? hash(text) : 0);
  }

  private void number(long n) {
    long time = Clock.sinceStart(service, n);
    if (time != Clock.NO_TIME) {
      times.add(time);
    }
    add(time == Clock.NO_TIME ? 0 : 1);
    add(time == Clock.NO_TIME ? n : 0);
  }

  /** Adds a plain value, or the number of an object that is to be read in its turn. */
  private void value(Object value) {
    add(value == null ? 0 : LAYOUTS.get(value.getClass()).name);
    if (value instanceof String text) {
      text(text);
    } else if (value instanceof Long n) {
      number(n);
    } else if (value instanceof Integer || value instanceof Boolean || value instanceof Character
        || value instanceof Short || value instanceof Byte || value instanceof Float) {
      add(value.hashCode()); // which for these is the whole value
    } else if (value instanceof Double n) {
      add(Double.doubleToRawLongBits(n));
    } else if (value instanceof Instant time && Math.abs(time.getEpochSecond()) < Integer.MAX_VALUE) {
      number(time.toEpochMilli());
      add(time.getNano() % 1_000_000);
    } else if (value instanceof Class<?> type) {
      add(LAYOUTS.get(type).name);
    } else if (value instanceof Enum<?> constant && !(value.getClass().getClassLoader() instanceof Program.Loader)) {
      add(constant.ordinal());
    } else if (value != null) {
      Integer known = numbers.putIfAbsent(value, numbers.size());
      add(known == null ? -1 : known);
      if (known == null) {
        unread.add(value);
      }
    }
  }

  private void read(Object object) throws IllegalAccessException {
    Class<?> type = object.getClass();
    if (object instanceof Frame frame) {
      read(frame);
    } else if (type.isArray()) {
      int length = Array.getLength(object);
      add(length);
      for (int i = 0; i < length && room > 0; i++) {
        value(Array.get(object, i));
      }
    } else if (type == StringBuilder.class) {
      text((StringBuilder) object);
    } else if (CONTAINERS.contains(type) && object instanceof Map<?, ?> map) {
      items(map.keySet());
      items(map.values());
    } else if (CONTAINERS.contains(type)) {
      items((Collection<?>) object);
    } else if (LAYOUTS.get(type).fields == null) {
      room = 0;
    } else {
      for (Field field : LAYOUTS.get(type).fields) {
        value(field.get(object));
      }
    }
  }

  private void read(Frame frame) {
    if (!frame.complete || frame.depth > room) {
      room = 0;
      return;
    }
    add(frame.place());
    for (int i = 0; i < frame.numberCount; i++) {
      number(frame.numbers[i]);
    }
    for (int i = 0; i < frame.objectCount; i++) {
      value(frame.objects[i]);
    }
    value(frame.caller);
  }

  private void items(Collection<?> items) {
    add(items.size());
    if (items.size() > room) {
      room = 0;
      return;
    }
    for (Object item : items) {
      value(item);
    }
  }

  private static Field[] fieldsOf(Class<?> type) {
    List<Field> fields = new ArrayList<>();
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      // The transient fields of a Throwable are its trace, which is the JVM's own.
      boolean skipsTransient = owner.getClassLoader() == Memory.class.getClassLoader() || owner == Throwable.class;
      for (Field field : owner.getDeclaredFields()) {
        int modifiers = field.getModifiers();
        if (Modifier.isStatic(modifiers) || skipsTransient && Modifier.isTransient(modifiers)
            || field.getType() == StackTraceElement[].class) {
          continue;
        }
        if (!field.trySetAccessible()) {
          return null;
        }
        fields.add(field);
      }
    }
    return fields.toArray(new Field[0]);
  }
}
