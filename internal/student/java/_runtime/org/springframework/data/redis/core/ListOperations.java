package org.springframework.data.redis.core;

import static locklab.spring.Commands.NUMBER;

import java.util.ArrayList;
import java.util.List;
import locklab.spring.Commands;

/** The commands on lists. */
public final class ListOperations<K, V> {
  private final Commands redis;

  ListOperations(Commands redis) {
    this.redis = redis;
  }

  public Long leftPush(K key, V value) {
    return redis.send(NUMBER, "LPUSH", redis.key(key), redis.value(value));
  }

  public Long rightPush(K key, V value) {
    return redis.send(NUMBER, "RPUSH", redis.key(key), redis.value(value));
  }

  public V leftPop(K key) {
    return redis.fetch("LPOP", redis.key(key));
  }

  public V rightPop(K key) {
    return redis.fetch("RPOP", redis.key(key));
  }

  public Long size(K key) {
    return redis.send(NUMBER, "LLEN", redis.key(key));
  }

  public V index(K key, long index) {
    return redis.fetch("LINDEX", redis.key(key), index);
  }

  public Long indexOf(K key, V value) {
    return redis.send(NUMBER, "LPOS", redis.key(key), redis.value(value));
  }

  public List<V> range(K key, long first, long last) {
    return redis.send(reply -> Commands.readAll(redis.values, reply, new ArrayList<V>()), "LRANGE", redis.key(key), first, last);
  }

  public Long remove(K key, long count, Object value) {
    return redis.send(NUMBER, "LREM", redis.key(key), count, redis.value(value));
  }
}
