package locklab.shop;

import java.util.concurrent.locks.Lock;

/** Calls tryLock once. It touches no stock. */
public class TryOnce extends Sale {
  @Override
  public void sell() throws InterruptedException {
    Lock lock = newLock();
    if (!lock.tryLock()) {
      return;
    }
    try {
      work(workTime);
    } finally {
      lock.unlock();
    }
  }
}
