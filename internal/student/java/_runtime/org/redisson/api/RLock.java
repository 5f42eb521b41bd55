package org.redisson.api;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;

/** A reentrant lock. A watchdog renews it, unless it is given a leaseTime. */
public interface RLock extends Lock {
  String getName();

  void lock(long leaseTime, TimeUnit unit);

  void lockInterruptibly(long leaseTime, TimeUnit unit) throws InterruptedException;

  boolean tryLock(long waitTime, long leaseTime, TimeUnit unit) throws InterruptedException;

  boolean isLocked();

  boolean isHeldByCurrentThread();

  int getHoldCount();

  boolean forceUnlock();

  long remainTimeToLive();
}
