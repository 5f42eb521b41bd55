package org.springframework.data.redis.core;

import org.springframework.data.redis.connection.RedisConnection;

/** Code that sends commands as bytes. */
public interface RedisCallback<T> {
  T doInRedis(RedisConnection connection);
}
