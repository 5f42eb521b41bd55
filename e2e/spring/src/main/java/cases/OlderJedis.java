package cases;

import org.springframework.data.redis.core.StringRedisTemplate;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.JedisPool;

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
  }
}
