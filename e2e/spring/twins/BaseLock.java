package locklab;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.script.DefaultRedisScript;

/** What the twins extend, on real Spring and in real time. */
public abstract class BaseLock implements PlainLock {
  protected static final String NOT_HELD = "the lock is not held by this thread";

  /** Set before a twin's class is loaded: where its scripts are, and its Redis nodes. */
  public static Path folder;
  public static List<StringRedisTemplate> allNodes;

  protected final StringRedisTemplate redis;
  protected final List<StringRedisTemplate> nodes = allNodes;
  protected final String key;
  protected final String uuid;
  // As in locks_test.go. No lease runs out on a busy machine, and no test waits long for a renewal.
  protected final Duration ttl = Duration.ofSeconds(30);
  protected final Duration retry = Duration.ofMillis(10);
  protected final Duration renewEvery = Duration.ofMillis(100);

  protected BaseLock(StringRedisTemplate redis, String key, String uuid) {
    this.redis = redis;
    this.key = key;
    this.uuid = uuid;
  }

  protected static DefaultRedisScript<Long> script(String name) {
    try {
      return new DefaultRedisScript<>(Files.readString(folder.resolve(name)), Long.class);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  protected static Subscription subscribe(String channel) {
    return new Subscription(allNodes.get(0).getConnectionFactory(), channel);
  }

  protected static void sleep(Duration time) {
    try {
      Thread.sleep(time.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("interrupted while waiting", e);
    }
  }
}
