package redis.clients.jedis;

import locklab.jedis.Socket;
import locklab.run.Node;

/** A client that threads can share, from Jedis 4 on. */
public abstract class UnifiedJedis extends JedisCommands {
  UnifiedJedis(Node node) {
    super(new Socket(node, true));
  }
}
