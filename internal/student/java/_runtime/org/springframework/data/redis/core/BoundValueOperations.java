package org.springframework.data.redis.core;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** The commands on one string. */
public final class BoundValueOperations<K, V> {
  private final RedisOperations<K, V> template;
  private final K key;

  BoundValueOperations(RedisOperations<K, V> template, K key) {
    this.template = template;
    this.key = key;
  }

  public K getKey() {
    return key;
  }

  public V get() {
    return template.opsForValue().get(key);
  }

  public void set(V value) {
    template.opsForValue().set(key, value);
  }

  public void set(V value, long timeout, TimeUnit unit) {
    template.opsForValue().set(key, value, timeout, unit);
  }

  public Boolean setIfAbsent(V value) {
    return template.opsForValue().setIfAbsent(key, value);
  }

  public Boolean setIfAbsent(V value, long timeout, TimeUnit unit) {
    return template.opsForValue().setIfAbsent(key, value, timeout, unit);
  }

  public Boolean setIfAbsent(V value, Duration timeout) {
    return template.opsForValue().setIfAbsent(key, value, timeout);
  }

  public V getAndSet(V value) {
    return template.opsForValue().getAndSet(key, value);
  }

  public Long increment(long by) {
    return template.opsForValue().increment(key, by);
  }

  public Boolean expire(long timeout, TimeUnit unit) {
    return template.expire(key, timeout, unit);
  }

  public Long getExpire() {
    return template.getExpire(key);
  }
}
