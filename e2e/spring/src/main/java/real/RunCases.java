package real;

import cases.Cases;
import org.springframework.data.redis.core.StringRedisTemplate;

/** Runs groups of cases on the real libraries. Its arguments are Redis's port, and their classes. */
public final class RunCases {
  private RunCases() {}

  public static void main(String[] args) throws ReflectiveOperationException {
    StringRedisTemplate redis = Redis.connect(args[0], 0);
    for (int i = 1; i < args.length; i++) {
      ((Cases) Class.forName("cases." + args[i]).getConstructor(StringRedisTemplate.class).newInstance(redis)).run();
    }
    System.exit(0); // Lettuce's threads, and the cases' own, would keep the JVM alive
  }
}
