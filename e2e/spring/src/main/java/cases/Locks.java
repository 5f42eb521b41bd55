package cases;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.redisson.Redisson;
import org.redisson.api.RLock;
import org.redisson.client.RedisException;
import org.redisson.client.RedisResponseTimeoutException;
import org.springframework.data.redis.core.StringRedisTemplate;

/** Redisson's RLock. The stand-in has scripts of its own, so these are compared by their outcomes, which include the key. */
public class Locks extends Cases {
  private final ExecutorService rival = Executors.newSingleThreadExecutor();

  public Locks(StringRedisTemplate redis) {
    super(redis);
  }

  private String byRival(Callable<Object> body) throws Exception {
    return rival.submit(() -> outcome(body)).get();
  }

  /** Returns the counts of holds, and the TTL to the nearest five seconds. */
  private Object key() {
    return all(redis.opsForHash().entries(KEY).values(), (redis.getExpire(KEY) + 2) / 5 * 5);
  }

  private Object contend(RLock lock) throws Exception {
    return all(lock.remainTimeToLive(), lock.tryLock(), (lock.remainTimeToLive() + 2500) / 5000, lock.tryLock(), byRival(lock::tryLock),
        byRival(() -> attempt(lock::unlock)), lock.isHeldByCurrentThread(), attempt(lock::unlock), attempt(lock::unlock), redis.hasKey(KEY));
  }

  /** It is never called, since a run that comes to it is not judged. That it compiles shows the method to be there. */
  static RLock readSide() {
    return redisson.getReadWriteLock(KEY).readLock();
  }

  @Override
  public void run() {
    RLock lock = redisson.getLock(KEY);
    check("redisson: nested holds", () -> {
      lock.lock();
      lock.lockInterruptibly();
      Object twice = all(key(), lock.getHoldCount(), lock.isLocked(), lock.isHeldByCurrentThread(), lock.getName());
      lock.unlock();
      Object once = key();
      ((Redisson) redisson).getLock(KEY).unlock();
      return all(twice, once, key(), lock.getHoldCount(), lock.isLocked(), attempt(lock::unlock));
    });
    check("redisson: a rival", () -> all(lock.tryLock(), byRival(lock::tryLock), byRival(() -> lock.tryLock(200, MILLISECONDS)),
        byRival(lock::isHeldByCurrentThread), byRival(() -> attempt(lock::unlock)), key(), attempt(lock::unlock)));
    check("redisson: a leaseTime", () -> {
      lock.lock(10, SECONDS);
      Object held = key();
      lock.lockInterruptibly(20, SECONDS);
      return all(held, key(), lock.forceUnlock(), lock.forceUnlock(), attempt(lock::unlock));
    });
    check("redisson: a leaseTime runs out", () -> all(lock.tryLock(0, 300, MILLISECONDS), byRival(() -> lock.tryLock(5, 10, SECONDS)),
        attempt(lock::unlock), key(), byRival(() -> attempt(lock::unlock))));
    check("redisson: the watchdog", () -> {
      RLock leased = redisson.getLock(OTHER);
      lock.lock();
      leased.lock(30, SECONDS);
      Thread.sleep(11_000);
      return all(redis.getExpire(KEY) > 22, redis.getExpire(OTHER) > 22, attempt(lock::unlock), attempt(leased::unlock));
    });
    check("redisson: a fair lock", () -> contend(redisson.getFairLock(KEY)));
    check("redisson: a write lock", () -> contend(redisson.getReadWriteLock(KEY).writeLock()));
    check("redisson: the rest", () -> all(outcome(lock::newCondition), new RedisException[] {new RedisException("a"), new RedisResponseTimeoutException("b")}.length));
    rival.shutdown();
  }
}
