package locklab.run;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * A digest of all that a parked service can still read: its static fields, its threads' frames, and
 * every object that those lead to. Objects are numbered as they are met, so that two heaps of one
 * shape get one digest. None of a student's code is called.
 */
final class Memory {
  /** The most values that are read. Past this, the engine tests the service's retries in place of a proof. */
  private static final int MAX_VALUES = 4000;

  private static final int CHARS_IN_A_VALUE = 32;

  /** The values that came from the clock, in nanoseconds of the run. The digest has only their places. */
  final List<Long> times = new ArrayList<>();

  private final Service service;
  private final Map<Object, Integer> numbers = new IdentityHashMap<>(128);
  private final ArrayDeque<Object> unread = new ArrayDeque<>(64);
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
    sum = Layout.mix(sum, n);
  }

  private void text(String text) {
    room -= text.length() / CHARS_IN_A_VALUE;
    add(room > 0 ? Layout.hash(text) : 0);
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
    if (value == null) {
      add(0);
      return;
    }
    Layout layout = Layout.of(value.getClass());
    add(layout.name);
    switch (layout.kind) {
      case STRING -> text((String) value);
      case LONG -> number((Long) value);
      case SMALL -> add(value.hashCode()); // which for these is the whole value
      case DOUBLE -> add(Double.doubleToRawLongBits((Double) value));
      case INSTANT -> instant((Instant) value);
      case CLASS -> add(Layout.of((Class<?>) value).name);
      case CONSTANT -> add(((Enum<?>) value).ordinal());
      default -> {
        Integer known = numbers.putIfAbsent(value, numbers.size());
        add(known == null ? -1 : known);
        if (known == null) {
          unread.add(value);
        }
      }
    }
  }

  private void instant(Instant time) {
    boolean fits = Math.abs(time.getEpochSecond()) < Integer.MAX_VALUE;
    number(fits ? time.toEpochMilli() : time.getEpochSecond());
    add(fits ? time.getNano() % 1_000_000 : ~time.getNano());
  }

  private void read(Object object) throws IllegalAccessException {
    Layout layout = Layout.of(object.getClass());
    switch (layout.kind) {
      case FRAME -> read((Frame) object);
      case BUILDER -> text(object.toString());
      case OBJECTS -> items(Arrays.asList((Object[]) object));
      case COLLECTION -> items((Collection<?>) object);
      case MAP -> {
        items(((Map<?, ?>) object).keySet());
        items(((Map<?, ?>) object).values());
      }
      case PRIMITIVES -> {
        add(Array.getLength(object));
        for (int i = 0; i < Array.getLength(object) && room > 0; i++) {
          value(Array.get(object, i));
        }
      }
      case FIELDS -> {
        for (Field field : layout.fields) {
          value(field.get(object));
        }
      }
      default -> room = 0;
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
}
