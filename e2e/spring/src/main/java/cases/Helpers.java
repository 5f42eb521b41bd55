package cases;

import cn.hutool.core.thread.ThreadUtil;
import cn.hutool.core.util.BooleanUtil;
import cn.hutool.core.util.IdUtil;
import cn.hutool.core.util.RandomUtil;
import java.security.SecureRandom;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.Date;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.RandomStringUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.util.StringUtils;

/** Clocks, chance, logging and small utilities. Of what differs from run to run, a case keeps the shape. */
public class Helpers extends Cases {
  private enum Colour { RED }

  public Helpers(StringRedisTemplate redis) {
    super(redis);
  }

  private static String shape(Object id) {
    return id.toString().replaceAll("[0-9a-f]", "x");
  }

  private static boolean within(double n, double from, double to) {
    return from <= n && n < to;
  }

  @Override
  @SuppressWarnings("deprecation")
  public void run() {
    check("UUIDs", () -> all(
        shape(UUID.randomUUID()), UUID.randomUUID().equals(UUID.randomUUID()),
        shape(IdUtil.randomUUID()), shape(IdUtil.fastUUID()), shape(IdUtil.simpleUUID()), shape(IdUtil.fastSimpleUUID()),
        shape(cn.hutool.core.lang.UUID.randomUUID().toString()), shape(cn.hutool.core.lang.UUID.fastUUID().toString(true))));
    check("a seeded Random's sequence", () -> {
      Random random = new Random(42);
      return all(random.nextLong(), random.nextLong(), random.nextInt());
    });
    check("a seeded Random's first number in a range", () -> all(
        new Random(42).nextInt(1000), new Random(42).nextInt(5, 1000), new Random(42).nextLong(1000), new Random(42).nextLong(5, 1000),
        new Random(42).nextDouble(), new Random(42).nextBoolean()));
    check("random ranges", () -> all(
        within(new Random().nextInt(3), 0, 3), within(ThreadLocalRandom.current().nextLong(5, 6), 5, 6), within(Math.random(), 0, 1)));
    check("random ids", () -> {
      byte[] bytes = new byte[16];
      new SecureRandom().nextBytes(bytes);
      double one = Math.random();
      long wide = new Random().nextLong(Long.MIN_VALUE, Long.MAX_VALUE);
      return all(Arrays.equals(bytes, new byte[16]), one == Math.random(), wide == new Random().nextLong(Long.MIN_VALUE, Long.MAX_VALUE),
          within(RandomUtil.randomInt(3), 0, 3), within(RandomUtil.randomInt(5, 1_000_000), 5, 1_000_000),
          RandomUtil.randomString(20).matches("\\w{20}"), RandomUtil.randomNumbers(6).matches("\\d{6}"),
          RandomStringUtils.randomAlphanumeric(20).matches("\\w{20}"), RandomStringUtils.randomNumeric(6).matches("\\d{6}"));
    });
    check("Hutool's sleep", () -> {
      Object slept = all(ThreadUtil.sleep(1), ThreadUtil.sleep(1, TimeUnit.MILLISECONDS));
      Thread.currentThread().interrupt();
      return all(slept, ThreadUtil.sleep(1));
    });
    check("an empty range", () -> new Random().nextInt(0));
    check("the clocks", () -> {
      long millis = System.currentTimeMillis();
      long nanos = System.nanoTime();
      Instant instant = Instant.now();
      Date date = new Date();
      TimeUnit.MILLISECONDS.sleep(30);
      return all(System.currentTimeMillis() - millis >= 20, System.nanoTime() - nanos >= 20_000_000, Instant.now().isAfter(instant),
          new Date().after(date), new Date().before(date), new Date(5).getTime(), new Date(5).toInstant(), date.toString().isEmpty(),
          LocalDateTime.now().toString().contains("T"));
    });
    check("valueOf", () -> all(Colour.valueOf("RED") == Colour.RED, outcome(() -> Colour.valueOf("BLUE"))));
    check("tests of a value", () -> all(
        BooleanUtil.isTrue(null), BooleanUtil.isTrue(true), BooleanUtil.isFalse(null), BooleanUtil.isFalse(false),
        StringUtils.isEmpty(null), StringUtils.isEmpty(""), StringUtils.hasLength(" "), StringUtils.hasText(" "), StringUtils.hasText("a")));
    check("logging", () -> {
      Logger log = LoggerFactory.getLogger(Helpers.class);
      log.trace("quiet");
      log.debug("quiet {}", 1);
      log.info("{} and {}", 1, "two");
      log.warn("{} and {}", "one");
      log.warn("only {}", 1, 2);
      LoggerFactory.getLogger("cases").error("plain");
      return all(log.isDebugEnabled(), log.isInfoEnabled(), log.isWarnEnabled(), log.isErrorEnabled());
    });
  }
}
