package org.springframework.data.redis.serializer;

/** Turns a template's keys or values into bytes, and back. */
public interface RedisSerializer<T> {
  byte[] serialize(T value);

  T deserialize(byte[] bytes);

  static RedisSerializer<String> string() {
    return StringRedisSerializer.UTF_8;
  }

  static RedisSerializer<Object> java() {
    return new JdkSerializationRedisSerializer();
  }
}
