package locklab.run;

/** A line of the lock's own source. */
record Line(String file, int number) {
  private static final Line UNKNOWN = new Line("", 0);
  private static final int MAX_CHARS = 400;

  /** Returns the one that is nearest to where something was thrown. */
  static Line of(Throwable thrown) {
    for (StackTraceElement frame : thrown.getStackTrace()) {
      if (Service.current().program.isLocks(frame.getClassName())) {
        return new Line(frame.getFileName(), frame.getLineNumber());
      }
    }
    return UNKNOWN;
  }

  boolean isKnown() {
    return this != UNKNOWN;
  }

  /** Puts an exception in one line of text, with its place. */
  static String describe(Throwable thrown) {
    Throwable cause = thrown instanceof ExceptionInInitializerError e ? e.getException() : thrown;
    String message = cause.getMessage();
    String text = cause.getClass().getSimpleName() + (message == null ? "" : ": " + message);
    // Spring has the words of Redis's own error only in the cause.
    if (cause.getCause() instanceof Node.Refusal refusal) {
      text += ": " + refusal.getMessage();
    }
    text = text.substring(0, Math.min(text.length(), MAX_CHARS));
    Line at = of(cause);
    String folder = Service.current().launch.folder();
    return at.isKnown() ? text + " (" + folder + "/" + at.file + ":" + at.number + ")" : text;
  }
}
