package org.redisson.client;

/** Any failure of Redisson's. */
public class RedisException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public RedisException(String message) {
    super(message);
  }
}
