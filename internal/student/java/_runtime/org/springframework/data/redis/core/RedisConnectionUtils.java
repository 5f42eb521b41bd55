package org.springframework.data.redis.core;

import org.springframework.data.redis.connection.RedisConnection;
import org.springframework.data.redis.connection.RedisConnectionFactory;

/** Takes a connection from a factory, and gives it back. */
public final class RedisConnectionUtils {
  private RedisConnectionUtils() {}

  public static RedisConnection getConnection(RedisConnectionFactory factory) {
    return factory.getConnection();
  }

  public static void releaseConnection(RedisConnection connection, RedisConnectionFactory factory) {}
}
