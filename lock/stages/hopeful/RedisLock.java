import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import locklab.BaseLock;
import org.springframework.dao.DataAccessException;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.script.DefaultRedisScript;

/** Guesses what became of a command that failed. */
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
      // BUG: a time-out is not a yes.
      return true;
    }
  }

  // Runs on a timer thread.
  private void keepAlive() {
    // BUG: one exception ends the renewals.
    if (!run(RENEW)) {
      return;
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
      // BUG: after an error the key may still be there.
      return;
    }
  }

  /** Reports whether the script answered 1. */
  private boolean run(DefaultRedisScript<Long> script) {
    List<String> keys = List.of(key);
    String ms = String.valueOf(ttl.toMillis());
    return redis.execute(script, keys, id, ms) == 1;
  }
}
