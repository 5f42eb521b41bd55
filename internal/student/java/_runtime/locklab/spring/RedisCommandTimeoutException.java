package locklab.spring;

/** Lettuce's own, which a listener container lets through. It is no DataAccessException. */
public final class RedisCommandTimeoutException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public RedisCommandTimeoutException() {
    super("Command timed out");
  }
}
