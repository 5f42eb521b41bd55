package redis.clients.jedis;

import java.io.Closeable;
import locklab.jedis.Socket;
import locklab.run.Node;

/** One connection to a Redis of one shard, up to Jedis 3. */
public final class ShardedJedis extends JedisCommands implements Closeable {
  ShardedJedis(Node node) {
    super(new Socket(node, false));
  }

  @Override
  public void close() {
    socket().close();
  }
}
