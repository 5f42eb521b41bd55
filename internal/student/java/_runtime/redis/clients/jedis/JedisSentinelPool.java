package redis.clients.jedis;

import locklab.run.Node;

/** Lends connections to the run's Redis, which is always the master. */
public final class JedisSentinelPool extends JedisPool {
  public JedisSentinelPool(Node node) {
    super(node);
  }
}
