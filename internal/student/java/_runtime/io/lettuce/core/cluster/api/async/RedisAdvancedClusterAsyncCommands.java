package io.lettuce.core.cluster.api.async;

import io.lettuce.core.api.StatefulRedisConnection;

/** For code that has a branch for a cluster. A run never takes it. */
public interface RedisAdvancedClusterAsyncCommands<K, V> {
  StatefulRedisConnection<K, V> getStatefulConnection();
}
