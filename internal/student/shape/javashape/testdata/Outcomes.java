import java.time.Duration;
import org.springframework.data.redis.core.StringRedisTemplate;

interface Guarding {
  interface Work<R> {
    void onTimeout(String key);

    Duration getLease();

    R perform() throws Exception;
  }
}

@Service
public class Outcomes implements Guarding {
  @Autowired private StringRedisTemplate redis;

  public <R> R withLock(Long key, Work<R> work) throws Throwable {
    if (!redis.boundValueOps("seat:" + key).setIfAbsent("taken", work.getLease())) {
      work.onTimeout("seat:" + key);
      return null;
    }
    try {
      return work.perform();
    } finally {
      redis.delete("seat:" + key);
    }
  }
}
