package redis.clients.jedis;

/** A pool's settings, of which none matters to a run. */
public final class JedisPoolConfig {
  public JedisPoolConfig() {}

  public void setMaxTotal(int connections) {}

  public void setMaxIdle(int connections) {}

  public void setMinIdle(int connections) {}

  public void setMaxWaitMillis(long millis) {}

  public void setTestOnBorrow(boolean tests) {}
}
