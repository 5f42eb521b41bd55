import org.springframework.data.redis.core.StringRedisTemplate;

public class Stamped {
  @Autowired private StringRedisTemplate redis;

  public boolean lock(String key, String value) {
    if (redis.opsForValue().setIfAbsent(key, value)) {
      return true;
    }
    String seen = redis.opsForValue().get(key);
    boolean isOver = seen != null && System.currentTimeMillis() > Long.parseLong(seen);
    return isOver && seen.equals(redis.opsForValue().getAndSet(key, value));
  }

  public void relaseLock(String key) {
    redis.delete(key);
  }
}
