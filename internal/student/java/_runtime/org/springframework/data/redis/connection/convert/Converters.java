package org.springframework.data.redis.connection.convert;

/** Reads a reply as Spring does. */
public final class Converters {
  private Converters() {}

  public static boolean stringToBoolean(String reply) {
    return "OK".equals(reply);
  }
}
