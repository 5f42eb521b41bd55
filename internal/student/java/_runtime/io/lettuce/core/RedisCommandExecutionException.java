package io.lettuce.core;

/** Redis replied with an error. */
public final class RedisCommandExecutionException extends RedisException {
  private static final long serialVersionUID = 1;

  public RedisCommandExecutionException(String message) {
    super(message);
  }
}
