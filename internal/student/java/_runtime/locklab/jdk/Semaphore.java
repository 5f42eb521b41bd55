package locklab.jdk;

import java.util.List;
import java.util.concurrent.TimeUnit;
import locklab.run.Wait;

/** Stands in for java.util.concurrent.Semaphore. */
public class Semaphore {
  private final Turns turns;
  private int permits;

  public Semaphore(int permits) {
    this(permits, false);
  }

  public Semaphore(int permits, boolean fair) {
    this.permits = permits;
    turns = new Turns(fair);
  }

  public void acquire() throws InterruptedException {
    tryAcquire(Wait.FOREVER, TimeUnit.MILLISECONDS);
  }

  public void acquireUninterruptibly() {
    turns.await(Wait.On.THREAD, () -> permits > 0, List::of);
    permits--;
  }

  public boolean tryAcquire() {
    if (permits <= 0) {
      return false;
    }
    permits--;
    return true;
  }

  public boolean tryAcquire(long time, TimeUnit unit) throws InterruptedException {
    return turns.await(Wait.On.THREAD, () -> permits > 0, List::of, time, unit) && tryAcquire();
  }

  public void release() {
    permits++;
  }

  public void release(int count) {
    if (count < 0) {
      throw new IllegalArgumentException();
    }
    permits += count;
  }

  public int availablePermits() {
    return permits;
  }

  public int drainPermits() {
    int drained = permits;
    permits = 0;
    return drained;
  }

  public final int getQueueLength() {
    return turns.count();
  }
}
