package locklab.jdk;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import locklab.run.Wait;

/** The threads that wait for a lock or a semaphore. If it is fair only the first may go on, and otherwise any. */
final class Turns {
  private final boolean fair;
  private final List<Thread> waiting = new ArrayList<>();

  Turns(boolean fair) {
    this.fair = fair;
  }

  int count() {
    return waiting.size();
  }

  private Wait join(Wait.On on, BooleanSupplier free, Supplier<List<Thread>> holders) {
    Thread me = Thread.currentThread();
    waiting.add(me);
    return new Wait(on, () -> free.getAsBoolean() && (!fair || waiting.get(0) == me), holders);
  }

  void await(Wait.On on, BooleanSupplier free, Supplier<List<Thread>> holders) {
    join(on, free, holders).uninterruptibly();
    waiting.remove(Thread.currentThread());
  }

  boolean await(Wait.On on, BooleanSupplier free, Supplier<List<Thread>> holders, long time, TimeUnit unit)
      throws InterruptedException {
    try {
      return join(on, free, holders).atMost(time, unit);
    } finally {
      waiting.remove(Thread.currentThread());
    }
  }
}
