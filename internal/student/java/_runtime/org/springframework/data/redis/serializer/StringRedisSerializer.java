package org.springframework.data.redis.serializer;

import java.nio.charset.StandardCharsets;

/** Sends a String as it is. Any other object is a ClassCastException. */
public class StringRedisSerializer implements RedisSerializer<String> {
  public static final StringRedisSerializer UTF_8 = new StringRedisSerializer();

  public StringRedisSerializer() {}

  @Override
  public byte[] serialize(String text) {
    return text == null ? new byte[0] : text.getBytes(StandardCharsets.UTF_8);
  }

  @Override
  public String deserialize(byte[] bytes) {
    return bytes == null ? null : new String(bytes, StandardCharsets.UTF_8);
  }
}
