package locklab.run;

import java.util.Objects;
import locklab.jdk.ReentrantLock;

/** The calls that rewrite.go puts into a student's code. */
public final class Guard {
  /** Ticks between two looks at the limits. */
  private static final int BATCH = 1000;

  /** Batches between two commands or sleeps. */
  private static final int MAX_BATCHES = 1000;

  private static final int MAX_DEPTH = 6000;

  private static int ticks;
  private static int batches;
  private static long trail;
  private static boolean jvmSuspect;

  private Guard() {}

  static void refuel() {
    ticks = Service.current().stopped ? 0 : BATCH;
    batches = MAX_BATCHES;
    trail = 0;
  }

  /** Returns a hash of the calls that the lock has made since its thread last woke. */
  static long trail() {
    return trail;
  }

  /** Reports whether the JDK's own classes may have been left broken, so that nobody else may use them. */
  static boolean isJvmSuspect() {
    return jvmSuspect;
  }

  /** Called before each call and each jump back, with a number for that place. */
  public static void tick(int place) {
    trail = (Long.rotateLeft(trail, 29) + place) * 0x9e3779b97f4a7c15L;
    if (--ticks < 0) {
      checkLimits();
    }
  }

  private static void checkLimits() {
    Service service = Service.current();
    service.checkRunning();
    if (--batches < 0) {
      throw service.fail("java.endless", "");
    }
    if (Stack.isDeeperThan(MAX_DEPTH)) {
      throw service.fail("java.too-deep", "");
    }
    ticks = BATCH;
  }

  /** Called at the start of each catch and finally. An overflow can strike within a class's set-up. */
  public static void caught(Throwable thrown) {
    if (thrown instanceof VirtualMachineError) {
      if (!Exit.isCodeTooLarge(thrown)) {
        Exit.after(thrown);
      }
      jvmSuspect = true;
      String key = thrown instanceof StackOverflowError ? "java.too-deep" : "java.memory";
      // A trace keeps only its innermost frames, which may all be the JDK's.
      Stack.Call at = Stack.innermost(thrown);
      Service.current().fail(key, "", at == Stack.Call.UNKNOWN ? new Throwable() : thrown);
    }
  }

  /** Stands in for the start of synchronized. A real monitor would block the only running thread. */
  public static void enter(Object monitor) {
    Service.current().monitors
        .computeIfAbsent(Objects.requireNonNull(monitor), unused -> new ReentrantLock())
        .lock();
  }

  /** Stands in for the end of synchronized. It must not throw, since javac's handler would retry it. */
  public static void exit(Object monitor) {
    ReentrantLock lock = Service.current().monitors.get(monitor);
    if (lock != null && lock.isHeldByCurrentThread()) {
      lock.unlock();
    }
  }
}
