package org.springframework.data.redis.core;

import static locklab.spring.Commands.IS_ONE;
import static locklab.spring.Commands.NUMBER;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import locklab.run.Refused;
import locklab.spring.Commands;

/** The commands on hashes. */
public final class HashOperations<K, F, V> {
  private final Commands redis;

  HashOperations(Commands redis) {
    this.redis = redis;
  }

  public V get(K key, Object field) {
    return redis.send(reply -> Commands.read(redis.fieldValues, reply), "HGET", redis.key(key), redis.field(field));
  }

  public Boolean hasKey(K key, Object field) {
    return redis.send(IS_ONE, "HEXISTS", redis.key(key), redis.field(field));
  }

  public void put(K key, F field, V value) {
    redis.send(IS_ONE, "HSET", redis.key(key), redis.field(field), Commands.write(redis.fieldValues, value));
  }

  public Boolean putIfAbsent(K key, F field, V value) {
    return redis.send(IS_ONE, "HSETNX", redis.key(key), redis.field(field), Commands.write(redis.fieldValues, value));
  }

  public Long increment(K key, F field, long by) {
    return redis.send(NUMBER, "HINCRBY", redis.key(key), redis.field(field), by);
  }

  @Refused
  public Double increment(K key, F field, double by) {
    throw new UnsupportedOperationException();
  }

  public Long delete(K key, Object... fields) {
    List<String> words = new ArrayList<>();
    for (Object field : fields) {
      words.add(redis.field(field));
    }
    return redis.send(NUMBER, "HDEL", redis.key(key), words);
  }

  public Long size(K key) {
    return redis.send(NUMBER, "HLEN", redis.key(key));
  }

  public Set<F> keys(K key) {
    return redis.send(reply -> Commands.readAll(redis.fields, reply, new LinkedHashSet<F>()), "HKEYS", redis.key(key));
  }

  public Map<F, V> entries(K key) {
    return redis.send(reply -> readEntries((List<?>) reply), "HGETALL", redis.key(key));
  }

  private Map<F, V> readEntries(List<?> pairs) {
    Map<F, V> entries = new LinkedHashMap<>();
    for (int i = 0; i < pairs.size(); i += 2) {
      entries.put(Commands.read(redis.fields, pairs.get(i)), Commands.read(redis.fieldValues, pairs.get(i + 1)));
    }
    return entries;
  }
}
