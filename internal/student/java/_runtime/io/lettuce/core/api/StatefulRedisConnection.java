package io.lettuce.core.api;

import io.lettuce.core.api.sync.RedisCommands;
import locklab.run.Node;

/** A connection whose keys and values are Strings, or else arrays of bytes. */
public final class StatefulRedisConnection<K, V> implements AutoCloseable {
  private final RedisCommands<K, V> commands;

  public StatefulRedisConnection(Node node, boolean ofBytes) {
    commands = new RedisCommands<>(node, ofBytes);
  }

  public RedisCommands<K, V> sync() {
    return commands;
  }

  @Override
  public void close() {}
}
