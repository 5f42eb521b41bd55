import java.util.List;
import java.util.concurrent.TimeUnit;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.script.RedisScript;

/** A right lock with no renewal. The others change one thing each. */
abstract class Lease implements locklab.PlainLock {
  static final String IF_MINE = "if redis.call('GET', KEYS[1]) ~= ARGV[1] then return 0 end return redis.call";
  static final RedisScript<Long> RELEASE = RedisScript.of(IF_MINE + "('DEL', KEYS[1])", Long.class);
  static final RedisScript<Long> RENEW = RedisScript.of(IF_MINE + "('PEXPIRE', KEYS[1], 3000)", Long.class);
  static final String SERVICE = java.util.UUID.randomUUID().toString();
  static final String KEY = "lock";

  StringRedisTemplate redis;

  String owner() {
    return SERVICE + ":" + Thread.currentThread().getId();
  }

  @SneakyThrows
  public void lock() {
    while (!tryLock()) {
      Thread.sleep(50);
    }
  }

  public boolean tryLock() {
    return redis.opsForValue().setIfAbsent(KEY, owner(), 3, TimeUnit.SECONDS);
  }

  public void unlock() {
    run(RELEASE, owner());
  }

  long run(RedisScript<Long> script, String owner) {
    return redis.execute(script, List.of(KEY), owner);
  }
}
