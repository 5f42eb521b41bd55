package org.springframework.data.redis.core;

/** Code whose commands share a connection, as WATCH, MULTI and EXEC must. */
public interface SessionCallback<T> {
  <K, V> T execute(RedisOperations<K, V> operations);
}
