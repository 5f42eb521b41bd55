package locklab.jdk;

import static java.util.concurrent.Executors.callable;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import locklab.run.Pool;
import locklab.run.Task;
import locklab.run.Wait;

/** Stands in for every executor. It makes its own threads, and never asks a ThreadFactory. */
public class ScheduledThreadPoolExecutor extends AbstractExecutorService
    implements ScheduledExecutorService {
  private final Pool pool;
  private boolean shutdown;

  public ScheduledThreadPoolExecutor(int threads) {
    if (threads < 0) {
      throw new IllegalArgumentException();
    }
    pool = new Pool("pool-1-thread-", Math.max(threads, 1));
  }

  public ScheduledThreadPoolExecutor(int threads, ThreadFactory factory) {
    this(threads);
  }

  private <V> Task<V> add(Callable<V> body, long delayMillis, long periodMillis) {
    if (shutdown) {
      throw new RejectedExecutionException("the executor has been shut down");
    }
    return pool.add(body, delayMillis, periodMillis);
  }

  @Override
  public <V> ScheduledFuture<V> schedule(Callable<V> body, long delay, TimeUnit unit) {
    return add(body, Wait.millis(delay, unit), 0);
  }

  @Override
  public ScheduledFuture<?> schedule(Runnable body, long delay, TimeUnit unit) {
    return schedule(callable(body), delay, unit);
  }

  @Override
  public ScheduledFuture<?> scheduleWithFixedDelay(
      Runnable body, long delay, long period, TimeUnit unit) {
    if (period <= 0) {
      throw new IllegalArgumentException("the period must be above 0");
    }
    return add(callable(body), Wait.millis(delay, unit), Wait.millis(period, unit));
  }

  @Override
  public ScheduledFuture<?> scheduleAtFixedRate(
      Runnable body, long delay, long period, TimeUnit unit) {
    return scheduleWithFixedDelay(body, delay, period, unit);
  }

  @Override
  public void execute(Runnable body) {
    submit(body);
  }

  @Override
  public Future<?> submit(Runnable body) {
    return submit(callable(body));
  }

  @Override
  public <V> Future<V> submit(Runnable body, V result) {
    return submit(callable(body, result));
  }

  @Override
  public <V> Future<V> submit(Callable<V> body) {
    return add(body, 0, 0);
  }

  public void setRemoveOnCancelPolicy(boolean remove) {}

  // As in the JDK, a task that was set to run once still does.
  @Override
  public void shutdown() {
    shutdown = true;
    for (Task<?> task : pool.tasks()) {
      if (task.isPeriodic()) {
        task.cancel(false);
      }
    }
  }

  // The queue goes first, or a thread that comes free would take the next task.
  @Override
  public List<Runnable> shutdownNow() {
    List<Runnable> queued = new ArrayList<>();
    for (Task<?> task : pool.tasks()) {
      if (task.isQueued()) {
        task.cancel(false);
        queued.add(task);
      }
    }
    shutdown();
    pool.busyThreads().forEach(Thread::interrupt);
    return queued;
  }

  @Override
  public boolean isShutdown() {
    return shutdown;
  }

  @Override
  public boolean isTerminated() {
    return shutdown && pool.isEmpty();
  }

  @Override
  public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
    return isTerminated()
        || new Wait(Wait.On.QUEUE, () -> shutdown && pool.isEmpty(), pool::busyThreads).atMost(timeout, unit);
  }
}
