package locklab.shop;

import org.springframework.data.redis.core.RedisOperations;
import org.springframework.data.redis.core.SessionCallback;

/** Starts again if the stock changes under it. */
public class Optimistic extends Sale {
  @Override
  public void sell() {
    // A session keeps its commands on one connection.
    SessionCallback<Boolean> session = new SessionCallback<>() {
      @Override
      public <K, V> Boolean execute(RedisOperations<K, V> ops) {
        return trySale();
      }
    };
    boolean sold;
    do {
      sold = redis.execute(session);
    } while (!sold);
  }

  private boolean trySale() {
    redis.watch(STOCK);
    int n;
    try {
      n = inStock(redis.opsForValue().get(STOCK));
    } catch (RuntimeException e) {
      redis.unwatch();
      throw e;
    }
    compute(workTime); // work out the price
    redis.multi();
    redis.opsForValue().set(STOCK, String.valueOf(n - 1));
    // EXEC runs nothing if the stock has changed.
    return !redis.exec().isEmpty();
  }
}
