package org.springframework.data.redis.core;

import static java.util.Objects.requireNonNullElse;

import locklab.run.Node;
import org.springframework.data.redis.connection.RedisConnectionFactory;
import org.springframework.data.redis.serializer.RedisSerializer;

/** The part of Spring's template that sets it up. Its commands are in RedisOperations. */
public class RedisTemplate<K, V> extends RedisOperations<K, V> {
  private RedisSerializer<?> fallback;

  public RedisTemplate() {}

  public void setConnectionFactory(RedisConnectionFactory connections) {
    redis.node = (Node) connections;
  }

  public RedisConnectionFactory getConnectionFactory() {
    return redis.node;
  }

  public RedisConnectionFactory getRequiredConnectionFactory() {
    return redis.node();
  }

  public void setDefaultSerializer(RedisSerializer<?> serializer) {
    fallback = serializer;
  }

  public void setKeySerializer(RedisSerializer<?> serializer) {
    redis.keys = serializer;
  }

  public void setValueSerializer(RedisSerializer<?> serializer) {
    redis.values = serializer;
  }

  public void setHashKeySerializer(RedisSerializer<?> serializer) {
    redis.fields = serializer;
  }

  public void setHashValueSerializer(RedisSerializer<?> serializer) {
    redis.fieldValues = serializer;
  }

  public RedisSerializer<String> getStringSerializer() {
    return RedisSerializer.string();
  }

  public void afterPropertiesSet() {
    if (redis.node == null) {
      throw new IllegalStateException("RedisConnectionFactory is required");
    }
    fallback = requireNonNullElse(fallback, RedisSerializer.java());
    redis.keys = requireNonNullElse(redis.keys, fallback);
    redis.values = requireNonNullElse(redis.values, fallback);
    redis.fields = requireNonNullElse(redis.fields, fallback);
    redis.fieldValues = requireNonNullElse(redis.fieldValues, fallback);
    redis.setUp = true;
  }
}
