import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.script.DefaultRedisScript;

/**
 * The lock that the course builds: reentrant, renewed while its
 * holder lives, and safe if a command is sent twice, times
 * out or is interrupted. A time-out is thrown to the caller.
 *
 * <p>It is for learning. A long pause or a failover can still let
 * two holders in. For production, use Redisson.
 */
public class RedisLock implements Lock {
  private static final Logger LOG =
      LoggerFactory.getLogger(RedisLock.class);

  private static final long TTL_MS = 30_000;
  private static final long RETRY_MS = 50;

  // Each is given the key, the holder's id, the TTL and the depth.
  // Redis only stores the depth, so a repeat changes nothing.
  private static final DefaultRedisScript<Long> ACQUIRE = script(
      "if redis.call('EXISTS', KEYS[1]) == 0",
      "  or redis.call('HEXISTS', KEYS[1], ARGV[1]) == 1 then",
      "  redis.call('HSET', KEYS[1], ARGV[1], ARGV[3])",
      "  return redis.call('PEXPIRE', KEYS[1], ARGV[2])",
      "end",
      "return 0");
  private static final DefaultRedisScript<Long> RENEW = script(
      "if redis.call('HEXISTS', KEYS[1], ARGV[1]) == 1 then",
      "  return redis.call('PEXPIRE', KEYS[1], ARGV[2])",
      "end",
      "return 0");
  private static final DefaultRedisScript<Long> RELEASE = script(
      "if redis.call('HEXISTS', KEYS[1], ARGV[1]) == 0 then",
      "  return 0",
      "elseif ARGV[3] == '0' then",
      "  redis.call('DEL', KEYS[1])",
      "else",
      "  redis.call('HSET', KEYS[1], ARGV[1], ARGV[3])",
      "end",
      "return 1");

  private static final ScheduledExecutorService WATCHDOG =
      Executors.newSingleThreadScheduledExecutor(task -> {
        Thread thread = new Thread(task, "redis-lock-watchdog");
        thread.setDaemon(true);
        return thread;
      });

  /** What one thread knows of a lock that it holds. */
  private static final class Hold {
    int depth;
    Future<?> renewal;
  }

  // By the lock's name, so that a nested call finds its hold
  // even through another RedisLock.
  private static final ThreadLocal<Map<String, Hold>> HOLDS =
      ThreadLocal.withInitial(HashMap::new);

  private final StringRedisTemplate redis;
  private final String name;
  private final String uuid;

  /** Make uuid once, when the service starts. */
  public RedisLock(
      StringRedisTemplate redis, String name, String uuid) {
    this.redis = redis;
    this.name = name;
    this.uuid = uuid;
  }

  @Override
  public boolean tryLock() {
    String id = threadId(); // the watchdog's own would be wrong
    Hold hold = HOLDS.get().getOrDefault(name, new Hold());
    try {
      if (!run(ACQUIRE, id, hold.depth + 1)) {
        return false;
      }
    } catch (DataAccessException e) {
      // Redis may have run it, though no reply came.
      // Take it back, or the key would have no holder.
      runQuietly(RELEASE, id, hold.depth);
      throw e;
    }
    if (++hold.depth == 1) {
      HOLDS.get().put(name, hold);
      hold.renewal = WATCHDOG.scheduleWithFixedDelay(
          () -> runQuietly(RENEW, id, 0),
          TTL_MS / 3, TTL_MS / 3, TimeUnit.MILLISECONDS);
    }
    return true;
  }

  @Override
  public boolean tryLock(long time, TimeUnit unit)
      throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    long start = System.nanoTime();
    while (!tryLock()) {
      long waited = System.nanoTime() - start;
      if (waited >= unit.toNanos(time)) {
        return false;
      }
      TimeUnit.NANOSECONDS.sleep(Math.min(
          unit.toNanos(time) - waited,
          TimeUnit.MILLISECONDS.toNanos(RETRY_MS)));
    }
    return true;
  }

  @Override
  public void lockInterruptibly() throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    while (!tryLock()) {
      Thread.sleep(RETRY_MS);
    }
  }

  @Override
  public void lock() {
    boolean interrupted = false;
    try {
      while (true) {
        try {
          lockInterruptibly();
          return;
        } catch (InterruptedException e) {
          interrupted = true; // lock() must go on waiting
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  @Override
  public void unlock() {
    Hold hold = HOLDS.get().get(name);
    if (hold == null) {
      throw new IllegalMonitorStateException("not held: " + name);
    }
    // Renewal stops first. Then the key expires even
    // if the release never reaches Redis.
    if (--hold.depth == 0) {
      hold.renewal.cancel(false);
      HOLDS.get().remove(name);
    }
    if (!run(RELEASE, threadId(), hold.depth)) {
      throw new IllegalMonitorStateException("lost: " + name);
    }
  }

  @Override
  public Condition newCondition() {
    throw new UnsupportedOperationException();
  }

  private String threadId() {
    return uuid + ":" + Thread.currentThread().getId();
  }

  /**
   * Reports whether the script answered 1. On an interrupted
   * thread Spring sends a command and then throws, so this
   * keeps any interrupt back until it has the answer.
   */
  private boolean run(
      DefaultRedisScript<Long> script, String id, int depth) {
    boolean interrupted = Thread.interrupted();
    try {
      return send(script, id, depth);
    } catch (DataAccessException e) {
      if (!Thread.currentThread().isInterrupted()) {
        throw e;
      }
      // A release that ran the first time finds no key.
      return run(script, id, depth) || script == RELEASE;
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  // An exception would end the renewals, or hide an earlier
  // one. If Redis stays out of reach, the key expires.
  private void runQuietly(
      DefaultRedisScript<Long> script, String id, int depth) {
    try {
      run(script, id, depth);
    } catch (DataAccessException e) {
      LOG.warn("lock {}: {}", name, e.toString());
    }
  }

  private boolean send(
      DefaultRedisScript<Long> script, String id, int depth) {
    Long reply = redis.execute(script, Collections.singletonList(name),
        id, String.valueOf(TTL_MS), String.valueOf(depth));
    return reply != null && reply == 1;
  }

  private static DefaultRedisScript<Long> script(String... lines) {
    return new DefaultRedisScript<>(
        String.join("\n", lines), Long.class);
  }
}
