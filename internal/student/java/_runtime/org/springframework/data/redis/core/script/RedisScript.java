package org.springframework.data.redis.core.script;

import org.springframework.core.io.Resource;

/** A Lua script, and the type of its result. With no type, its result is always null. */
public interface RedisScript<T> {
  String getScriptAsString();

  Class<T> getResultType();

  static <T> RedisScript<T> of(String text) {
    return new DefaultRedisScript<>(text);
  }

  static <T> RedisScript<T> of(String text, Class<T> resultType) {
    return new DefaultRedisScript<>(text, resultType);
  }

  static <T> RedisScript<T> of(Resource file) {
    return of(file, null);
  }

  static <T> RedisScript<T> of(Resource file, Class<T> resultType) {
    DefaultRedisScript<T> script = new DefaultRedisScript<>(null, resultType);
    script.setLocation(file);
    return script;
  }
}
