package org.slf4j;

/** Writes to the run's log. As in Spring Boot, debug and trace are off. */
public final class Logger {
  Logger() {}

  public void trace(String format, Object... args) {}

  public void debug(String format, Object... args) {}

  public boolean isDebugEnabled() {
    return false;
  }

  public boolean isInfoEnabled() {
    return true;
  }

  public boolean isWarnEnabled() {
    return true;
  }

  public boolean isErrorEnabled() {
    return true;
  }

  public void info(String format, Object... args) {
    print("INFO ", format, args);
  }

  public void warn(String format, Object... args) {
    print("WARN ", format, args);
  }

  public void error(String format, Object... args) {
    print("ERROR ", format, args);
  }

  private static void print(String level, String format, Object[] args) {
    StringBuilder line = new StringBuilder(level);
    String[] pieces = String.valueOf(format).split("\\{}", args.length + 1);
    line.append(pieces[0]);
    for (int i = 0; i < args.length; i++) {
      if (i + 1 < pieces.length) {
        line.append(args[i]).append(pieces[i + 1]);
      } else if (args[i] instanceof Throwable) {
        line.append(' ').append(args[i]);
      }
    }
    System.out.println(line);
  }
}
