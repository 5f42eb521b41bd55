package redis.clients.jedis;

import locklab.run.Node;

/** Lends connections to a Redis of one shard, and never runs out. */
public final class ShardedJedisPool {
  private final Node node;

  public ShardedJedisPool(Node node) {
    this.node = node;
  }

  public ShardedJedis getResource() {
    return new ShardedJedis(node);
  }

  public void returnResource(ShardedJedis jedis) {
    if (jedis != null) {
      jedis.close();
    }
  }

  public void returnBrokenResource(ShardedJedis jedis) {
    returnResource(jedis);
  }
}
