package org.springframework.data.redis.serializer;

import static java.nio.charset.StandardCharsets.UTF_8;

import locklab.run.Service;
import locklab.spring.Plain;

/** Sends a value's text, and reads that back as one type. */
public class GenericToStringSerializer<T> implements RedisSerializer<T> {
  private final Class<T> type;

  public GenericToStringSerializer(Class<T> type) {
    this.type = type;
  }

  @Override
  public byte[] serialize(T value) {
    if (value == null) {
      Service.current().caveat("java.caveat.null-value", "");
      return new byte[0];
    }
    return Plain.check(value).toString().getBytes(UTF_8);
  }

  @Override
  public T deserialize(byte[] bytes) {
    if (bytes == null) {
      return null;
    }
    String text = new String(bytes, UTF_8);
    if (type.isInstance(text)) {
      return type.cast(text);
    }
    if (type == Long.class) {
      return type.cast(Long.valueOf(text));
    }
    if (type == Integer.class) {
      return type.cast(Integer.valueOf(text));
    }
    throw Service.current().lacks("GenericToStringSerializer<" + type.getSimpleName() + ">");
  }
}
