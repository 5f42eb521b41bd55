package org.apache.commons.lang3;

/** What a method of Lock that was left out often throws. */
public class NotImplementedException extends UnsupportedOperationException {
  private static final long serialVersionUID = 1;

  public NotImplementedException() {}

  public NotImplementedException(String message) {
    super(message);
  }
}
