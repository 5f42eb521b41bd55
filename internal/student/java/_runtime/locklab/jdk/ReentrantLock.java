package locklab.jdk;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import locklab.run.Coroutine;
import locklab.run.Wait;

/** Stands in for java.util.concurrent.locks.ReentrantLock. */
public class ReentrantLock implements Lock {
  private final Turns turns;
  private Thread owner;
  private int holds;

  public ReentrantLock() {
    this(false);
  }

  public ReentrantLock(boolean fair) {
    turns = new Turns(fair);
  }

  @Override
  public void lock() {
    take(1);
  }

  /** Waits for the lock, whatever happens, and adds some holds. */
  private void take(int count) {
    if (owner != Thread.currentThread()) {
      turns.await(Wait.On.MUTEX, () -> owner == null, this::holders);
    }
    owner = Thread.currentThread();
    holds += count;
  }

  @Override
  public void lockInterruptibly() throws InterruptedException {
    takeWithin(Wait.FOREVER, TimeUnit.MILLISECONDS);
  }

  @Override
  public boolean tryLock() {
    return takeIfFree();
  }

  @Override
  public boolean tryLock(long time, TimeUnit unit) throws InterruptedException {
    return takeWithin(time, unit);
  }

  private boolean takeWithin(long time, TimeUnit unit) throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    boolean mayTake = owner == Thread.currentThread()
        || turns.await(Wait.On.MUTEX, () -> owner == null, this::holders, time, unit);
    return mayTake && takeIfFree();
  }

  private boolean takeIfFree() {
    if (owner != null && owner != Thread.currentThread()) {
      return false;
    }
    owner = Thread.currentThread();
    holds++;
    return true;
  }

  private List<Thread> holders() {
    return owner == null ? List.of() : List.of(owner);
  }

  @Override
  public void unlock() {
    checkOwner();
    if (--holds == 0) {
      owner = null;
    }
  }

  private void checkOwner() {
    if (owner != Thread.currentThread()) {
      throw new IllegalMonitorStateException();
    }
  }

  public boolean isHeldByCurrentThread() {
    return owner == Thread.currentThread();
  }

  public int getHoldCount() {
    return owner == Thread.currentThread() ? holds : 0;
  }

  public boolean isLocked() {
    return owner != null;
  }

  public final boolean hasQueuedThreads() {
    return turns.count() > 0;
  }

  public final int getQueueLength() {
    return turns.count();
  }

  @Override
  public Condition newCondition() {
    return new Waiters();
  }

  /** A condition. It wakes its threads in the order that they came, and never without a signal. */
  private final class Waiters implements Condition {
    private final List<Thread> unsignalled = new ArrayList<>();

    private Wait letGo() {
      checkOwner();
      Thread me = owner;
      unsignalled.add(me);
      owner = null;
      holds = 0;
      return new Wait(Wait.On.THREAD, () -> isSignalled(me));
    }

    // List.contains would call the equals of a student's subclass.
    private boolean isSignalled(Thread thread) {
      for (Thread waiting : unsignalled) {
        if (waiting == thread) {
          return false;
        }
      }
      return true;
    }

    private void takeBack(int count) {
      unsignalled.remove(Thread.currentThread());
      take(count);
    }

    @Override
    public boolean await(long time, TimeUnit unit) throws InterruptedException {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      int count = holds;
      Wait signal = letGo();
      List<Object> notes = Coroutine.current().notes;
      notes.add(count);
      try {
        boolean signalled = signal.atMost(time, unit);
        notes.add(signalled);
        return signalled;
      } finally {
        takeBack(count);
        notes.clear();
      }
    }

    @Override
    public void await() throws InterruptedException {
      await(Wait.FOREVER, TimeUnit.MILLISECONDS);
    }

    @Override
    public void awaitUninterruptibly() {
      int count = holds;
      Wait signal = letGo();
      Coroutine.current().notes.add(count);
      signal.uninterruptibly();
      takeBack(count);
      Coroutine.current().notes.clear();
    }

    @Override
    public long awaitNanos(long nanos) throws InterruptedException {
      long start = Methods.nanoTime();
      boolean signalled = await(nanos, TimeUnit.NANOSECONDS);
      long left = nanos - (Methods.nanoTime() - start);
      return signalled ? left : Math.min(left, 0);
    }

    @Override
    public boolean awaitUntil(java.util.Date deadline) {
      throw new UnsupportedOperationException("not on the allow-list");
    }

    @Override
    public void signal() {
      checkOwner();
      if (!unsignalled.isEmpty()) {
        unsignalled.remove(0);
      }
    }

    @Override
    public void signalAll() {
      checkOwner();
      unsignalled.clear();
    }
  }
}
