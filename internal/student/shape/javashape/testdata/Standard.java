import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.*;
import redis.clients.jedis.Jedis;

public class Standard implements Lock {
  private final Jedis jedis;
  private final String name;
  private final int seconds;

  public Standard(int seconds, String name, Jedis jedis) {
    this.seconds = seconds;
    this.name = name;
    this.jedis = jedis;
  }

  @SneakyThrows
  public void lock() {
    while (!tryLock()) {
      Thread.sleep(50);
    }
  }

  public boolean tryLock() {
    return jedis.set(name, "1", "NX", "EX", seconds) != null;
  }

  public void unlock() {
    jedis.del(name);
  }

  public boolean tryLock(long time, TimeUnit unit) {
    return false;
  }

  public void lockInterruptibly() {}

  public Condition newCondition() {
    return null;
  }
}
