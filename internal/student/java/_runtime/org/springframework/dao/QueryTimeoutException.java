package org.springframework.dao;

/** No reply came in time, so the command may or may not have run. */
public class QueryTimeoutException extends TransientDataAccessException {
  private static final long serialVersionUID = 1;

  public QueryTimeoutException(String message) {
    super(message);
  }
}
