package org.redisson.api;

/** Hands out locks. */
public interface RedissonClient {
  RLock getLock(String name);
}
