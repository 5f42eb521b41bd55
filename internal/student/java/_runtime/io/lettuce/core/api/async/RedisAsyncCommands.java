package io.lettuce.core.api.async;

import io.lettuce.core.api.StatefulRedisConnection;
import locklab.run.Refused;

/** What Spring's native connection is. It only leads on to the commands that wait for their reply. */
public final class RedisAsyncCommands<K, V> {
  private final StatefulRedisConnection<K, V> connection;

  @Refused
  public RedisAsyncCommands(StatefulRedisConnection<K, V> connection) {
    this.connection = connection;
  }

  public StatefulRedisConnection<K, V> getStatefulConnection() {
    return connection;
  }
}
