package real;

import cases.Cases;
import cases.Utilities;
import org.redisson.Redisson;
import org.redisson.config.Config;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.data.redis.core.StringRedisTemplate;

/** Runs groups of cases on the real libraries. Its arguments are Redis's port, and their classes. */
public final class RunCases {
  private RunCases() {}

  public static void main(String[] args) throws ReflectiveOperationException {
    StringRedisTemplate redis = Redis.connect(args[0], 0);
    Cases.port = Integer.parseInt(args[0]);
    Config config = new Config();
    config.useSingleServer().setAddress("redis://127.0.0.1:" + args[0]).setConnectionMinimumIdleSize(1);
    Cases.redisson = Redisson.create(config);
    GenericApplicationContext context = new GenericApplicationContext();
    context.registerBean(Utilities.Hooked.class);
    context.registerBean("stringRedisTemplate", StringRedisTemplate.class, () -> redis);
    context.refresh();
    Cases.context = context;
    for (int i = 1; i < args.length; i++) {
      ((Cases) Class.forName("cases." + args[i]).getConstructor(StringRedisTemplate.class).newInstance(redis)).run();
    }
    System.exit(0); // Lettuce's threads, and the cases' own, would keep the JVM alive
  }
}
