import org.springframework.data.redis.core.StringRedisTemplate;

public class Patient {
  private StringRedisTemplate redis;

  public void untilDeadline(String key) throws InterruptedException {
    long deadline = System.currentTimeMillis() + 300;
    while (!redis.opsForValue().setIfAbsent(key, "1")) {
      if (System.currentTimeMillis() > deadline) {
        throw new IllegalStateException("busy");
      }
      Thread.sleep(100);
    }
  }

  public boolean threeTimes(String key) throws InterruptedException {
    for (int i = 0; i < 3; i++) {
      if (redis.opsForValue().setIfAbsent(key, "1")) {
        return true;
      }
      Thread.sleep(100);
    }
    return false;
  }

  public void unlock(String key) {
    redis.delete(key);
  }
}
