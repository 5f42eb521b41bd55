import java.util.Collections;
import redis.clients.jedis.*;
import redis.clients.jedis.params.SetParams;

public final class Statics {
  private static final String PASSWORD = "hunter2";
  private static final JedisPool POOL;

  static {
    JedisPoolConfig config = new JedisPoolConfig();
    config.setJmxEnabled(false);
    POOL = new JedisPool(config, "cache.invalid", 6379, 2000, PASSWORD);
  }

  public static boolean tryLock(String lockKey, String requestId, int expireTime) {
    try (Jedis jedis = POOL.getResource()) {
      return "OK".equals(jedis.set(lockKey, requestId, SetParams.setParams().nx().px(expireTime)));
    }
  }

  public static void unlock(String lockKey, String requestId) {
    try (Jedis jedis = POOL.getResource()) {
      jedis.del(lockKey);
    }
  }

  public static void dump(String file) throws Exception {
    java.nio.file.Files.writeString(java.nio.file.Path.of(file), "unused");
  }
}
