package locklab.run;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Delayed;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import locklab.Lombok;
import locklab.jdk.Thread;

/** What a Timer or an executor has been given to run, once or again and again. */
public final class Task<V> implements RunnableScheduledFuture<V> {
  private final Pool pool;
  private final Callable<V> body;
  private final long periodMillis; // 0 if it runs once
  private final transient Stack setAt = Coroutine.current().stack();

  private Coroutine run; // the present one, or the next
  private boolean due; // it has a thread, or is in the queue for one
  private boolean running;
  private boolean cancelled;
  private boolean done;
  private V result;
  private Exception failure;

  Task(Pool pool, Callable<V> body, long periodMillis) {
    this.pool = pool;
    this.body = body;
    this.periodMillis = periodMillis;
  }

  void schedule(long delayMillis) {
    run = Service.current().start(null, this::fire);
    run.startedAt = setAt;
    run.delayMillis = delayMillis;
    if (delayMillis == 0) {
      fallDue();
      if (run.thread == null) {
        run.wants = Coroutine.Want.BLOCK;
        run.blockedOn = turn();
      }
    }
  }

  private void fallDue() {
    if (!due && !done) {
      due = true;
      pool.enqueue(this);
    }
  }

  private Wait turn() {
    return new Wait(Wait.On.QUEUE, () -> done || run.thread != null, pool::busyThreads);
  }

  void runOn(Thread thread) {
    run.thread = thread;
  }

  // As in the JDK, a task that throws is not run again.
  private void fire() {
    fallDue();
    turn().uninterruptibly();
    if (done) {
      return;
    }
    running = true;
    try {
      V returned = body.call();
      if (periodMillis == 0) {
        result = returned;
        done = true;
      }
    } catch (Exception e) {
      failure = e;
      done = true;
      throw Lombok.sneakyThrow(e);
    } finally {
      running = false;
      leavePool();
    }
    if (!done) {
      schedule(periodMillis);
    }
  }

  private void leavePool() {
    due = false;
    pool.release(this, run.thread);
    if (done) {
      pool.tasks.remove(this);
    }
  }

  @Override
  public boolean isPeriodic() {
    return periodMillis > 0;
  }

  public boolean isRunning() {
    return running;
  }

  /** Reports whether it waits in the queue, for its time or for a thread. */
  public boolean isQueued() {
    return !done && run.thread == null;
  }

  @Override
  public boolean cancel(boolean mayInterrupt) {
    if (done) {
      return false;
    }
    cancelled = true;
    done = true;
    if (!running) {
      run.cancel();
      leavePool();
    } else if (mayInterrupt) {
      run.thread.interrupt();
    }
    return true;
  }

  @Override
  public boolean isCancelled() {
    return cancelled;
  }

  @Override
  public boolean isDone() {
    return done;
  }

  @Override
  public V get() throws InterruptedException, ExecutionException {
    await(Wait.FOREVER, TimeUnit.MILLISECONDS);
    if (cancelled) {
      throw new CancellationException();
    }
    if (failure != null) {
      throw new ExecutionException(failure);
    }
    return result;
  }

  @Override
  public V get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
    if (!await(timeout, unit)) {
      throw new TimeoutException();
    }
    return get();
  }

  private boolean await(long timeout, TimeUnit unit) throws InterruptedException {
    return done || new Wait(Wait.On.THREAD, () -> done, this::inTheWay).atMost(timeout, unit);
  }

  private List<Thread> inTheWay() {
    return run.thread != null ? List.of(run.thread) : pool.busyThreads();
  }

  @Override
  public void run() {
    throw Service.current().lacks("Runnable.run, on a task that shutdownNow has returned");
  }

  @Override
  public long getDelay(TimeUnit unit) {
    throw Service.current().lacks("ScheduledFuture.getDelay");
  }

  @Override
  public int compareTo(Delayed other) {
    throw Service.current().lacks("ScheduledFuture.compareTo");
  }
}
