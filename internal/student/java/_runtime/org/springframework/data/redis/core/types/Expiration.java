package org.springframework.data.redis.core.types;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import locklab.run.Refused;
import locklab.run.Service;

/** A TTL for SET. */
public final class Expiration {
  private static final long FOR_EVER = -1;

  private final List<String> words;

  private Expiration(List<String> words) {
    this.words = words;
  }

  public static Expiration seconds(long time) {
    return from(time, TimeUnit.SECONDS);
  }

  public static Expiration milliseconds(long time) {
    return from(time, TimeUnit.MILLISECONDS);
  }

  public static Expiration persistent() {
    return new Expiration(List.of());
  }

  public static Expiration from(long time, TimeUnit unit) {
    if (time == FOR_EVER) {
      return persistent();
    }
    return new Expiration(unit.compareTo(TimeUnit.MILLISECONDS) <= 0
        ? List.of("PX", String.valueOf(unit.toMillis(time)))
        : List.of("EX", String.valueOf(unit.toSeconds(time))));
  }

  /** Spring sends seconds, unless the time has a part that only milliseconds can say. */
  public static Expiration from(Duration time) {
    if (time.isZero()) {
      Service.current().caveat("java.caveat.zero-duration", "");
      return persistent();
    }
    return time.toMillis() % 1000 == 0 ? seconds(time.toSeconds()) : milliseconds(time.toMillis());
  }

  @Refused
  public List<String> words() {
    return words;
  }
}
