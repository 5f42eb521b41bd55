package locklab.run;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import locklab.jdk.ReentrantLock;

/**
 * Stands in for synchronized, wait and notify. A real monitor would block the only running thread.
 * It exists only while it is in use, so that having been used is no part of a service's memory.
 */
public final class Monitor {
  private final Object object;
  private final ReentrantLock lock = new ReentrantLock();
  private final Condition waiters = lock.newCondition();
  private int entries; // by the threads that hold it, want it or wait on it

  private Monitor(Object object) {
    this.object = object;
  }

  private static Monitor find(Object object) {
    for (Monitor monitor : Service.current().monitors) {
      if (monitor.object == object) {
        return monitor;
      }
    }
    return new Monitor(object);
  }

  public static void enter(Object object) {
    Monitor monitor = find(Objects.requireNonNull(object));
    if (monitor.entries++ == 0) {
      Service.current().monitors.add(monitor);
    }
    monitor.lock.lock();
  }

  /** It must not throw, since javac's handler would call it again. */
  public static void exit(Object object) {
    List<Monitor> monitors = Service.current().monitors;
    Monitor monitor = find(object);
    if (monitor.lock.isHeldByCurrentThread()) {
      monitor.lock.unlock();
      if (--monitor.entries == 0) {
        monitors.remove(monitor);
      }
    }
  }

  public static void await(Object object, long millis) throws InterruptedException {
    if (millis < 0) {
      throw new IllegalArgumentException("timeout value is negative");
    }
    find(object).waiters.await(millis == 0 ? Wait.FOREVER : millis, TimeUnit.MILLISECONDS);
  }

  public static void signal(Object object) {
    find(object).waiters.signal();
  }

  public static void signalAll(Object object) {
    find(object).waiters.signalAll();
  }
}
