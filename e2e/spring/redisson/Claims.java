import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.Lock;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.redisson.Redisson;
import org.redisson.RedissonRedLock;
import org.redisson.api.RAtomicLong;
import org.redisson.api.RFencedLock;
import org.redisson.api.RLock;
import org.redisson.api.RReadWriteLock;
import org.redisson.api.RedissonClient;
import org.redisson.client.RedisException;
import org.redisson.config.Config;
import org.springframework.data.redis.connection.DataType;
import org.springframework.data.redis.connection.ReturnType;
import org.springframework.data.redis.core.RedisCallback;
import org.springframework.data.redis.core.StringRedisTemplate;
import real.Redis;

/**
 * What the course says of Redisson, tried on Redisson. Its arguments are the port of a Redis, and
 * for each claim that needs commands dropped, of a proxy before it. It prints a line for each claim.
 *
 * <p>The claims run side by side, each on keys of its own. They wait for what must happen, and
 * set no upper limit on time, so that a busy machine fails none.
 */
public final class Claims {
  /** In place of the 30 s lease, where a claim has to see it run out. */
  private static final long SHORT_LEASE = 3000;

  private static String port;
  private static StringRedisTemplate redis;
  private static RedissonClient usual;
  private static RedissonClient other;

  private interface Step {
    void run() throws Exception;
  }

  public static void main(String[] args) throws Exception {
    port = args[0];
    redis = Redis.connect(port, 0);
    usual = connect(port, config -> {});
    other = connect(port, config -> {});
    Map<String, Step> claims = new TreeMap<>();
    claims.put("a lock is a hash of client:thread to a count, and is that thread's alone", Claims::hashOfHolds);
    claims.put("the lease is 30 s, and is renewed every 10 s whatever the holder does", Claims::defaultLease);
    claims.put("a leaseTime is kept to the millisecond, and starts no watchdog", Claims::leaseTime);
    claims.put("the watchdog stops at the last unlock, and at a 0", Claims::watchdogStops);
    claims.put("a waiter subscribes, tries again, and sleeps until the release", () -> waking(args[1]));
    claims.put("a waiter that gets no message wakes at the TTL", Claims::wakingAtTheTtl);
    claims.put("a time-out throws, is not resent, and leaves the key to its lease", () -> failedLock(args[2]));
    claims.put("a failed renewal stops no later one, and a failed unlock stops them all", () -> failedRenewal(args[3]));
    claims.put("a fair lock has a list and a sorted set, and serves in order", Claims::queue);
    claims.put("each dead waiter keeps a free fair lock idle", Claims::deadWaiter);
    claims.put("each read hold has an expiring key, and writers get no priority", Claims::readHolds);
    claims.put("the last live reader frees the lock", Claims::deadReader);
    claims.put("a fenced lock counts its holders, and getToken reads the counter", Claims::fenced);
    claims.put("a multi-lock needs all its locks", Claims::multiLock);
    claims.put("compareAndSet misses a change that was changed back", Claims::compareAndSet);
    claims.put("RedLock is deprecated, and replicas are checked by default", Claims::settings);

    Map<String, FutureTask<Object>> running = new TreeMap<>();
    claims.forEach((name, claim) -> running.put(name, start(claim)));
    for (var claim : running.entrySet()) {
      try {
        claim.getValue().get();
        System.out.println("holds: " + claim.getKey());
      } catch (ExecutionException e) {
        System.out.println("FAILS: " + claim.getKey());
        e.getCause().printStackTrace();
      }
    }
    System.exit(0);
  }

  private static void hashOfHolds() throws Exception {
    RLock lock = usual.getLock("holds");
    Lock asJdkLock = lock;
    asJdkLock.lock();
    lock.lock();
    want(redis.opsForHash().entries("holds"), Map.of(id(usual), "2"));
    want(lock.getHoldCount(), 2);
    want(other.getLock("holds").tryLock(), false);
    start(() -> {
      want(lock.tryLock(), false);
      wantThrown(IllegalMonitorStateException.class, lock::unlock);
    }).get();
    lock.unlock();
    want(redis.hasKey("holds"), true);
    lock.unlock();
    want(redis.hasKey("holds"), false);
  }

