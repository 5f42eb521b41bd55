package org.redisson.api;

/** Hands out locks. */
public interface RedissonClient {
  RLock getLock(String name);

  RLock getFairLock(String name);

  RReadWriteLock getReadWriteLock(String name);
}
