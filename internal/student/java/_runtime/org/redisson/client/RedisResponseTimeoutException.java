package org.redisson.client;

/** A command got no reply. Redis may have run it. */
public final class RedisResponseTimeoutException extends RedisException {
  private static final long serialVersionUID = 1;

  public RedisResponseTimeoutException(String message) {
    super(message);
  }
}
