package locklab.jdk;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.ScheduledExecutorService;

/** Stands in for java.util.concurrent.Executors. */
public final class Executors {
  private Executors() {}

  public static ScheduledExecutorService newSingleThreadScheduledExecutor() {
    return new ScheduledThreadPoolExecutor(1);
  }

  public static ScheduledExecutorService newSingleThreadScheduledExecutor(ThreadFactory factory) {
    return new ScheduledThreadPoolExecutor(1);
  }

  public static ScheduledExecutorService newScheduledThreadPool(int threads) {
    return new ScheduledThreadPoolExecutor(threads);
  }

  public static ScheduledExecutorService newScheduledThreadPool(int threads, ThreadFactory factory) {
    return new ScheduledThreadPoolExecutor(threads);
  }

  public static ExecutorService newSingleThreadExecutor() {
    return new ScheduledThreadPoolExecutor(1);
  }

  public static ExecutorService newSingleThreadExecutor(ThreadFactory factory) {
    return new ScheduledThreadPoolExecutor(1);
  }

  public static ExecutorService newFixedThreadPool(int threads) {
    if (threads <= 0) {
      throw new IllegalArgumentException();
    }
    return new ScheduledThreadPoolExecutor(threads);
  }

  public static ExecutorService newFixedThreadPool(int threads, ThreadFactory factory) {
    return newFixedThreadPool(threads);
  }

  public static ExecutorService newCachedThreadPool() {
    return new ScheduledThreadPoolExecutor(Integer.MAX_VALUE);
  }

  public static ExecutorService newCachedThreadPool(ThreadFactory factory) {
    return new ScheduledThreadPoolExecutor(Integer.MAX_VALUE);
  }
}
