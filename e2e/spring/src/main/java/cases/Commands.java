package cases;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.time.Duration;
import java.util.List;
import org.springframework.data.redis.core.BoundValueOperations;
import org.springframework.data.redis.core.HashOperations;
import org.springframework.data.redis.core.ListOperations;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.ValueOperations;
import org.springframework.data.redis.core.ZSetOperations;

/** What each method of a template sends and returns. */
public class Commands extends Cases {
  private static final Duration WHOLE = Duration.ofSeconds(30);
  private static final Duration PART = Duration.ofMillis(30_500);

  public Commands(StringRedisTemplate redis) {
    super(redis);
  }

  @Override
  public void run() {
    strings(redis.opsForValue());
    keys(redis.opsForValue());
    oneString(redis.boundValueOps(KEY));
    hashes(redis.opsForHash());
    lists(redis.opsForList());
    sortedSets(redis.opsForZSet());
  }

  private void strings(ValueOperations<String, String> ops) {
    check("get and set", () -> all(ops.get(KEY), attempt(() -> ops.set(KEY, "汉字")), ops.get(KEY)));
    checkSteps("set for seconds", () -> ops.set(KEY, "v", 30, SECONDS));
    checkSteps("set for minutes", () -> ops.set(KEY, "v", 1, MINUTES));
    checkSteps("set for milliseconds", () -> ops.set(KEY, "v", 30_000, MILLISECONDS));
    checkSteps("set for microseconds", () -> ops.set(KEY, "v", 30_500_000, MICROSECONDS));
    checkSteps("set for a whole Duration", () -> ops.set(KEY, "v", WHOLE));
    checkSteps("set for a Duration with a part", () -> ops.set(KEY, "v", PART));
    checkSteps("set for no time", () -> ops.set(KEY, "v", 0, SECONDS));
    checkSteps("set for -1", () -> ops.set(KEY, "v", -1, SECONDS));
    check("setIfAbsent", () -> all(ops.setIfAbsent(KEY, "v"), ops.setIfAbsent(KEY, "w")));
    check("setIfAbsent for seconds", () -> all(ops.setIfAbsent(KEY, "v", 30, SECONDS), ops.setIfAbsent(KEY, "w", 1, MINUTES)));
    check("setIfAbsent for milliseconds", () -> ops.setIfAbsent(KEY, "v", 30_000, MILLISECONDS));
    check("setIfAbsent for microseconds", () -> ops.setIfAbsent(KEY, "v", 30_500_000, MICROSECONDS));
    check("setIfAbsent for a Duration", () -> all(ops.setIfAbsent(KEY, "v", WHOLE), ops.setIfAbsent(KEY, "v", PART)));
    check("setIfAbsent for no time", () -> ops.setIfAbsent(KEY, "v", 0, SECONDS));
    check("setIfAbsent for a Duration of 0", () -> ops.setIfAbsent(KEY, "v", Duration.ZERO));
    checkSteps("set for a Duration of 0", () -> ops.set(KEY, "v", Duration.ZERO));
    check("setIfAbsent for a Duration below 0", () -> ops.setIfAbsent(KEY, "v", Duration.ofSeconds(-5)));
    check("setIfAbsent for less than a millisecond", () -> ops.setIfAbsent(KEY, "v", Duration.ofNanos(30)));
    check("setIfAbsent for -1", () -> ops.setIfAbsent(KEY, "v", -1, SECONDS));
    check("setIfPresent", () -> all(ops.setIfPresent(KEY, "v"), ops.increment(KEY), ops.setIfPresent(KEY, "v")));
    check("setIfPresent for a time", () -> all(
        ops.setIfPresent(KEY, "v", 30, SECONDS), ops.increment(KEY), ops.setIfPresent(KEY, "v", WHOLE), ops.setIfPresent(KEY, "v", PART)));
    check("getAndSet", () -> all(ops.getAndSet(KEY, "v"), ops.getAndSet(KEY, "w")));
    check("getAndDelete", () -> all(ops.getAndDelete(KEY), ops.increment(KEY), ops.getAndDelete(KEY)));
    check("getAndExpire", () -> all(ops.getAndExpire(KEY, 30, SECONDS), ops.increment(KEY), ops.getAndExpire(KEY, 30, SECONDS),
        ops.getAndExpire(KEY, 30_000, MILLISECONDS), ops.getAndExpire(KEY, WHOLE), ops.getAndExpire(KEY, PART)));
    check("getAndPersist", () -> all(ops.setIfAbsent(KEY, "v", WHOLE), ops.getAndPersist(KEY), ops.getOperations().getExpire(KEY)));
    check("counters", () -> all(ops.increment(KEY), ops.increment(KEY, 5), ops.decrement(KEY), ops.decrement(KEY, 2)));
    check("a counter that is text", () -> all(ops.getAndSet(KEY, "v"), ops.increment(KEY)));
    check("a null key", () -> ops.get(null));
    check("a null value", () -> ops.setIfAbsent(KEY, null, 30, SECONDS));
  }