  private static void defaultLease() throws Exception {
    // A client of its own, since one timer renews all of a client's locks.
    RLock lock = connect(port, config -> {}).getLock("lease");
    long began = System.nanoTime();
    lock.lock();
    wantBetween(left("lease"), 30_000 - since(began), 30_000);
    for (int renewals = 1; renewals <= 2; renewals++) {
      awaitRenewal("lease");
      wantBetween(since(began), renewals * 10_000, renewals * 10_000 + 9000);
    }
  }

  private static void leaseTime() throws Exception {
    RLock lock = withShortLease(port).getLock("lease-time");
    long began = System.nanoTime();
    lock.lock(2900, MILLISECONDS);
    wantBetween(left("lease-time"), 2900 - since(began), 2900);
    await(() -> !redis.hasKey("lease-time"));
    wantThrown(IllegalMonitorStateException.class, lock::unlock);
  }

  private static void watchdogStops() throws Exception {
    RedissonClient client = withShortLease(port);
    RLock lock = client.getLock("stops");
    lock.lock();
    lock.lock();
    lock.unlock();
    awaitRenewal("stops");
    lock.unlock();
    wantNoWatchdog("stops", client);

    lock.lock();
    redis.delete("stops");
    Thread.sleep(2 * SHORT_LEASE);
    wantNoWatchdog("stops", client);
  }

  /** Puts the thread's field back, which a watchdog that is still running would keep for ever. */
  private static void wantNoWatchdog(String key, RedissonClient client) throws Exception {
    redis.opsForHash().put(key, id(client), "1");
    redis.expire(key, Duration.ofMillis(SHORT_LEASE));
    await(() -> !redis.hasKey(key));
  }

  /** The test reads the waiter's commands from the proxy. */
  private static void waking(String proxy) throws Exception {
    RLock lock = usual.getLock("waking");
    lock.lock(1000, SECONDS);
    RLock theirs = connect(proxy, config -> {}).getLock("waking");
    FutureTask<Object> waiter = start(theirs::lock);
    awaitSubscriber("redisson_lock__channel:{waking}");
    Thread.sleep(3000);
    lock.unlock();
    waiter.get(60, SECONDS);
  }

  private static void wakingAtTheTtl() throws Exception {
    usual.getLock("silent").lock(8, SECONDS);
    long began = System.nanoTime();
    long left = left("silent");
    FutureTask<Object> waiter = start(other.getLock("silent")::lock);
    awaitSubscriber("redisson_lock__channel:{silent}");
    Thread.sleep(2000); // for its second try
    redis.delete("silent");
    waiter.get(60, SECONDS);
    wantBetween(since(began), left - 100, Long.MAX_VALUE);
  }

  private static void failedLock(String proxy) throws Exception {
    RedissonClient client = connect(proxy, config -> {});
    dropNext(proxy, "drop-reply");
    wantThrown(RedisException.class, client.getLock("timed-out")::lock);
    want(redis.opsForHash().entries("timed-out"), Map.of(id(client), "1"));
    await(() -> !redis.hasKey("timed-out"));
  }

  private static void failedRenewal(String proxy) throws Exception {
    RLock lock = connect(proxy, config -> {
      config.setLockWatchdogTimeout(3 * SHORT_LEASE);
      config.useSingleServer().setTimeout(1000).setRetryAttempts(0);
    }).getLock("renewal");
    lock.lock();
    awaitRenewal("renewal");
    dropNext(proxy, "drop-command");
    awaitRenewal("renewal");
    dropNext(proxy, "drop-command");
    wantThrown(RedisException.class, lock::unlock);
    want(redis.hasKey("renewal"), true);
    await(() -> !redis.hasKey("renewal"));
  }

