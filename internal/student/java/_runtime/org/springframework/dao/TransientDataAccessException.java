package org.springframework.dao;

/** A failure that may not come again. */
public abstract class TransientDataAccessException extends DataAccessException {
  private static final long serialVersionUID = 1;

  protected TransientDataAccessException(String message) {
    super(message);
  }
}
