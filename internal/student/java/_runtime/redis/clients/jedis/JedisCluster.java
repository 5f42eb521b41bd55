package redis.clients.jedis;

import locklab.run.Node;

/** A cluster of one node. */
public final class JedisCluster extends UnifiedJedis {
  public JedisCluster(Node node) {
    super(node);
  }
}