  private static void queue() throws Exception {
    String queue = "redisson_lock_queue:{fair}";
    String deadlines = "redisson_lock_timeout:{fair}";
    RLock lock = usual.getFairLock("fair");
    lock.lock(100, SECONDS);
    List<Integer> served = new CopyOnWriteArrayList<>();
    List<FutureTask<Object>> waiters = new ArrayList<>();
    for (int place : List.of(1, 2, 3)) {
      RLock theirs = other.getFairLock("fair");
      waiters.add(start(() -> {
        theirs.lock();
        served.add(place);
        theirs.unlock();
      }));
      await(() -> redis.opsForList().size(queue) == place);
    }
    want(List.of(redis.type("fair"), redis.type(queue), redis.type(deadlines)), List.of(DataType.HASH, DataType.LIST, DataType.ZSET));
    List<String> ids = redis.opsForList().range(queue, 0, -1);
    double lockEnds = System.currentTimeMillis() + left("fair");
    for (int i = 0; i < ids.size(); i++) {
      want(Math.round((redis.opsForZSet().score(deadlines, ids.get(i)) - lockEnds) / 60_000), 5L * (i + 1));
      awaitSubscriber("redisson_lock__channel:{fair}:" + ids.get(i)); // so a release can wake just one
    }
    lock.unlock();
    for (FutureTask<Object> waiter : waiters) {
      waiter.get(60, SECONDS);
    }
    want(served, List.of(1, 2, 3));
  }

  private static void deadWaiter() throws Exception {
    Consumer<Config> patience = config -> config.setFairLockWaitTimeout(4000);
    RLock lock = connect(port, patience).getFairLock("blocked");
    RedissonClient doomed = connect(port, patience);
    lock.lock(8, SECONDS);
    long began = System.nanoTime();
    long left = left("blocked");
    doomed.getFairLock("blocked").lockAsync(1L);
    doomed.getFairLock("blocked").lockAsync(2L);
    await(() -> redis.opsForList().size("redisson_lock_queue:{blocked}") == 2);
    doomed.shutdown(0, 0, SECONDS);
    await(() -> !redis.hasKey("blocked"));
    await(lock::tryLock);
    wantBetween(since(began), left + 2 * 4000 - 500, Long.MAX_VALUE);
  }

  private static void readHolds() throws Exception {
    RReadWriteLock ours = usual.getReadWriteLock("shared");
    RReadWriteLock theirs = other.getReadWriteLock("shared");
    ours.readLock().lock();
    want(ours.writeLock().tryLock(100, MILLISECONDS), false);
    FutureTask<Object> writer = start(theirs.writeLock()::lock);
    awaitSubscriber("redisson_rwlock:{shared}");
    want(theirs.readLock().tryLock(), true);
    want(redis.opsForHash().entries("shared"), Map.of("mode", "read", id(usual), "1", id(other), "1"));
    wantBetween(left("{shared}:" + id(usual) + ":rwlock_timeout:1"), 1, 30_000);
    wantBetween(left("{shared}:" + id(other) + ":rwlock_timeout:1"), 1, 30_000);
    ours.readLock().unlock();
    want(writer.isDone(), false);
    theirs.readLock().unlock();
    writer.get(60, SECONDS);
    want(ours.readLock().tryLock(), false);
  }

  private static void deadReader() throws Exception {
    RedissonClient doomed = withShortLease(port);
    RLock live = withShortLease(port).getReadWriteLock("ghost").readLock();
    String lease = "{ghost}:" + id(doomed) + ":rwlock_timeout:1";
    live.lock();
    doomed.getReadWriteLock("ghost").readLock().lock();
    awaitRenewal(lease);
    doomed.shutdown(0, 0, SECONDS);
    await(() -> !redis.hasKey(lease));
    want(redis.opsForHash().size("ghost"), 3L);
    live.unlock();
    want(redis.hasKey("ghost"), false);
  }

  private static void fenced() {
    RFencedLock ours = usual.getFencedLock("fenced");
    want(ours.lockAndGetToken(), 1L);
    redis.delete("fenced");
    want(other.getFencedLock("fenced").lockAndGetToken(), 2L);
    want(ours.getToken(), 2L);
  }

