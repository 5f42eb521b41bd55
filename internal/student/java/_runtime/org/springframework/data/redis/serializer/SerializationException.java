package org.springframework.data.redis.serializer;

/** A value could not be turned into bytes, or back. */
public class SerializationException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public SerializationException(String message) {
    super(message);
  }
}
