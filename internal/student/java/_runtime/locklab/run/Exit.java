package locklab.run;

/** Ends a JVM that cannot go on, with a status that says whose doing that is. pool.go reads it. */
public final class Exit {
  private static final int MACHINE_FAILED = 1;
  private static final int CODE_TOO_LARGE = 86;

  /** An OutOfMemoryError that names one of these is not about the heap, which is all that the code fills. */
  private static final String[] NOT_THE_HEAP = {"native", "Metaspace", "class space"};

  private static final Runtime RUNTIME = Runtime.getRuntime();

  private Exit() {}

  /** Loads what {@link #after} needs, while there is still memory to do so. */
  public static void prepare() {
    isCodeTooLarge(new OutOfMemoryError(""));
    RUNTIME.removeShutdownHook(new Thread()); // which loads the JDK's classes that halt needs
  }

  /** Reports whether the student's code used up the heap or the stack, as it would on any machine. */
  static boolean isCodeTooLarge(Throwable thrown) {
    if (!(thrown instanceof OutOfMemoryError)) {
      return thrown instanceof StackOverflowError;
    }
    for (String resource : NOT_THE_HEAP) {
      if (thrown.getMessage() != null && thrown.getMessage().contains(resource)) {
        return false;
      }
    }
    return true;
  }

  /** Ends the JVM at once. It allocates nothing. */
  public static void after(Throwable thrown) {
    RUNTIME.halt(isCodeTooLarge(thrown) ? CODE_TOO_LARGE : MACHINE_FAILED);
  }
}
