package org.springframework.data.redis.core;

import locklab.run.Node;
import org.springframework.data.redis.connection.RedisConnectionFactory;
import org.springframework.data.redis.serializer.RedisSerializer;

/** A template whose keys and values are Strings. */
public class StringRedisTemplate extends RedisTemplate<String, String> {
  public StringRedisTemplate() {
    redis.keys = redis.values = redis.fields = redis.fieldValues = RedisSerializer.string();
  }

  public StringRedisTemplate(RedisConnectionFactory connections) {
    this();
    redis.node = (Node) connections;
    redis.setUp = true;
  }
}
