import java.util.UUID;
import java.util.function.Supplier;
import org.springframework.data.redis.core.StringRedisTemplate;

/** Draws a UUID in each kind of place. Its text must not change, since its numbers depend on it. */
public class Draws implements locklab.PlainLock {
  static final String SERVICE = UUID.randomUUID().toString();

  final String own = UUID.randomUUID().toString();
  StringRedisTemplate redis;

  public synchronized void lock() {
    Supplier<UUID> later = () -> UUID.randomUUID();
    try {
      for (int i = 0; i < 2; i++) {
        Integer.parseInt("x".repeat(i) + 1);
      }
    } catch (NumberFormatException e) {
      redis.opsForValue().set("lock", String.join(" ", SERVICE, own, later.get().toString(), UUID.randomUUID().toString()));
    }
  }

  public boolean tryLock() {
    return true;
  }

  public void unlock() {
    redis.delete("lock");
  }
}