  private static void multiLock() {
    RLock both = usual.getMultiLock(usual.getLock("first"), usual.getLock("second"));
    other.getLock("second").lock();
    want(both.tryLock(), false);
    want(redis.hasKey("first"), false);
    other.getLock("second").unlock();
    want(both.tryLock(), true);
  }

  private static void compareAndSet() {
    RAtomicLong stock = usual.getAtomicLong("count");
    stock.set(10);
    other.getAtomicLong("count").decrementAndGet();
    want(stock.compareAndSet(10, 9), false);
    other.getAtomicLong("count").incrementAndGet();
    want(stock.compareAndSet(10, 9), true);
  }

  @SuppressWarnings("deprecation") // which is the claim
  private static void settings() throws Exception {
    want(RedissonClient.class.getMethod("getRedLock", RLock[].class).isAnnotationPresent(Deprecated.class)
        || RedissonRedLock.class.isAnnotationPresent(Deprecated.class), true);
    want(new Config().isCheckLockSyncedSlaves(), true);
  }

  private static RedissonClient connect(String port, Consumer<Config> change) {
    Config config = new Config();
    config.setThreads(2).setNettyThreads(2).useSingleServer().setAddress("redis://127.0.0.1:" + port)
        .setConnectionMinimumIdleSize(1).setPingConnectionInterval(0).setTimeout(10_000);
    config.setUseScriptCache(port.equals(Claims.port)); // a proxy knows a script only by its text
    change.accept(config);
    return Redisson.create(config);
  }

  private static RedissonClient withShortLease(String port) {
    return connect(port, config -> config.setLockWatchdogTimeout(SHORT_LEASE));
  }

  /** Has the proxy drop the next script, or its reply. */
  private static void dropNext(String proxy, String what) {
    Redis.connect(proxy, 0).convertAndSend(what, "EVAL");
  }

  private static String id(RedissonClient client) {
    return client.getId() + ":" + Thread.currentThread().getId();
  }

  private static long left(String key) {
    return redis.getExpire(key, MILLISECONDS);
  }

  private static long since(long nanos) {
    return (System.nanoTime() - nanos) / 1_000_000 + 1;
  }

  private static FutureTask<Object> start(Step step) {
    FutureTask<Object> task = new FutureTask<>((Callable<Object>) () -> {
      step.run();
      return null;
    });
    new Thread(task).start();
    return task;
  }

  private static void await(BooleanSupplier condition) throws InterruptedException {
    for (long began = System.nanoTime(); !condition.getAsBoolean(); Thread.sleep(50)) {
      wantBetween(since(began), 0, 60_000);
    }
  }

  private static void awaitRenewal(String key) throws InterruptedException {
    long[] last = {left(key)};
    await(() -> {
      long before = last[0];
      last[0] = left(key);
      wantBetween(last[0], 0, Long.MAX_VALUE);
      return last[0] > before;
    });
  }

  private static void awaitSubscriber(String channel) throws InterruptedException {
    byte[] script = "return redis.call('PUBSUB', 'NUMSUB', ARGV[1])[2]".getBytes();
    await(() -> redis.execute((RedisCallback<Long>) connection -> connection.scriptingCommands()
        .eval(script, ReturnType.INTEGER, 0, channel.getBytes())) > 0);
  }

  private static void want(Object got, Object wanted) {
    if (!Objects.equals(got, wanted)) {
      throw new AssertionError("got " + got + ", want " + wanted);
    }
  }

  private static void wantBetween(long got, long least, long most) {
    if (got < least || got > most) {
      throw new AssertionError("got " + got + ", want from " + least + " to " + most);
    }
  }

  private static void wantThrown(Class<? extends Exception> type, Step step) throws Exception {
    try {
      step.run();
    } catch (Exception e) {
      if (type.isInstance(e)) {
        return;
      }
      throw e;
    }
    throw new AssertionError("it threw no " + type.getSimpleName());
  }
}
