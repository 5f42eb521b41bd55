package locklab.run;

import java.util.Collection;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import locklab.jdk.Thread;

/**
 * Something that a thread blocks on. Its functions are also called while other threads run, so they
 * must change nothing, and call nothing that a student's class could override.
 */
public final class Wait {
  /** In the order of snapshot.go's table. A wait on TIME is a sleep that can be cut short. */
  public enum On { MUTEX, CHANNEL, QUEUE, THREAD, TIME }

  /** As a time in any unit, it means no deadline. */
  public static final long FOREVER = Long.MAX_VALUE;

  final On on;
  final Supplier<? extends Collection<Thread>> holders;
  private final BooleanSupplier open;
  private Thread interruptible;

  public Wait(On on, BooleanSupplier open) {
    this(on, open, List::of);
  }

  public Wait(On on, BooleanSupplier open, Supplier<? extends Collection<Thread>> holders) {
    this.on = on;
    this.open = open;
    this.holders = holders;
  }

  /** Returns a time as a thread's delay: a part of a millisecond counts as a whole one. */
  public static long millis(long time, TimeUnit unit) {
    return time == FOREVER ? FOREVER : time <= 0 ? 0 : Math.max(unit.toMillis(time), 1);
  }

  boolean hasWayOn() {
    return open.getAsBoolean() || interruptible != null && interruptible.hasInterrupt();
  }

  public void uninterruptibly() {
    block(FOREVER);
  }

  /** Reports false if the time ran out first. As in the JDK, an interrupt counts before all else. */
  public boolean atMost(long time, TimeUnit unit) throws InterruptedException {
    interruptible = Thread.currentThread();
    block(millis(time, unit));
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    return open.getAsBoolean();
  }

  private void block(long millis) {
    // The way may close again during a pause that the engine puts in.
    while (millis > 0 && !hasWayOn()) {
      if (Coroutine.current().block(this, millis == FOREVER ? 0 : millis).timedOut() || on == On.TIME) {
        return;
      }
    }
  }
}
