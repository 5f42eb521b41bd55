package locklab.shop;

/** Reads, works and writes, with no lock. */
public class Unguarded extends Sale {
  @Override
  public void sell() throws InterruptedException {
    int n = inStock(redis.opsForValue().get(STOCK));
    work(workTime); // work out the price

    // BUG: the stock may have changed since the read.
    redis.opsForValue().set(STOCK, String.valueOf(n - 1));
  }
}
