package locklab.run;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;

/** How Memory reads the objects of one class. In the runtime's own classes, a transient field is left out. */
final class Layout {
  enum Kind {
    STRING, LONG, SMALL, DOUBLE, INSTANT, CLASS, CONSTANT,
    FRAME, BUILDER, OBJECTS, PRIMITIVES, COLLECTION, MAP, FIELDS,
    /** The JDK does not let one of its fields be read. */
    HIDDEN
  }

  private static final Map<Class<?>, Kind> KINDS = new HashMap<>(Map.of(
      String.class, Kind.STRING, Long.class, Kind.LONG, Double.class, Kind.DOUBLE, Instant.class, Kind.INSTANT,
      Class.class, Kind.CLASS, Frame.class, Kind.FRAME, StringBuilder.class, Kind.BUILDER));

  static {
    for (Class<?> type : List.of(Boolean.class, Byte.class, Character.class, Float.class, Integer.class, Short.class)) {
      KINDS.put(type, Kind.SMALL);
    }
    // These are read by their items, since their fields also count how often they have changed.
    for (Class<?> type : List.of(ArrayDeque.class, ArrayList.class, HashSet.class, LinkedHashSet.class, LinkedList.class,
        ConcurrentLinkedQueue.class, CopyOnWriteArrayList.class)) {
      KINDS.put(type, Kind.COLLECTION);
    }
    for (Class<?> type : List.of(ConcurrentHashMap.class, HashMap.class, LinkedHashMap.class)) {
      KINDS.put(type, Kind.MAP);
    }
  }

  private static final Map<Class<?>, Layout> KNOWN = new IdentityHashMap<>();

  /** The class's name, as a number. */
  final long name;
  final Kind kind;
  final Field[] fields;

  private Layout(Class<?> type) {
    name = hash(type.getName());
    Kind special = KINDS.get(type);
    if (type.isArray()) {
      special = type.getComponentType().isPrimitive() ? Kind.PRIMITIVES : Kind.OBJECTS;
    } else if (Enum.class.isAssignableFrom(type) && !(type.getClassLoader() instanceof Program.Loader)) {
      special = Kind.CONSTANT;
    }
    fields = special == null ? fieldsOf(type) : null;
    kind = special != null ? special : fields == null ? Kind.HIDDEN : Kind.FIELDS;
  }

  static Layout of(Class<?> type) {
    Layout known = KNOWN.get(type);
    if (known == null) {
      known = new Layout(type);
      KNOWN.put(type, known);
    }
    return known;
  }

  /** Lets the classes of a program that has ended be unloaded. */
  static void forgetPrograms() {
    KNOWN.keySet().removeIf(type -> type.getClassLoader() instanceof Program.Loader);
  }

  /** Returns null if some field cannot be read. */
  private static Field[] fieldsOf(Class<?> type) {
    List<Field> fields = new ArrayList<>();
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      // The transient fields of a Throwable are its trace, which is the JVM's own.
      boolean skipsTransient = owner.getClassLoader() == Layout.class.getClassLoader() || owner == Throwable.class;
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

  static long mix(long sum, long n) {
    long mixed = (sum ^ n) * 0x9e3779b97f4a7c15L + 1;
    return (mixed ^ mixed >>> 32) * 0xd6e8feb86659fd93L;
  }

  /** Takes four chars at a time, since a lock's scripts are most of what there is to hash. */
  static long hash(String text) {
    long hash = text.length();
    long four = 0;
    for (int i = 0; i < text.length(); i++) {
      four = four << Character.SIZE | text.charAt(i);
      if ((i & 3) == 3) {
        hash = mix(hash, four);
      }
    }
    return mix(hash, four);
  }
}
