package locklab.shop;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.concurrent.locks.Lock;

/** Waits for a limited time. It touches no stock. */
public class TryTimed extends Sale {
  @Override
  public void sell() throws InterruptedException {
    Lock lock = newLock();
    long patience = workTime.toMillis();
    if (!lock.tryLock(patience, MILLISECONDS)) {
      return;
    }
    try {
      work(workTime);
    } finally {
      lock.unlock();
    }
  }
}
