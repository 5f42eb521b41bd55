package io.lettuce.core;

/** A command got no reply. Redis may have run it. It is no DataAccessException. */
public final class RedisCommandTimeoutException extends RedisException {
  private static final long serialVersionUID = 1;

  public RedisCommandTimeoutException(String message) {
    super(message);
  }
}
