package locklab.jdk;

import java.util.concurrent.TimeUnit;
import locklab.run.Wait;

/** Stands in for java.util.concurrent.locks.LockSupport. */
public final class LockSupport {
  private LockSupport() {}

  public static void park() {
    parkNanos(Wait.FOREVER);
  }

  public static void parkNanos(long nanos) {
    Thread me = Thread.currentThread();
    try {
      new Wait(nanos == Wait.FOREVER ? Wait.On.THREAD : Wait.On.TIME, () -> me.permit).atMost(nanos, TimeUnit.NANOSECONDS);
    } catch (InterruptedException e) {
      me.interrupt();
    }
    me.permit = false;
  }

  public static void unpark(Thread thread) {
    if (thread != null) {
      thread.permit = true;
    }
  }
}
