import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import locklab.BaseLock;
import org.springframework.data.redis.core.StringRedisTemplate;

/** Locks a mutex, and sends Redis nothing. */
public class RedisLock extends BaseLock {
  static final Lock MUTEX = new ReentrantLock();

  public RedisLock(
      StringRedisTemplate redis, String key, String uuid) {
    super(redis, key, uuid);
  }

  @Override
  public void lock() {
    // BUG: each service has a mutex of its own.
    MUTEX.lock();
  }

  @Override
  public boolean tryLock() {
    return MUTEX.tryLock();
  }

  @Override
  public void unlock() {
    MUTEX.unlock();
  }
}
