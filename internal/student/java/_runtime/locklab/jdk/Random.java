package locklab.jdk;

import java.util.SplittableRandom;
import locklab.run.Clock;
import locklab.run.Service;

/**
 * Stands in for java.util.Random. A number within a range is fixed, as Go's Jitter is, since with one
 * that changed between tries no retry would ever repeat. It differs between services, unless they
 * share a seed: then it is the first that the seed gives. A wide range is for an id and not for a pause,
 * so its number is drawn as a UUID is.
 */
public class Random {
  private static final int[] FIFTHS = {3, 1, 4, 0, 2};
  /** The narrowest range that is taken for an id's. */
  private static final long WIDE = 100_000;
  private static final double LATER_DIGITS = 1e-4;

  private final java.util.Random sequence; // null with no seed
  private final Long seed; // null too if it is the time, which differs between tries

  public Random() {
    sequence = null;
    seed = null;
  }

  public Random(long seed) {
    sequence = new java.util.Random(seed);
    this.seed = Clock.isTime(seed) ? null : seed;
  }

  private static int fifths() {
    return FIFTHS[Service.current().config.ordinal() % FIFTHS.length];
  }

  private java.util.Random afresh() {
    return new java.util.Random(seed);
  }

  private static long within(long from, long to) {
    if (from >= to) {
      throw new IllegalArgumentException("bound must be greater than origin");
    }
    if (to - from >= WIDE || to - from < 0) { // or too wide for a long
      return new SplittableRandom(Service.current().draw()).nextLong(from, to);
    }
    return from + (to - from) / 5 * fifths() + (to - from) % 5 * fifths() / 5;
  }

  public long nextLong(long from, long to) {
    return seed == null ? within(from, to) : afresh().nextLong(from, to);
  }

  public long nextLong(long bound) {
    return seed == null ? within(0, bound) : afresh().nextLong(bound);
  }

  public long nextLong() {
    return sequence == null ? Service.current().draw() : sequence.nextLong();
  }

  public int nextInt(int from, int to) {
    return seed == null ? (int) within(from, to) : afresh().nextInt(from, to);
  }

  public int nextInt(int bound) {
    return seed == null ? (int) within(0, bound) : afresh().nextInt(bound);
  }

  public int nextInt() {
    return sequence == null ? (int) Service.current().draw() : sequence.nextInt();
  }

  /** Its later digits are drawn, so that it can be an id. A pause that is made from it has none of those. */
  public double nextDouble() {
    return seed == null ? fifths() / 5.0 + new SplittableRandom(Service.current().draw()).nextDouble(LATER_DIGITS) : afresh().nextDouble();
  }

  public void nextBytes(byte[] bytes) {
    (sequence == null ? new java.util.Random(Service.current().draw()) : sequence).nextBytes(bytes);
  }

  public boolean nextBoolean() {
    return seed == null ? fifths() > 2 : afresh().nextBoolean();
  }
}
