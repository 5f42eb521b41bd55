package org.springframework.data.redis.serializer;

import static java.nio.charset.StandardCharsets.UTF_8;

import locklab.spring.Json;

/** Sends a number as its digits, and a String within quotes. */
public class GenericJackson2JsonRedisSerializer implements RedisSerializer<Object> {
  public GenericJackson2JsonRedisSerializer() {}

  @Override
  public byte[] serialize(Object value) {
    return value == null ? new byte[0] : Json.write(value).getBytes(UTF_8);
  }

  @Override
  public Object deserialize(byte[] bytes) {
    return bytes == null || bytes.length == 0 ? null : Json.read(new String(bytes, UTF_8));
  }
}
