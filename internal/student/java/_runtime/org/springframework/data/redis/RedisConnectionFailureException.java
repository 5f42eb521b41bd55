package org.springframework.data.redis;

import org.springframework.dao.DataAccessResourceFailureException;

/** Redis could not be reached. */
public class RedisConnectionFailureException extends DataAccessResourceFailureException {
  private static final long serialVersionUID = 1;

  public RedisConnectionFailureException(String message) {
    super(message);
  }
}
