package locklab.shop;

import java.util.concurrent.locks.Lock;

/** The plain sale, under a shared hold if its input is "reader". Package hosttest asks for it. */
public class ReadOrWrite extends Sale {
  @Override
  public void sell() throws InterruptedException {
    Lock lock = input.equals("reader") ? newReadLock() : newLock();
    lock.lock();
    try {
      int n = inStock(redis.opsForValue().get(STOCK));
      work(workTime);
      redis.opsForValue().set(STOCK, String.valueOf(n - 1));
    } finally {
      lock.unlock();
    }
  }
}
