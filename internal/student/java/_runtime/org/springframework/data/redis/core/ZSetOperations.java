package org.springframework.data.redis.core;

import static locklab.spring.Commands.IS_ONE;
import static locklab.spring.Commands.NUMBER;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import locklab.spring.Commands;

/** The commands on sorted sets. */
public final class ZSetOperations<K, V> {
  private final Commands redis;

  ZSetOperations(Commands redis) {
    this.redis = redis;
  }

  public Boolean add(K key, V member, double score) {
    return redis.send(IS_ONE, "ZADD", redis.key(key), score, redis.value(member));
  }

  public Boolean addIfAbsent(K key, V member, double score) {
    return redis.send(IS_ONE, "ZADD", redis.key(key), "NX", score, redis.value(member));
  }

  public Double incrementScore(K key, V member, double by) {
    return redis.send(ZSetOperations::readScore, "ZINCRBY", redis.key(key), by, redis.value(member));
  }

  public Double score(K key, Object member) {
    return redis.send(ZSetOperations::readScore, "ZSCORE", redis.key(key), redis.value(member));
  }

  public Long rank(K key, Object member) {
    return redis.send(NUMBER, "ZRANK", redis.key(key), redis.value(member));
  }

  public Long zCard(K key) {
    return redis.send(NUMBER, "ZCARD", redis.key(key));
  }

  public Long size(K key) {
    return zCard(key);
  }

  public Long count(K key, double least, double most) {
    return redis.send(NUMBER, "ZCOUNT", redis.key(key), least, most);
  }

  public Set<V> range(K key, long first, long last) {
    return redis.send(this::readMembers, "ZRANGE", redis.key(key), first, last);
  }

  public Set<V> rangeByScore(K key, double least, double most) {
    return redis.send(this::readMembers, "ZRANGEBYSCORE", redis.key(key), least, most);
  }

  public Long remove(K key, Object... members) {
    List<String> words = new ArrayList<>();
    for (Object member : members) {
      words.add(redis.value(member));
    }
    return redis.send(NUMBER, "ZREM", redis.key(key), words);
  }

  public Long removeRangeByScore(K key, double least, double most) {
    return redis.send(NUMBER, "ZREMRANGEBYSCORE", redis.key(key), least, most);
  }

  private static Double readScore(Object reply) {
    return reply == null ? null : Double.valueOf(((String) reply).replace("inf", "Infinity"));
  }

  private Set<V> readMembers(Object reply) {
    return Commands.readAll(redis.values, reply, new LinkedHashSet<V>());
  }
}
