import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import locklab.BaseLock;
import org.springframework.dao.DataAccessException;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.script.DefaultRedisScript;

/** Lets all readers in as one re-entrant holder. */
public class RedisLock extends BaseLock
    implements ReadWriteLock {
  static final DefaultRedisScript<Long> ACQUIRE =
      script("acquire.lua");
  static final DefaultRedisScript<Long> RENEW =
      script("renew.lua");
  static final DefaultRedisScript<Long> RELEASE =
      script("release.lua");
  static final ScheduledExecutorService TIMER =
      Executors.newSingleThreadScheduledExecutor();

  private String id; // the holder's field in the hash

  public RedisLock(
      StringRedisTemplate redis, String key, String uuid) {
    super(redis, key, uuid);
    id = uuid + ":" + Thread.currentThread().getId();
  }

  @Override
  public Lock writeLock() {
    return this;
  }

  @Override
  public Lock readLock() {
    RedisLock reader = new RedisLock(redis, key, uuid);
    // BUG: one count and one TTL stand for every reader.
    reader.id = "readers";
    return reader;
  }

  @Override
  public void lock() {
    while (!tryLock()) {
      sleep(retry);
    }
  }

  @Override
  public boolean tryLock() {
    if (!run(ACQUIRE)) {
      return false;
    }
    // BUG: unlock never stops this. See cancel.
    TIMER.schedule(this::keepAlive,
        renewEvery.toMillis(), MILLISECONDS);
    return true;
  }

  // Runs on a timer thread. It stops by
  // itself once the lock is not ours.
  private void keepAlive() {
    try {
      if (!run(RENEW)) {
        return;
      }
    } catch (DataAccessException e) {
      // Only a plain no means that the lock is lost.
    }
    TIMER.schedule(this::keepAlive,
        renewEvery.toMillis(), MILLISECONDS);
  }

  @Override
  public void unlock() {
    if (!run(RELEASE)) {
      throw new IllegalMonitorStateException(NOT_HELD);
    }
  }

  /** Reports whether the script answered 1. */
  private boolean run(DefaultRedisScript<Long> script) {
    List<String> keys = List.of(key);
    String ms = String.valueOf(ttl.toMillis());
    return redis.execute(script, keys, id, ms) == 1;
  }
}
