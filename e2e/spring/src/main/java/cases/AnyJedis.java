package cases;

import java.util.List;
import java.util.function.Function;
import org.springframework.data.redis.core.StringRedisTemplate;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.JedisPool;
import redis.clients.jedis.JedisPoolConfig;
import redis.clients.jedis.JedisSentinelPool;
import redis.clients.jedis.Transaction;
import redis.clients.jedis.exceptions.JedisConnectionException;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.exceptions.JedisException;

/** What every version of Jedis has. */
public class AnyJedis extends Cases {
  private static final String HOST = "127.0.0.1";
  private static final int TIMEOUT = 2000;

  private final JedisPool pool = new JedisPool(HOST, port);

  public AnyJedis(StringRedisTemplate redis) {
    super(redis);
  }

  private void checkJedis(String name, Function<Jedis, Object> body) {
    check("jedis: " + name, () -> {
      try (Jedis jedis = pool.getResource()) {
        return body.apply(jedis);
      }
    });
  }

  @Override
  public void run() {
    checkJedis("strings", j -> all(j.select(0), j.get(KEY), j.setnx(KEY, "汉"), j.setnx(KEY, "w"), j.getSet(KEY, "w"), j.set(KEY, "1"), j.incr(KEY),
        j.incrBy(KEY, 5), j.decr(KEY), j.decrBy(KEY, 2), j.setex(KEY, 30, "v"), j.psetex(KEY, 30_000L, "v")));
    checkJedis("keys", j -> all(j.exists(KEY), j.ttl(KEY), j.set(KEY, "v"), j.pttl(KEY), j.expire(KEY, 30), j.pexpire(OTHER, 30_000L),
        j.persist(KEY), j.del(KEY), j.del(KEY, OTHER), j.publish("nobody", "m")));
    byte[] key = KEY.getBytes();
    checkJedis("bytes", j -> all(j.setnx(key, key), j.get(key), j.expire(key, 30), j.del(key)));
    checkJedis("more bytes", j -> all(j.exists(key), j.set(key, key), j.getSet(key, key), j.setex(key, 30, key)));
    checkJedis("hashes", j -> all(j.hgetAll(KEY), j.hset(KEY, "f", "1"), j.hgetAll(KEY), j.hlen(KEY),
        j.hsetnx(KEY, "f", "2"), j.hincrBy(KEY, "f", 2), j.hget(KEY, "f"), j.hexists(KEY, "g"), j.hdel(KEY, "f")));
    checkJedis("scripts", j -> all(j.eval("return 1"), j.eval("return nil"), j.eval("return {KEYS[1], 2}", 1, KEY),
        j.eval("return redis.call('SET', KEYS[1], ARGV[1])", List.of(KEY), List.of("v")),
        j.evalsha(j.scriptLoad("return ARGV[1]"), 0, "a"), j.evalsha(j.scriptLoad("return KEYS[1]"), List.of(KEY), List.of())));
    checkJedis("an error", j -> all(j.set(KEY, "v"), outcome(() -> j.incr(KEY)), j.get(KEY)));
    checkJedis("a transaction", j -> {
      Object watched = all(j.watch(KEY), j.get(KEY));
      Transaction transaction = j.multi();
      transaction.set(KEY, "v");
      transaction.setnx(KEY, "w");
      transaction.expire(KEY, 30);
      transaction.pexpire(KEY, 30_000L);
      transaction.setex(KEY, 30, "v");
      transaction.del(KEY);
      return all(watched, transaction.exec(), j.unwatch());
    });
    checkJedis("a transaction that is aborted", j -> {
      j.watch(KEY);
      redis.opsForValue().set(KEY, "another's");
      Transaction transaction = j.multi();
      transaction.del(KEY);
      return all(transaction.exec(), j.get(KEY));
    });
    checkJedis("a reply that is lost", j -> {
      dropReply("SET");
      return all(outcome(() -> j.set(KEY, "v")), redis.hasKey(KEY));
    });
    checkJedis("an interrupted thread", j -> {
      Thread.currentThread().interrupt();
      return all(j.set(KEY, "v"), Thread.interrupted());
    });
    check("jedis: its exceptions", () -> new JedisException[] {new JedisException("a"), new JedisConnectionException("b"), new JedisDataException("c")}.length);
    connecting();
    pool.close();
  }

  /** It is never called, since the oracle has no sentinel. That it compiles shows the method to be there. */
  static Jedis ofSentinel(JedisSentinelPool pool) {
    return pool.getResource();
  }

  private void connecting() {
    check("jedis: after close", () -> {
      Jedis jedis = new Jedis(HOST, port);
      jedis.set(KEY, "v");
      jedis.close();
      return all(jedis.get(KEY), new Jedis(HOST, port, TIMEOUT).get(KEY));
    });
    check("jedis: pools", () -> {
      JedisPoolConfig config = new JedisPoolConfig();
      config.setMaxTotal(4);
      config.setMaxIdle(4);
      config.setMinIdle(0);
      config.setMaxWaitMillis(TIMEOUT);
      config.setTestOnBorrow(false);
      return all(new JedisPool(config, HOST, port).getResource().exists(KEY), new JedisPool(config, HOST, port, TIMEOUT).getResource().exists(KEY),
          new JedisPool(config, HOST, port, TIMEOUT, null).getResource().exists(KEY));
    });
  }
}
