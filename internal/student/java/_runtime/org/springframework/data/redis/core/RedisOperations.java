package org.springframework.data.redis.core;

import static locklab.spring.Commands.IS_ONE;
import static locklab.spring.Commands.NUMBER;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import locklab.run.Bytes;
import locklab.run.Refused;
import locklab.spring.Commands;
import locklab.spring.ScriptResult;
import locklab.spring.Session;
import locklab.spring.UnknownSerializer;
import org.springframework.data.redis.connection.RedisConnection;
import org.springframework.data.redis.core.script.RedisScript;
import org.springframework.data.redis.serializer.RedisSerializer;

/** The commands of Spring's template that a lock needs. Within a MULTI, each returns null. */
@SuppressWarnings("overloads") // as in Spring, a lambda for execute needs a cast
public abstract class RedisOperations<K, V> {
  final Commands redis = new Commands();

  RedisOperations() {}

  public ValueOperations<K, V> opsForValue() {
    return new ValueOperations<>(this);
  }

  public BoundValueOperations<K, V> boundValueOps(K key) {
    return new BoundValueOperations<>(this, key);
  }

  public <F, W> HashOperations<K, F, W> opsForHash() {
    return new HashOperations<>(redis);
  }

  public ListOperations<K, V> opsForList() {
    return new ListOperations<>(redis);
  }

  public ZSetOperations<K, V> opsForZSet() {
    return new ZSetOperations<>(redis);
  }

  public RedisSerializer<?> getKeySerializer() {
    return redis.keys;
  }

  public RedisSerializer<?> getValueSerializer() {
    return redis.values;
  }

  public Boolean delete(K key) {
    return Long.valueOf(1).equals(redis.send(NUMBER, "DEL", redis.key(key)));
  }

  public Long delete(Collection<K> keys) {
    return keys.isEmpty() ? Long.valueOf(0) : redis.send(NUMBER, "DEL", redis.keys(keys));
  }

  public Boolean unlink(K key) {
    return Long.valueOf(1).equals(redis.send(NUMBER, "UNLINK", redis.key(key)));
  }

  @Refused
  public Long unlink(Collection<K> keys) {
    throw new UnsupportedOperationException();
  }

  public Boolean hasKey(K key) {
    return redis.send(IS_ONE, "EXISTS", redis.key(key));
  }

  public Boolean expire(K key, long timeout, TimeUnit unit) {
    return redis.send(IS_ONE, "PEXPIRE", redis.key(key), unit.toMillis(timeout));
  }

  public Boolean expire(K key, Duration timeout) {
    return expire(key, timeout.toMillis(), TimeUnit.MILLISECONDS);
  }

  public Boolean persist(K key) {
    return redis.send(IS_ONE, "PERSIST", redis.key(key));
  }

  public Long getExpire(K key) {
    return redis.send(NUMBER, "TTL", redis.key(key));
  }

  public Long getExpire(K key, TimeUnit unit) {
    return redis.send(
        millis -> (Long) millis < 0 ? (Long) millis : unit.convert((Long) millis, TimeUnit.MILLISECONDS), "PTTL", redis.key(key));
  }

  public Long convertAndSend(String channel, Object message) {
    return redis.send(NUMBER, "PUBLISH", Bytes.ofText(channel), redis.value(message));
  }

  @SuppressWarnings("unchecked") // as in Spring
  public <T> T execute(RedisScript<T> script, List<K> keys, Object... args) {
    return execute(script, redis.values, (RedisSerializer<T>) redis.values, keys, args);
  }

  /** Spring tries EVALSHA first. This sends EVAL, so that no step depends on a server's cache. */
  @SuppressWarnings("unchecked") // as in Spring, a wrong result type fails at the caller
  public <T> T execute(
      RedisScript<T> script, RedisSerializer<?> ofArguments, RedisSerializer<T> ofResult, List<K> keys, Object... args) {
    List<String> named = redis.keys(keys == null ? List.of() : keys);
    List<String> arguments = new ArrayList<>();
    for (Object argument : args) {
      if (ofArguments instanceof UnknownSerializer) {
        UnknownSerializer.checkScriptArgument(argument);
      }
      arguments.add(Commands.write(ofArguments, argument));
    }
    Class<T> type = script.getResultType();
    return (T) redis.send(reply -> ScriptResult.read(reply, type, ofResult),
        "EVAL", Bytes.ofText(script.getScriptAsString()), named.size(), named, arguments);
  }

  public <T> T execute(SessionCallback<T> callback) {
    return Session.within(redis.node(), session -> callback.execute(this));
  }

  public <T> T execute(RedisCallback<T> callback) {
    try (RedisConnection connection = new RedisConnection(redis.node())) {
      return callback.doInRedis(connection);
    }
  }

  /** The connection is the same, whether or not it is exposed. */
  public <T> T execute(RedisCallback<T> callback, boolean exposed) {
    return execute(callback);
  }

  public void watch(K key) {
    watch(Collections.singleton(key));
  }

  public void watch(Collection<K> keys) {
    Session.within(redis.node(), session -> session.watch(Commands.command("WATCH", redis.keys(keys))));
  }

  public void unwatch() {
    Session.within(redis.node(), session -> session.send(List.of("UNWATCH")));
  }

  public void multi() {
    Session.within(redis.node(), Session::multi);
  }

  public void discard() {
    Session.within(redis.node(), Session::discard);
  }

  public List<Object> exec() {
    return Session.within(redis.node(), Session::exec);
  }
}
