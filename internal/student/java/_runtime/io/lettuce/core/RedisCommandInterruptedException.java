package io.lettuce.core;

/** The thread was interrupted. The command was sent all the same. */
public final class RedisCommandInterruptedException extends RedisException {
  private static final long serialVersionUID = 1;

  public RedisCommandInterruptedException(Throwable cause) {
    super("Command interrupted");
  }
}
