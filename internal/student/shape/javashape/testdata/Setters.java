import java.util.concurrent.TimeUnit;
import org.springframework.data.redis.core.StringRedisTemplate;

@Data
class Terms {
  private String lockName;
  private String owner;
  private long lease;
  private TimeUnit unit;
}

public class Setters {
  @Autowired private StringRedisTemplate redis;

  public boolean tryLock(Terms terms) {
    return redis.opsForValue().setIfAbsent(terms.getLockName(), terms.getOwner(), terms.getLease(), terms.getUnit());
  }

  public void unlock(Terms held) {
    if (held.getOwner().equals(redis.opsForValue().get(held.getLockName()))) {
      redis.delete(held.getLockName());
    }
  }
}
