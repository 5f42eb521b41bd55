package locklab.jdk;

import java.time.Instant;

/** Stands in for java.util.Date, whose constructor would read the real clock. */
public class Date {
  private final long millis;

  public Date() {
    this(Methods.currentTimeMillis());
  }

  public Date(long millis) {
    this.millis = millis;
  }

  public long getTime() {
    return millis;
  }

  public Instant toInstant() {
    return Instant.ofEpochMilli(millis);
  }

  public boolean before(Date other) {
    return millis < other.millis;
  }

  public boolean after(Date other) {
    return millis > other.millis;
  }

  @Override
  public String toString() {
    return toInstant().toString();
  }
}
