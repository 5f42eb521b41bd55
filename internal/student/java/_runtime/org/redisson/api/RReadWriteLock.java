package org.redisson.api;

/** A lock with two sides. A run can take only the write side, which with no readers is a plain RLock. */
public interface RReadWriteLock {
  RLock readLock();

  RLock writeLock();
}
