package org.springframework.dao;

/** The server could not be used at all. */
public class DataAccessResourceFailureException extends NonTransientDataAccessException {
  private static final long serialVersionUID = 1;

  public DataAccessResourceFailureException(String message) {
    super(message);
  }
}
