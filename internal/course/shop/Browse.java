package locklab.shop;

import java.util.concurrent.locks.Lock;

/** Shows the stock to a reader, and sells to a writer. */
public class Browse extends Sale {
  @Override
  public void sell() throws InterruptedException {
    boolean isReader = input.equals("reader");
    Lock lock = isReader ? newReadLock() : newLock();
    lock.lock();
    try {
      int n = inStock(redis.opsForValue().get(STOCK));
      work(workTime); // draw the page, or charge the card
      if (!isReader) {
        String left = String.valueOf(n - 1);
        redis.opsForValue().set(STOCK, left);
      }
    } finally {
      lock.unlock();
    }
  }
}
