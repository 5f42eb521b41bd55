package locklab.shop;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import locklab.FencedLock;
import locklab.run.Coroutine;
import locklab.run.Node;
import locklab.run.Service;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.script.DefaultRedisScript;

/**
 * Sells one item. It is the Java of shop.Shop, and the course's sales extend it. They are rewritten
 * and loaded as a lock's classes are, so only its public members are within their reach.
 */
public abstract class Sale {
  /** Ends a sale that cannot go ahead, through no fault of the code. */
  public static final class Refused extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Refused(String reason) {
      super(reason);
    }
  }

  public static final String STOCK = "stock";
  public static final String NEWEST_TOKEN = STOCK + ":token";
  public static final Duration COMMIT_TIME = Duration.ofMillis(200);

  public final StringRedisTemplate redis = new StringRedisTemplate(new Node("stock"));
  public final Duration workTime = Service.current().config.work();
  public final String input = Service.current().config.input();
  public final boolean hasCoupon = input.equals("coupon");

  protected Sale() {}

  public abstract void sell() throws InterruptedException;

  public static FencedLock newLock() {
    return Coroutine.current().worker().newLock(false);
  }

  /** Gives a shared hold if the lock is a ReadWriteLock, and is otherwise newLock. */
  public static FencedLock newReadLock() {
    return Coroutine.current().worker().newLock(true);
  }

  /** Calls the student's own sale, again and again until it has touched the stock. */
  public static void callEntry() {
    Coroutine.current().worker().sellWhole();
  }

  /** Throws once the work is over, if the lock has interrupted its holder meanwhile. */
  public static void work(Duration time) throws InterruptedException {
    Coroutine.current().work(time);
  }

  /** Is work, for a callback that cannot throw InterruptedException. */
  public static void compute(Duration time) {
    try {
      work(time);
    } catch (InterruptedException e) {
      throw new IllegalStateException("interrupted while working", e);
    }
  }

  /** Turns the reply to a read into a number of items worth selling from. */
  public static int inStock(Object reply) {
    int items = Integer.parseInt(String.valueOf(reply));
    if (items <= 0) {
      throw new Refused("sold out");
    }
    return items;
  }

  public static <T> DefaultRedisScript<T> script(String name, Class<T> resultType) {
    try (InputStream text = Sale.class.getResourceAsStream(name)) {
      return new DefaultRedisScript<>(new String(text.readAllBytes(), UTF_8), resultType);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
