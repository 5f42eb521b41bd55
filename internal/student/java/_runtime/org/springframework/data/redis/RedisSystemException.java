package org.springframework.data.redis;

import org.springframework.dao.NonTransientDataAccessException;

/** Redis answered with an error, or with a reply of the wrong type, or the thread was interrupted. */
public class RedisSystemException extends NonTransientDataAccessException {
  private static final long serialVersionUID = 1;

  @SuppressWarnings("this-escape") // initCause only sets a field
  public RedisSystemException(String message, Throwable cause) {
    super(message);
    initCause(cause);
  }
}
