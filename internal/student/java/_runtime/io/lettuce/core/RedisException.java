package io.lettuce.core;

/** Any failure of Lettuce's. */
public class RedisException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public RedisException(String message) {
    super(message);
  }
}
