package org.redisson;

import java.util.LinkedHashMap;
import java.util.Map;
import locklab.run.Node;
import locklab.run.Pool;
import locklab.run.Service;
import locklab.run.Task;
import org.redisson.api.RLock;
import org.redisson.api.RReadWriteLock;
import org.redisson.api.RedissonClient;

/** A service's client, which remembers what its threads hold. */
public final class Redisson implements RedissonClient {
  /** One thread's hold on one lock. */
  static final class Hold {
    long depth;
    long leaseMillis;
    Task<?> watchdog;
  }

  final Node node;
  final String id = Service.current().config.uuid();
  /** By the lock's name and the thread's id. */
  final Map<String, Hold> holds = new LinkedHashMap<>();
  final Pool timers = new Pool("redisson-timer-", Integer.MAX_VALUE);

  public Redisson(Node node) {
    this.node = node;
  }

  @Override
  public RLock getLock(String name) {
    return new RedissonLock(this, name);
  }

  /** Its waiters poll like any others, so a search tries every order, and the fair one among them. */
  @Override
  public RLock getFairLock(String name) {
    return getLock(name);
  }

  @Override
  public RReadWriteLock getReadWriteLock(String name) {
    return new RReadWriteLock() {
      @Override
      public RLock readLock() {
        throw Service.current().lacks("RReadWriteLock.readLock");
      }

      @Override
      public RLock writeLock() {
        return getLock(name);
      }
    };
  }
}
