package locklab;

import java.time.Duration;
import java.util.List;
import locklab.run.Config;
import locklab.run.Coroutine;
import locklab.run.Node;
import locklab.run.Service;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.script.DefaultRedisScript;
import org.springframework.data.redis.listener.RedisMessageListenerContainer;

/** What the course's locks share, and no lesson is about. It is the Java of stages.Env. */
public abstract class BaseLock implements PlainLock {
  protected static final String NOT_HELD = "the lock is not held by this thread";

  protected final StringRedisTemplate redis;
  /** For a lock that asks for several nodes. The first is redis. */
  protected final List<StringRedisTemplate> nodes;
  /** The lock's name. */
  protected final String key;
  /** Tells this service from the others. */
  protected final String uuid;
  /** How long a lease lasts. */
  protected final Duration ttl;
  /** The pause between two tries. */
  protected final Duration retry;
  /** The pause between two renewals. */
  protected final Duration renewEvery;

  protected BaseLock(StringRedisTemplate redis, String key, String uuid) {
    this.redis = redis;
    this.key = key;
    this.uuid = uuid;
    Config config = Service.current().config;
    nodes = config.lockNodes().stream().map(n -> new StringRedisTemplate(new Node(n))).toList();
    ttl = config.ttl();
    retry = config.retry();
    renewEvery = config.renewEvery();
  }

  /** Returns one of the lock's Lua files, as a script that answers with a number. */
  protected static DefaultRedisScript<Long> script(String name) {
    return new DefaultRedisScript<>(Service.current().script(name), Long.class);
  }

  /** Returns the service's container, which listens to channels. */
  protected static RedisMessageListenerContainer listeners() {
    return Service.current().beans.clients.listeners();
  }

  /** Returns once Redis has confirmed the subscription. */
  protected static Subscription subscribe(String channel) {
    return new Subscription(new Node(Service.current().config.lockNodes().get(0)), channel);
  }

  /** Sleeps. Lock.lock cannot throw InterruptedException, so this throws an unchecked one. */
  protected static void sleep(Duration time) {
    try {
      Coroutine.current().sleep(time.toMillis());
    } catch (InterruptedException e) {
      Coroutine.current().thread().interrupt();
      throw new IllegalStateException("interrupted while waiting", e);
    }
  }
}
