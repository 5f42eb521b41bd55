package redis.clients.jedis;

import locklab.run.Node;

/** Borrows a connection for each command. */
public final class JedisPooled extends UnifiedJedis {
  public JedisPooled(Node node) {
    super(node);
  }
}
