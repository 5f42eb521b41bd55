package redis.clients.jedis;

import java.io.Closeable;
import locklab.run.Clients;
import locklab.run.Node;

/** Lends connections to the run's Redis, and never runs out. An address or a password is never looked at. */
public class JedisPool implements Closeable {
  private final Node node;

  public JedisPool(Node node) {
    this.node = node;
  }

  public JedisPool(String host, int port) {
    this(Clients.node());
  }

  public JedisPool(JedisPoolConfig config, String host, int port) {
    this(host, port);
  }

  public JedisPool(JedisPoolConfig config, String host, int port, int timeout) {
    this(host, port);
  }

  public JedisPool(JedisPoolConfig config, String host, int port, int timeout, String password) {
    this(host, port);
  }

  public Jedis getResource() {
    return new Jedis(node);
  }

  public void returnResource(Jedis jedis) {
    if (jedis != null) {
      jedis.close();
    }
  }

  public void returnBrokenResource(Jedis jedis) {
    returnResource(jedis);
  }

  @Override
  public void close() {}
}
