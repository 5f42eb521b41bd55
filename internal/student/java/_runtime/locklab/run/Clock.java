package locklab.run;

import java.time.Instant;
import java.util.concurrent.TimeUnit;

/** A service's two clocks. Both tell the time of the run, each from an origin of its own. */
public final class Clock {
  /** When every run starts, as in package process. */
  private static final Instant EPOCH = Instant.ofEpochSecond(1_893_456_000);

  /** How much longer each service's machine has been up than the last one's. */
  private static final long UPTIME_NANOS = 1_000_003_000_000_000L;

  /** How near to an origin a number must be, to be taken for a time. No run is as long. */
  private static final long NEAR_MILLIS = TimeUnit.DAYS.toMillis(1);

  /** What {@link #sinceStart} returns for a number that is no time. */
  static final long NO_TIME = Long.MIN_VALUE;

  private Clock() {}

  public static Instant now() {
    return EPOCH.plusNanos(Coroutine.current().readClock());
  }

  /** Two workers never read the same nanosecond, as on a real machine they almost never do. */
  public static long nanoTime() {
    Coroutine thread = Coroutine.current();
    return origin(thread.service) + thread.readClock() + thread.worker.index;
  }

  private static long origin(Service service) {
    return (service.config.ordinal() + 1) * UPTIME_NANOS;
  }

  /** Reports whether a number seems to come from one of the clocks. */
  public static boolean isTime(long number) {
    return sinceStart(Service.current(), number) != NO_TIME;
  }

  /** Returns the nanoseconds of the run that a number stands for, if it is near one of the origins. */
  static long sinceStart(Service service, long number) {
    long millis = number - EPOCH.toEpochMilli();
    if (-NEAR_MILLIS < millis && millis < NEAR_MILLIS) {
      return TimeUnit.MILLISECONDS.toNanos(millis);
    }
    long nanos = number - origin(service);
    return Math.abs(TimeUnit.NANOSECONDS.toMillis(nanos)) < NEAR_MILLIS ? nanos : NO_TIME;
  }
}
