import java.util.function.Supplier;
import org.redisson.api.*;

@Service
public class Callback {
  private final RedissonClient redisson;
  private final Mailer mailer;

  public Callback(Mailer mailer, RedissonClient redisson) {
    this.mailer = mailer;
    this.redisson = redisson;
  }

  public <T> T withLock(String name, Supplier<T> body) {
    RLock lock = redisson.getLock(name);
    lock.lock();
    try {
      return body.get();
    } finally {
      if (lock.isHeldByCurrentThread()) {
        lock.unlock();
      }
    }
  }

  public void report() {
    mailer.send();
  }
}
