import com.shop.*;
import java.util.concurrent.TimeUnit;
import org.redisson.api.RLock;
import org.redisson.api.RedissonClient;

@Service
@RequiredArgsConstructor
public class Misused implements Orders {
  private final RedissonClient redisson;
  private final OrderDao dao;

  @Override
  public Order sound(Request request) throws InterruptedException {
    Long user = request.getUser();
    RLock lock = redisson.getLock("order:" + user);
    boolean got = lock.tryLock(1, TimeUnit.SECONDS);
    dao.countAttempt();
    if (!got) {
      dao.noteRefusal();
      throw new BusyException();
    }
    try {
      return dao.save(request);
    } finally {
      lock.unlock();
    }
  }

  public void unlocksAnyway() {
    RLock lock = redisson.getLock("order");
    try {
      if (lock.tryLock()) {
        dao.save();
      }
    } finally {
      lock.unlock();
    }
  }

  public void leased() {
    RLock lock = redisson.getLock("order");
    lock.lock(5, TimeUnit.SECONDS);
    try {
      dao.save();
    } finally {
      lock.unlock();
    }
  }

  public void ignores() {
    RLock lock = redisson.getLock("order");
    lock.tryLock();
    try {
      dao.save();
    } finally {
      lock.unlock();
    }
  }
}
