import java.time.Duration;
import org.springframework.data.redis.core.StringRedisTemplate;

@RequiredArgsConstructor
public class Handle {
  private final StringRedisTemplate redis;

  @AllArgsConstructor
  public class Lease implements AutoCloseable {
    private final String key;
    @Getter private final boolean acquired;

    @Override
    public void close() {
      redis.delete(key);
    }
  }

  public Lease obtain(String key, Duration ttl) {
    return new Lease(key, redis.opsForValue().setIfAbsent(key, "taken", ttl));
  }
}
