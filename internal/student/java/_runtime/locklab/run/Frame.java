package locklab.run;

import java.util.Arrays;

/**
 * One open call of the lock or the sale. A JVM does not show a thread's variables, so instrument.go has
 * each method keep a Frame, and copy its variables into that before each call that may park.
 */
public final class Frame {
  private static final int MAX_DEPTH = 6000;

  private final Coroutine thread;
  final Frame caller;
  final int depth;

  private int place; // of the call that the method is in, as instrument.go numbered it
  /** Whether the values are all that the call will come back to. The JDK's methods keep no frames. */
  boolean complete;
  Object[] objects = {};
  long[] numbers = {};
  int objectCount;
  int numberCount;

  private Stack outer; // the callers', which stays as it is for as long as this call is open
  private int outerRecursion;

  private Frame(Coroutine thread) {
    this.thread = thread;
    caller = thread.top;
    depth = caller == null ? 1 : caller.depth + 1;
  }

  public static Frame enter() {
    Coroutine thread = Coroutine.current();
    return thread.top = new Frame(thread);
  }

  public void leave() {
    thread.top = caller;
  }

  /** Called before each call and each jump back. It also drops the frames that an exception has ended. */
  public void at(int place) {
    thread.top = this;
    this.place = place;
    complete = false;
    Guard.tick();
    if (depth > MAX_DEPTH) {
      throw thread.service.fail("java.too-deep", "");
    }
  }

  /** Takes the place of {@link #at} where the method's values follow, each in a call to keep. */
  public Frame keepAt(int place) {
    at(place);
    complete = true;
    objectCount = 0;
    numberCount = 0;
    return this;
  }

  public Frame keep(Object value) {
    if (objectCount == objects.length) {
      objects = Arrays.copyOf(objects, 2 * objectCount + 8);
    }
    objects[objectCount++] = value;
    return this;
  }

  public Frame keep(long value) {
    if (numberCount == numbers.length) {
      numbers = Arrays.copyOf(numbers, 2 * numberCount + 4);
    }
    numbers[numberCount++] = value;
    return this;
  }

  public Frame keep(int value) {
    return keep((long) value);
  }

  public Frame keep(double value) {
    return keep(Double.doubleToRawLongBits(value));
  }

  public Frame keep(float value) {
    return keep((double) value);
  }

  int place() {
    return place;
  }

  Stack stack() {
    return outer().with(place);
  }

  /** Counts the calls that are open on top of an equal call. */
  int recursion() {
    return (outer().places.contains(place) ? 1 : 0) + outerRecursion;
  }

  private Stack outer() {
    if (outer == null) {
      outer = caller == null ? thread.service.launch.noCalls() : caller.stack();
      outerRecursion = caller == null ? 0 : caller.recursion();
    }
    return outer;
  }
}
