package redis.clients.jedis;

import locklab.jedis.Socket;
import locklab.run.Node;

/** A cluster of one node. */
public final class JedisCluster extends JedisCommands {
  public JedisCluster(Node node) {
    super(new Socket(node, true));
  }
}
