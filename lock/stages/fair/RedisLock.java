import java.util.List;
import locklab.BaseLock;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.script.DefaultRedisScript;

/** Gives each waiter a turn that has a deadline. */
public class RedisLock extends BaseLock {
  static final DefaultRedisScript<Long> ACQUIRE =
      script("acquire.lua");
  static final DefaultRedisScript<Long> RELEASE =
      script("release.lua");

  private final String id; // the thread that made the lock

  public RedisLock(
      StringRedisTemplate redis, String key, String uuid) {
    super(redis, key, uuid);
    id = uuid + ":" + Thread.currentThread().getId();
  }

  @Override
  public void lock() {
    while (!take()) {
      sleep(retry);
    }
  }

  /** One try would leave its id in the queue. */
  @Override
  public boolean tryLock() {
    throw new UnsupportedOperationException();
  }

  /** Joins the queue, and takes the key if it is our turn. */
  private boolean take() {
    List<String> keys =
        List.of(key, key + ":queue", key + ":turn");
    String ms = String.valueOf(ttl.toMillis());
    // A waiter may sleep once, and be a whole lease late.
    String patience = String.valueOf(retry.plus(ttl).toMillis());
    return redis.execute(ACQUIRE, keys, id, ms, patience) == 1;
  }

  @Override
  public void unlock() {
    if (redis.execute(RELEASE, List.of(key), id) == 0) {
      throw new IllegalMonitorStateException(NOT_HELD);
    }
  }
}
