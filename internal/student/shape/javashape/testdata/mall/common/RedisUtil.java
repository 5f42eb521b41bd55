package common;

import redis.clients.jedis.*;

public class RedisUtil {
  private static ShardedJedisPool pool = new ShardedJedisPool(Shards.options(), Shards.all());

  public static boolean setIfAbsent(String key, String value, int seconds) {
    try (ShardedJedis jedis = pool.getResource()) {
      return jedis.set(key, value, "NX", "EX", seconds) != null;
    }
  }

  public static void delete(String key) {
    try (ShardedJedis jedis = pool.getResource()) {
      jedis.del(key);
    }
  }
}