  private void keys(ValueOperations<String, String> ops) {
    check("delete", () -> all(redis.delete(KEY), ops.increment(KEY), redis.delete(KEY)));
    check("delete several", () -> all(redis.delete(List.of()), ops.increment(KEY), redis.delete(List.of(KEY, OTHER))));
    check("unlink", () -> all(redis.unlink(KEY), ops.increment(KEY), redis.unlink(KEY)));
    check("hasKey", () -> all(redis.hasKey(KEY), ops.increment(KEY), redis.hasKey(KEY)));
    check("expire", () -> all(redis.expire(KEY, 30, SECONDS), ops.increment(KEY), redis.expire(KEY, 30_500, MILLISECONDS)));
    check("expire for a Duration", () -> all(ops.increment(KEY), redis.expire(KEY, WHOLE), redis.expire(KEY, PART)));
    check("expire at once", () -> all(ops.increment(KEY), redis.expire(KEY, 0, SECONDS), redis.hasKey(KEY)));
    check("expire for -1", () -> all(ops.increment(KEY), redis.expire(KEY, -1, SECONDS), redis.hasKey(KEY)));
    check("expire for a Duration of 0", () -> all(ops.increment(KEY), redis.expire(KEY, Duration.ZERO), redis.hasKey(KEY)));
    check("persist", () -> all(ops.setIfAbsent(KEY, "v", WHOLE), redis.persist(KEY), redis.persist(KEY)));
    check("getExpire with none", () -> all(
        redis.getExpire(KEY), redis.getExpire(KEY, MINUTES), ops.increment(KEY), redis.getExpire(KEY), redis.getExpire(KEY, MINUTES)));
    check("getExpire", () -> all(ops.setIfAbsent(KEY, "v", 170, SECONDS), redis.getExpire(KEY) / 60, redis.getExpire(KEY, MINUTES)));
    check("convertAndSend", () -> redis.convertAndSend("news", "汉字"));
  }

  private void oneString(BoundValueOperations<String, String> ops) {
    check("a bound key", () -> all(ops.getKey(), ops.get(), ops.setIfAbsent("v"), ops.setIfAbsent("w", 30, SECONDS), ops.setIfAbsent("w", WHOLE),
        ops.getAndSet("1"), ops.increment(2), ops.getExpire(), ops.expire(30, SECONDS),
        attempt(() -> ops.set("v")), attempt(() -> ops.set("v", 30, SECONDS))));
  }

  private void hashes(HashOperations<String, String, String> ops) {
    check("put and get", () -> all(ops.get(KEY, "f"), attempt(() -> ops.put(KEY, "f", "v")), ops.get(KEY, "f")));
    check("putIfAbsent", () -> all(ops.putIfAbsent(KEY, "f", "v"), ops.putIfAbsent(KEY, "f", "w")));
    check("a hash's counter", () -> all(ops.hasKey(KEY, "f"), ops.increment(KEY, "f", -1), ops.hasKey(KEY, "f"), ops.size(KEY)));
    check("delete fields", () -> all(ops.increment(KEY, "f", 1), ops.delete(KEY, "f", "g")));
    check("a whole hash", () -> all(ops.entries(KEY), ops.increment(KEY, "f", 1), ops.entries(KEY), ops.keys(KEY)));
    check("a field that is no String", () -> ops.hasKey(KEY, 31L));
    check("the wrong type", () -> all(redis.opsForValue().increment(KEY), ops.get(KEY, "f")));
  }

  private void lists(ListOperations<String, String> ops) {
    check("push and pop", () -> all(
        ops.leftPop(KEY), ops.leftPush(KEY, "a"), ops.rightPush(KEY, "b"), ops.leftPop(KEY), ops.rightPop(KEY)));
    check("read a list", () -> all(
        ops.range(KEY, 0, -1), ops.rightPush(KEY, "a"), ops.rightPush(KEY, "b"), ops.size(KEY),
        ops.index(KEY, 0), ops.index(KEY, 5), ops.range(KEY, 0, -1), ops.indexOf(KEY, "b"), ops.indexOf(KEY, "c")));
    check("remove from a list", () -> all(ops.rightPush(KEY, "a"), ops.remove(KEY, 0, "a")));
  }

  private void sortedSets(ZSetOperations<String, String> ops) {
    check("add", () -> all(ops.add(KEY, "a", 1), ops.add(KEY, "a", 2.5), ops.add(KEY, "b", 1_893_456_000_123L), ops.score(KEY, "b")));
    check("addIfAbsent", () -> all(ops.addIfAbsent(KEY, "a", 1), ops.addIfAbsent(KEY, "a", 2), ops.incrementScore(KEY, "a", 2)));
    check("read a sorted set", () -> all(
        ops.score(KEY, "a"), ops.rank(KEY, "a"), ops.add(KEY, "a", 2), ops.add(KEY, "b", 1), ops.rank(KEY, "a"),
        ops.size(KEY), ops.zCard(KEY), ops.range(KEY, 0, -1)));
    check("by score", () -> all(
        ops.add(KEY, "a", 2), ops.count(KEY, 0, 5), ops.rangeByScore(KEY, 0, Double.POSITIVE_INFINITY),
        ops.removeRangeByScore(KEY, Double.NEGATIVE_INFINITY, 1_893_456_000_123L)));
    check("remove from a sorted set", () -> all(ops.add(KEY, "a", 2), ops.remove(KEY, "a", "b")));
  }
}
