package org.redisson;

import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import locklab.jdk.Methods;
import locklab.jdk.Thread;
import locklab.run.Bytes;
import locklab.run.Coroutine;
import locklab.run.Node;
import locklab.run.Service;
import locklab.run.Wait;
import locklab.spring.Commands;
import org.redisson.api.RLock;
import org.redisson.client.RedisException;
import org.redisson.client.RedisResponseTimeoutException;

/**
 * Keeps the hash that Redisson does, with scripts of our own. Redisson makes sure that none of its
 * own takes effect twice. These are told the depth, which has the same result. A waiter polls.
 */
final class RedissonLock implements RLock {
  private static final long WATCHDOG_LEASE_MILLIS = 30_000;
  private static final long NO_LEASE = -1;
  /** How often a timed wait asks, within its time or a lease. Each try is a state of its own in a search. */
  private static final int TRIES = 5;

  private static final String TAKE = """
      local depth = 1
      if redis.call('EXISTS', KEYS[1]) == 1 then
        if redis.call('HEXISTS', KEYS[1], ARGV[1]) == 0 then return 0 end
        depth = ARGV[3] + 1
      end
      redis.call('HSET', KEYS[1], ARGV[1], depth)
      redis.call('PEXPIRE', KEYS[1], ARGV[2])
      return depth""";
  private static final String RENEW = """
      if redis.call('HEXISTS', KEYS[1], ARGV[1]) == 0 then return 0 end
      return redis.call('PEXPIRE', KEYS[1], ARGV[2])""";
  private static final String RELEASE = """
      if redis.call('HEXISTS', KEYS[1], ARGV[1]) == 0 then return 0 end
      if ARGV[3] == '0' then return redis.call('DEL', KEYS[1]) end
      redis.call('HSET', KEYS[1], ARGV[1], ARGV[3])
      return redis.call('PEXPIRE', KEYS[1], ARGV[2])""";

  private final Redisson client;
  private final String name;

  RedissonLock(Redisson client, String name) {
    this.client = client;
    this.name = name;
  }

  private Object send(String command, Object... rest) {
    return check(client.node.ask(Commands.command(command, Bytes.ofText(name), rest)));
  }

  private long run(String script, Object... arguments) {
    return (Long) check(client.node.ask(Commands.command("EVAL", script, 1, Bytes.ofText(name), arguments)));
  }

  private static Object check(Object reply) {
    if (reply instanceof Node.Silence) {
      throw new RedisResponseTimeoutException("Redis server response timeout");
    }
    if (reply instanceof Node.Refusal refusal) {
      throw new RedisException(refusal.getMessage());
    }
    return reply;
  }

  private String owner() {
    return client.id + ":" + Thread.currentThread().getId();
  }

  private String holdName() {
    return name + " " + owner();
  }

  private static long leaseMillis(long leaseTime, TimeUnit unit) {
    return leaseTime > 0 ? unit.toMillis(leaseTime) : WATCHDOG_LEASE_MILLIS;
  }

  private boolean tryOnce(long leaseTime, TimeUnit unit) {
    Redisson.Hold hold = client.holds.getOrDefault(holdName(), new Redisson.Hold());
    long millis = leaseMillis(leaseTime, unit);
    long depth = run(TAKE, owner(), millis, hold.depth);
    if (depth == 0) {
      return false;
    }
    hold.depth = depth;
    hold.leaseMillis = millis;
    client.holds.put(holdName(), hold);
    if (leaseTime <= 0 && hold.watchdog == null) {
      String owner = owner();
      hold.watchdog = client.timers.add(() -> renew(hold, owner), WATCHDOG_LEASE_MILLIS / 3, WATCHDOG_LEASE_MILLIS / 3);
    }
    return true;
  }

  private Void renew(Redisson.Hold hold, String owner) {
    try {
      if (run(RENEW, owner, WATCHDOG_LEASE_MILLIS) == 0) {
        stopRenewing(hold);
      }
    } catch (RedisException e) {
      // It tries again at its next turn.
    }
    return null;
  }

  private static void stopRenewing(Redisson.Hold hold) {
    if (hold.watchdog != null) {
      hold.watchdog.cancel(false);
      hold.watchdog = null;
    }
  }

  private static void pause() throws InterruptedException {
    Thread.sleep(Service.current().config.retry().toMillis());
  }

  @Override
  public boolean tryLock() {
    return tryOnce(NO_LEASE, null);
  }

  @Override
  public boolean tryLock(long waitTime, TimeUnit unit) throws InterruptedException {
    return tryLock(waitTime, NO_LEASE, unit);
  }

  @Override
  public boolean tryLock(long waitTime, long leaseTime, TimeUnit unit) throws InterruptedException {
    if (waitTime <= 0) {
      return tryOnce(leaseTime, unit);
    }
    long patience = Wait.millis(waitTime, unit);
    long start = Methods.currentTimeMillis();
    List<Object> notes = Coroutine.current().notes;
    notes.add(start);
    try {
      while (!tryOnce(leaseTime, unit)) {
        if (Methods.currentTimeMillis() - start >= patience) {
          return false;
        }
        Thread.sleep(Math.max(Math.min(patience, leaseMillis(leaseTime, unit)) / TRIES, 1));
      }
      return true;
    } finally {
      notes.remove(notes.size() - 1);
    }
  }

  @Override
  public void lockInterruptibly() throws InterruptedException {
    lockInterruptibly(NO_LEASE, null);
  }

  @Override
  public void lockInterruptibly(long leaseTime, TimeUnit unit) throws InterruptedException {
    while (!tryOnce(leaseTime, unit)) {
      pause();
    }
  }

  @Override
  public void lock() {
    lock(NO_LEASE, null);
  }

  @Override
  public void lock(long leaseTime, TimeUnit unit) {
    while (!tryOnce(leaseTime, unit)) {
      try {
        pause();
      } catch (InterruptedException e) {
        // It waits on.
      }
    }
  }

  @Override
  public void unlock() {
    Redisson.Hold hold = client.holds.getOrDefault(holdName(), new Redisson.Hold());
    boolean released = false;
    try {
      hold.depth = Math.max(hold.depth - 1, 0);
      released = run(RELEASE, owner(), hold.leaseMillis, hold.depth) == 1;
    } finally {
      if (!released || hold.depth == 0) {
        stopRenewing(hold);
        client.holds.remove(holdName());
      }
    }
    if (!released) {
      throw new IllegalMonitorStateException("attempt to unlock lock, not locked by current thread");
    }
  }

  @Override
  public boolean forceUnlock() {
    return send("DEL").equals(1L);
  }

  @Override
  public boolean isLocked() {
    return send("EXISTS").equals(1L);
  }

  @Override
  public boolean isHeldByCurrentThread() {
    return send("HEXISTS", owner()).equals(1L);
  }

  @Override
  public int getHoldCount() {
    return send("HGET", owner()) instanceof String depth ? Integer.parseInt(depth) : 0;
  }

  @Override
  public long remainTimeToLive() {
    return (Long) send("PTTL");
  }

  @Override
  public String getName() {
    return name;
  }

  @Override
  public Condition newCondition() {
    throw new UnsupportedOperationException();
  }
}
