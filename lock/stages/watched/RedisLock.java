import locklab.BaseLock;
import org.springframework.data.redis.core.RedisOperations;
import org.springframework.data.redis.core.SessionCallback;
import org.springframework.data.redis.core.StringRedisTemplate;

/** Releases in a transaction, in place of a script. */
public class RedisLock extends BaseLock {
  private final String id; // the thread that made the lock

  public RedisLock(
      StringRedisTemplate redis, String key, String uuid) {
    super(redis, key, uuid);
    id = uuid + ":" + Thread.currentThread().getId();
  }

  @Override
  public void lock() {
    while (!tryLock()) {
      sleep(retry);
    }
  }

  @Override
  public boolean tryLock() {
    return Boolean.TRUE.equals(
        redis.opsForValue().setIfAbsent(key, id, ttl));
  }

  @Override
  public void unlock() {
    // A session keeps its commands on one connection.
    boolean ours = redis.execute(new SessionCallback<>() {
      @Override
      public <K, V> Boolean execute(RedisOperations<K, V> ops) {
        return release();
      }
    });
    // The key had gone, or it changed after the check.
    if (!ours) {
      throw new IllegalMonitorStateException(NOT_HELD);
    }
  }

  private boolean release() {
    redis.watch(key);
    if (!id.equals(redis.opsForValue().get(key))) {
      redis.unwatch();
      return false;
    }
    redis.multi();
    redis.delete(key);
    return !redis.exec().isEmpty();
  }
}
