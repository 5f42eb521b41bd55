import java.time.Duration;
import java.util.List;
import locklab.BaseLock;
import locklab.Subscription;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.script.DefaultRedisScript;

/** Sleeps until a release is published, or the lease ends. */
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
    if (tryLock()) {
      return;
    }
    try (Subscription released = subscribe(channel())) {
      while (true) {
        // Try first: the release may be past already.
        Duration left = take();
        if (left.isZero()) {
          return;
        }
        // An expiry sends no message, so wake for it too.
        released.receive(left);
      }
    }
  }

  @Override
  public boolean tryLock() {
    return take().isZero();
  }

  /** Returns 0 if the key is now ours, and else its TTL. */
  private Duration take() {
    List<String> keys = List.of(key);
    String ms = String.valueOf(ttl.toMillis());
    long left = redis.execute(ACQUIRE, keys, id, ms);
    return Duration.ofMillis(left);
  }

  @Override
  public void unlock() {
    List<String> keys = List.of(key);
    if (redis.execute(RELEASE, keys, id, channel()) == 0) {
      throw new IllegalMonitorStateException(NOT_HELD);
    }
  }

  private String channel() {
    return key + ":released";
  }
}
