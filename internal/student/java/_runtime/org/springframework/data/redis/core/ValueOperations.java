package org.springframework.data.redis.core;

import static locklab.spring.Commands.IS_OK;
import static locklab.spring.Commands.IS_ONE;
import static locklab.spring.Commands.NUMBER;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import locklab.run.Refused;
import locklab.spring.Commands;
import org.springframework.data.redis.core.types.Expiration;

/**
 * The commands on strings. Where Spring spells SETNX, SETEX and PSETEX as SET with an option, this
 * keeps their names, as the lessons and stored links have them.
 */
public final class ValueOperations<K, V> {
  private final RedisOperations<K, V> template;
  private final Commands redis;

  ValueOperations(RedisOperations<K, V> template) {
    this.template = template;
    redis = template.redis;
  }

  public RedisOperations<K, V> getOperations() {
    return template;
  }

  public V get(Object key) {
    return redis.fetch("GET", redis.key(key));
  }

  public void set(K key, V value) {
    redis.send(IS_OK, "SET", redis.key(key), redis.value(value));
  }

  public void set(K key, V value, long timeout, TimeUnit unit) {
    set(key, value, expiry(timeout, unit));
  }

  public void set(K key, V value, Duration timeout) {
    set(key, value, expiry(timeout));
  }

  @Refused
  public void set(K key, V value, long offset) {
    throw new UnsupportedOperationException();
  }

  private void set(K key, V value, List<String> expiry) {
    if (expiry.isEmpty()) {
      set(key, value);
    } else {
      redis.send(IS_OK, expiry.get(0).equals("EX") ? "SETEX" : "PSETEX", redis.key(key), expiry.get(1), redis.value(value));
    }
  }

  public Boolean setIfAbsent(K key, V value) {
    return redis.send(IS_ONE, "SETNX", redis.key(key), redis.value(value));
  }

  public Boolean setIfAbsent(K key, V value, long timeout, TimeUnit unit) {
    return setIf("NX", key, value, expiry(timeout, unit));
  }

  public Boolean setIfAbsent(K key, V value, Duration timeout) {
    return setIf("NX", key, value, expiry(timeout));
  }

  public Boolean setIfPresent(K key, V value) {
    return setIf("XX", key, value, List.of());
  }

  public Boolean setIfPresent(K key, V value, long timeout, TimeUnit unit) {
    return setIf("XX", key, value, expiry(timeout, unit));
  }

  public Boolean setIfPresent(K key, V value, Duration timeout) {
    return setIf("XX", key, value, expiry(timeout));
  }

  private Boolean setIf(String condition, K key, V value, List<String> expiry) {
    return redis.send(IS_OK, "SET", redis.key(key), redis.value(value), expiry, condition);
  }

  private static List<String> expiry(long timeout, TimeUnit unit) {
    return Expiration.from(timeout, unit).words();
  }

  private static List<String> expiry(Duration time) {
    return Expiration.from(time).words();
  }

  public V getAndSet(K key, V value) {
    return redis.fetch("GETSET", redis.key(key), redis.value(value));
  }

  public V getAndDelete(K key) {
    return redis.fetch("GETDEL", redis.key(key));
  }

  public V getAndExpire(K key, long timeout, TimeUnit unit) {
    return redis.fetch("GETEX", redis.key(key), expiry(timeout, unit));
  }

  public V getAndExpire(K key, Duration timeout) {
    return redis.fetch("GETEX", redis.key(key), expiry(timeout));
  }

  public V getAndPersist(K key) {
    return redis.fetch("GETEX", redis.key(key), "PERSIST");
  }

  public Long increment(K key) {
    return redis.send(NUMBER, "INCR", redis.key(key));
  }

  public Long increment(K key, long by) {
    return redis.send(NUMBER, "INCRBY", redis.key(key), by);
  }

  @Refused
  public Double increment(K key, double by) {
    throw new UnsupportedOperationException();
  }

  public Long decrement(K key) {
    return redis.send(NUMBER, "DECR", redis.key(key));
  }

  public Long decrement(K key, long by) {
    return redis.send(NUMBER, "DECRBY", redis.key(key), by);
  }
}
