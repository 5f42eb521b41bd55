import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import locklab.BaseLock;
import org.springframework.dao.DataAccessException;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.script.DefaultRedisScript;

/** Takes an error to mean "I don't know". */
public class RedisLock extends BaseLock {
  static final DefaultRedisScript<Long> RENEW =
      script("renew.lua");
  static final DefaultRedisScript<Long> RELEASE =
      script("release.lua");
  static final ScheduledExecutorService TIMER =
      Executors.newSingleThreadScheduledExecutor();

  private final String id; // the thread that made the lock

  // unlock and the timer share this. It is null once unlocked.
  private Future<?> renewal;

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
    if (!take()) {
      return false;
    }
    synchronized (this) {
      renewal = TIMER.schedule(this::keepAlive,
          renewEvery.toMillis(), MILLISECONDS);
    }
    return true;
  }

  /** Reports whether the key is now ours. */
  private boolean take() {
    try {
      return Boolean.TRUE.equals(
          redis.opsForValue().setIfAbsent(key, id, ttl));
    } catch (DataAccessException e) {
      // It may have run, or not. The key can tell.
      return id.equals(redis.opsForValue().get(key));
    }
  }

  // Runs on a timer thread.
  private void keepAlive() {
    try {
      if (!run(RENEW)) {
        return;
      }
    } catch (DataAccessException e) {
      // Only a plain no means that the lock is lost.
    }
    synchronized (this) {
      if (renewal != null) {
        renewal = TIMER.schedule(this::keepAlive,
            renewEvery.toMillis(), MILLISECONDS);
      }
    }
  }

  @Override
  public void unlock() {
    synchronized (this) {
      if (renewal != null) {
        renewal.cancel(false);
        renewal = null;
      }
    }
    try {
      if (!run(RELEASE)) {
        throw new IllegalMonitorStateException(NOT_HELD);
      }
    } catch (DataAccessException e) {
      // This is safe to send twice. A 0 may now
      // mean that the first one worked.
      run(RELEASE);
    }
  }

  /** Reports whether the script answered 1. */
  private boolean run(DefaultRedisScript<Long> script) {
    List<String> keys = List.of(key);
    String ms = String.valueOf(ttl.toMillis());
    return redis.execute(script, keys, id, ms) == 1;
  }
}
