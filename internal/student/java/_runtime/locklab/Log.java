package locklab;

/** Takes the place of any logger but SLF4J's: Log4j's, Commons Logging's and the JDK's. */
public final class Log {
  public static final Log log = new Log();

  private Log() {}

  public boolean isDebugEnabled() {
    return false;
  }

  public boolean isInfoEnabled() {
    return true;
  }

  public void trace(Object message, Object... args) {}

  public void debug(Object message, Object... args) {}

  public void fine(Object message) {}

  public void info(Object message, Object... args) {
    Lombok.log.info(String.valueOf(message), args);
  }

  public void warn(Object message, Object... args) {
    Lombok.log.warn(String.valueOf(message), args);
  }

  public void warning(Object message) {
    warn(message);
  }

  public void error(Object message, Object... args) {
    Lombok.log.error(String.valueOf(message), args);
  }

  public void severe(Object message) {
    error(message);
  }
}
