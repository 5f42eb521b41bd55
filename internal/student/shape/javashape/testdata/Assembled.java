import java.time.Duration;
import org.springframework.data.redis.core.StringRedisTemplate;

@Configuration
class Wiring {
  @Bean
  Assembled assembled(StringRedisTemplate redis) {
    Assembled lock = new Assembled();
    lock.redis = redis;
    lock.lease = Duration.ofSeconds(5);
    return lock;
  }
}

public class Assembled {
  StringRedisTemplate redis;
  Duration lease;

  public boolean lock(String key) {
    return redis.opsForValue().setIfAbsent(key, "1", lease);
  }

  public void unlock(String key) {
    redis.delete(key);
  }
}
