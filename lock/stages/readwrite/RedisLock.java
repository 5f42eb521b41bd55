import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import locklab.BaseLock;
import org.springframework.dao.DataAccessException;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.script.DefaultRedisScript;

/** Gives each hold a lease of its own. */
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

  private final String id; // the holder's field in the hash
  private String mode = "write"; // and that field's value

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
    reader.mode = "read";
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
    if (!take()) {
      return false;
    }
    // BUG: unlock never stops this. See cancel.
    TIMER.schedule(this::keepAlive,
        renewEvery.toMillis(), MILLISECONDS);
    return true;
  }

  // First asks who the holders are, since a script
  // must be given every key that it reads.
  private boolean take() {
    String ms = String.valueOf(ttl.toMillis());
    var keys = new ArrayList<>(List.of(key, lease(id)));
    var args = new ArrayList<Object>(List.of(id, ms, mode));
    for (Object holder : redis.opsForHash().keys(key)) {
      keys.add(lease(holder));
      args.add(holder);
    }
    return redis.execute(ACQUIRE, keys, args.toArray()) == 1;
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
    List<String> keys = List.of(key, lease(id));
    String ms = String.valueOf(ttl.toMillis());
    return redis.execute(script, keys, id, ms) == 1;
  }

  /** Names the key that lives while a holder does. */
  private String lease(Object holder) {
    return key + ":" + holder;
  }
}
