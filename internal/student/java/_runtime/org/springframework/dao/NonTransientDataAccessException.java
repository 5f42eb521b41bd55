package org.springframework.dao;

/** A failure that Spring expects to come again. */
public abstract class NonTransientDataAccessException extends DataAccessException {
  private static final long serialVersionUID = 1;

  protected NonTransientDataAccessException(String message) {
    super(message);
  }
}
