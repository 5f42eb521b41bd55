package org.springframework.dao;

/** A method was called at the wrong time. */
public class InvalidDataAccessApiUsageException extends NonTransientDataAccessException {
  private static final long serialVersionUID = 1;

  public InvalidDataAccessApiUsageException(String message) {
    super(message);
  }
}
