package locklab.run;

/** Holds a student's code to its limits. */
public final class Guard {
  /** Calls and jumps back between two commands or sleeps. */
  private static final int MAX_TICKS = 1_000_000;

  private static int ticks;
  private static boolean jvmSuspect;

  private Guard() {}

  static void refuel() {
    ticks = Service.current().stopped ? 0 : MAX_TICKS;
  }

  /** Reports whether the JDK's own classes may have been left broken, so that nobody else may use them. */
  static boolean isJvmSuspect() {
    return jvmSuspect;
  }

  static void tick() {
    if (--ticks < 0) {
      ticks = 0;
      Service.current().checkRunning();
      throw Service.current().fail("java.endless", "");
    }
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
      Service.current().fail(key, "", Line.of(thrown).isKnown() ? thrown : new Throwable());
    }
  }
}
