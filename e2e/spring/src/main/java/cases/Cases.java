package cases;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.redisson.api.RedissonClient;
import org.springframework.context.ApplicationContext;
import org.springframework.data.redis.core.StringRedisTemplate;

/**
 * Small programs that run both on the stand-ins and on the real libraries. Each publishes its name
 * and its outcome, so the commands that reach Redis are all that there is to compare.
 */
public abstract class Cases {
  /** The keys that a case may use. They are deleted before each. */
  static final String KEY = "k";
  static final String OTHER = "other";

  // Whoever runs the cases sets these first. The stand-ins never look at the port.
  public static int port;
  public static RedissonClient redisson;
  public static ApplicationContext context;

  final StringRedisTemplate redis;

  Cases(StringRedisTemplate redis) {
    this.redis = redis;
  }

  /** The stand-ins are given a group at a time, as a student's source has a limit on its size. */
  public abstract void run();

  interface Steps {
    void run() throws Exception;
  }

  void check(String name, Callable<Object> body) {
    redis.delete(List.of(KEY, OTHER));
    redis.convertAndSend("case", name);
    String outcome = outcome(body);
    boolean interrupted = Thread.interrupted();
    redis.convertAndSend("outcome", outcome + (interrupted ? ", and is interrupted" : ""));
  }

  void checkSteps(String name, Steps body) {
    check(name, () -> attempt(body));
  }

  static String attempt(Steps steps) {
    return outcome(() -> {
      steps.run();
      return "done";
    });
  }

  static String outcome(Callable<Object> body) {
    try {
      return show(body.call());
    } catch (Exception e) {
      return "throws " + e.getClass().getSimpleName();
    }
  }

  /** Gathers several results, in order. */
  static List<Object> all(Object... results) {
    return Arrays.asList(results);
  }

  /** The next command of that name never reaches Redis. */
  void dropCommand(String name) {
    redis.convertAndSend("drop-command", name);
  }

  /** Redis runs the next command of that name, and its reply does not come in time. */
  void dropReply(String name) {
    redis.convertAndSend("drop-reply", name);
  }

  private static String show(Object value) {
    if (value instanceof Map<?, ?> map) {
      return show(map.keySet()) + " to " + show(map.values());
    }
    if (value instanceof Collection<?> items) {
      List<String> shown = new ArrayList<>();
      for (Object item : items) {
        shown.add(show(item));
      }
      return shown.toString();
    }
    if (value instanceof byte[] bytes) {
      return "bytes " + Arrays.toString(bytes);
    }
    if (value instanceof Exception e) {
      return "an exception, " + e.getClass().getSimpleName();
    }
    return value instanceof Number ? value.getClass().getSimpleName() + " " + value : String.valueOf(value);
  }
}
