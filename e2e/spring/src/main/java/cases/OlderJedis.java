package cases;

import org.springframework.data.redis.core.StringRedisTemplate;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.JedisPool;
import redis.clients.jedis.ShardedJedis;
import redis.clients.jedis.ShardedJedisPool;

/** What only Jedis 2 has. */
public class OlderJedis extends Cases {
  public OlderJedis(StringRedisTemplate redis) {
    super(redis);
  }

  @Override
  public void run() {
    JedisPool pool = new JedisPool("127.0.0.1", port);
    check("jedis 2: set", () -> {
      Jedis jedis = pool.getResource();
      Object outcome = all(jedis.set(KEY, "v", "NX", "PX", 30_000L), jedis.set(KEY, "w", "NX", "EX", 30), jedis.set(KEY, "w", "XX", "EX", 30));
      pool.returnResource(jedis);
      pool.returnBrokenResource(pool.getResource());
      return outcome;
    });
    check("jedis 2: set with bytes", () -> pool.getResource().set(KEY.getBytes(), "v".getBytes(), "NX".getBytes(), "PX".getBytes(), 30_000L));
  }

  /** It is never called, since the stand-ins give a lock this pool, and have no way to make one. That it compiles shows the methods to be there. */
  static void ofShards(ShardedJedisPool pool) {
    ShardedJedis jedis = pool.getResource();
    jedis.close();
    pool.returnResource(jedis);
    pool.returnBrokenResource(jedis);
  }
}
