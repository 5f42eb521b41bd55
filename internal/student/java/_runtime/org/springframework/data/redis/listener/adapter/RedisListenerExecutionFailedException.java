package org.springframework.data.redis.listener.adapter;

import org.springframework.dao.InvalidDataAccessApiUsageException;

/** A container's first subscription has failed. */
public class RedisListenerExecutionFailedException extends InvalidDataAccessApiUsageException {
  private static final long serialVersionUID = 1;

  public RedisListenerExecutionFailedException(String message) {
    super(message);
  }
}
