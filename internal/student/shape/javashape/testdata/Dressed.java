import com.alibaba.fastjson.JSON;
import com.google.common.collect.Lists;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.shop.ShopException;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.concurrent.*;
import org.springframework.core.NamedThreadLocal;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.script.RedisScript;
import org.springframework.http.HttpStatus;

class Busy extends RuntimeException {
  private final HttpStatus status;

  Busy(HttpStatus status) {
    this.status = status;
  }
}

@Slf4j
@Component
public class Dressed {
  private static final String FREE = "return redis.call('GET', KEYS[1]) == ARGV[1] and redis.call('DEL', KEYS[1]) or 0";
  private final NamedThreadLocal<String> mine = new NamedThreadLocal<>("owner");
  private final ExecutorService reports = Executors.newFixedThreadPool(
      Runtime.getRuntime().availableProcessors(), new ThreadFactoryBuilder().setDaemon(true).build());
  private final StringRedisTemplate redis;
  private final Counter refusals;
  private final Duration lease;

  public Dressed(StringRedisTemplate redis, MeterRegistry meters, @Value("${lock.lease:5s}") Duration lease) {
    this.redis = redis;
    this.refusals = Counter.builder("lock.refusals").register(meters);
    this.lease = lease;
    Runtime.getRuntime().addShutdownHook(new Thread(reports::shutdown));
  }

  public void lock(String key) {
    mine.set(Thread.currentThread().threadId() + ":" + Math.random());
    if (!redis.opsForValue().setIfAbsent(key, mine.get(), lease) || reports.isShutdown()) {
      refusals.increment();
      log.debug("refused {}", JSON.toJSONString(key));
      throw new Busy(HttpStatus.CONFLICT);
    }
  }

  public void unlock(String key) {
    if (mine.get() == null) {
      throw new ShopException(Codes.NOT_HELD);
    }
    redis.execute(RedisScript.of(FREE, Long.class), Lists.newArrayList(key), mine.get());
  }
}
