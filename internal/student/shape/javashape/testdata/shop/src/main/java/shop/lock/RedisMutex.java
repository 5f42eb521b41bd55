package shop.lock;

import java.util.List;
import org.springframework.data.redis.core.RedisTemplate;
import org.springframework.data.redis.core.script.RedisScript;

@Component
public class RedisMutex implements Mutex {
  @Resource private RedisTemplate<String, Object> redis;
  @Resource private RedisScript<Long> take;
  @Value("${shop.lock.seconds}") private int seconds;

  @Override
  public boolean lock(String name) {
    return redis.execute(take, List.of(name), "taken", seconds) == 1;
  }

  @Override
  public void unlock(String name) {
    redis.delete(name);
  }
}
