import java.util.List;
import locklab.BaseLock;
import locklab.Subscription;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.script.DefaultRedisScript;

/** Sleeps until a release is published. */
public class RedisLock extends BaseLock {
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
      do {
        // BUG: the message may be gone, or never come.
        released.receive();
      } while (!tryLock());
    }
  }

  @Override
  public boolean tryLock() {
    return Boolean.TRUE.equals(
        redis.opsForValue().setIfAbsent(key, id, ttl));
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
