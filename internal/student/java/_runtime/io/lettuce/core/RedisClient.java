package io.lettuce.core;

import io.lettuce.core.api.StatefulRedisConnection;
import locklab.run.Clients;
import locklab.run.Node;

/** Connects to the run's Redis. An address or a password is never looked at. */
public final class RedisClient {
  private final Node node;

  public RedisClient(Node node) {
    this.node = node;
  }

  public static RedisClient create(String address) {
    return new RedisClient(Clients.node());
  }

  public StatefulRedisConnection<String, String> connect() {
    return new StatefulRedisConnection<>(node, false);
  }

  public void shutdown() {}
}
