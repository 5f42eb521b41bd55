package cases;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.List;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.data.redis.core.StringRedisTemplate;

/** Executors and timers. */
public class Tasks extends Cases {
  public Tasks(StringRedisTemplate redis) {
    super(redis);
  }

  @Override
  public void run() {
    sizes();
    futures();
    shutdowns();
    timers();
  }

  private static boolean hasRoom(ExecutorService executor, int busy) {
    return runsWithin(60_000, executor, busy);
  }

  private static boolean isFull(ExecutorService executor, int busy) {
    return !runsWithin(100, executor, busy);
  }

  /** Reports whether a task gets a thread while some others keep theirs. */
  private static boolean runsWithin(long millis, ExecutorService executor, int busy) {
    CountDownLatch never = new CountDownLatch(1);
    for (int i = 0; i < busy; i++) {
      executor.execute(() -> attempt(never::await));
    }
    boolean ran = attempt(() -> executor.submit(() -> 1).get(millis, MILLISECONDS)).equals("done");
    executor.shutdownNow();
    return ran;
  }

  private void sizes() {
    ThreadFactory factory = new ThreadFactory() {
      @Override
      public Thread newThread(Runnable task) {
        return new Thread(task);
      }
    };
    check("one thread", () -> all(
        isFull(Executors.newSingleThreadExecutor(), 1), hasRoom(Executors.newSingleThreadExecutor(factory), 0),
        isFull(Executors.newSingleThreadScheduledExecutor(), 1), hasRoom(Executors.newSingleThreadScheduledExecutor(factory), 0)));
    check("some threads", () -> all(
        isFull(Executors.newFixedThreadPool(2), 2), hasRoom(Executors.newFixedThreadPool(2, factory), 1),
        isFull(Executors.newScheduledThreadPool(2), 2), hasRoom(Executors.newScheduledThreadPool(2, factory), 1),
        isFull(new ScheduledThreadPoolExecutor(0), 1), hasRoom(new ScheduledThreadPoolExecutor(2, factory), 1),
        outcome(() -> Executors.newFixedThreadPool(0))));
    check("any number of threads", () -> all(hasRoom(Executors.newCachedThreadPool(), 5), hasRoom(Executors.newCachedThreadPool(factory), 5)));
    check("a thread's locals outlive its task", () -> {
      ExecutorService executor = Executors.newSingleThreadExecutor();
      ThreadLocal<String> local = new ThreadLocal<>();
      executor.submit(() -> local.set("left"));
      return executor.submit(local::get).get();
    });
  }

  private void futures() {
    ScheduledThreadPoolExecutor executor = new ScheduledThreadPoolExecutor(1);
    executor.setRemoveOnCancelPolicy(true);
    check("results", () -> all(
        executor.submit(() -> 1).get(), executor.submit(() -> {}).get(), executor.submit(() -> {}, 2).get(),
        executor.schedule(() -> 3, 10, MILLISECONDS).get(), executor.schedule(() -> {}, -1, SECONDS).get()));
    check("a task that is cancelled before it runs", () -> {
      Future<?> later = executor.schedule(() -> {}, 60, SECONDS);
      return all(later.isDone(), later.cancel(false), later.cancel(false), later.isCancelled(), later.isDone(), outcome(later::get));
    });
    check("a task that is cancelled as it runs", () -> {
      BlockingQueue<String> said = new LinkedBlockingQueue<>();
      Future<?> running = executor.submit(() -> {
        said.add("begun");
        said.add(attempt(() -> Thread.sleep(60_000)));
      });
      return all(said.take(), running.cancel(true), said.take(), executor.submit(Thread::interrupted).get());
    });
    check("a periodic task that throws", () -> {
      AtomicInteger runs = new AtomicInteger();
      Runnable task = () -> List.of(0, 1).get(runs.incrementAndGet());
      Future<?> atRate = executor.scheduleAtFixedRate(task, 0, 5, MILLISECONDS);
      return all(outcome(atRate::get), runs.get(), outcome(executor.scheduleWithFixedDelay(task, 5, 5, MILLISECONDS)::get),
          outcome(() -> executor.scheduleAtFixedRate(task, 0, 0, SECONDS)));
    });
  }

  private void shutdowns() {
    check("shutdown", () -> {
      ScheduledExecutorService executor = Executors.newScheduledThreadPool(1);
      Future<?> periodic = executor.scheduleAtFixedRate(() -> {}, 60, 60, SECONDS);
      Future<Integer> once = executor.schedule(() -> 1, 20, MILLISECONDS);
      executor.shutdown();
      return all(executor.isShutdown(), outcome(() -> executor.submit(() -> 2)), executor.awaitTermination(60, SECONDS),
          executor.isTerminated(), periodic.isCancelled(), once.get());
    });
    check("shutdownNow, with a task that is not yet due", () -> {
      ScheduledThreadPoolExecutor executor = new ScheduledThreadPoolExecutor(1);
      CountDownLatch ran = new CountDownLatch(1);
      executor.execute(ran::countDown);
      executor.schedule(() -> 1, 60, SECONDS);
      ran.await();
      return all(executor.shutdownNow().size(), executor.awaitTermination(60, SECONDS));
    });
    check("shutdownNow", () -> {
      ExecutorService executor = Executors.newFixedThreadPool(1);
      Future<String> running = executor.submit(() -> attempt(() -> Thread.sleep(60_000)));
      executor.submit(() -> 1);
      return all(executor.awaitTermination(10, MILLISECONDS), executor.shutdownNow().size(), running.get());
    });
  }

  private static TimerTask task(Runnable body) {
    return new TimerTask() {
      @Override
      public void run() {
        body.run();
      }
    };
  }

  private void timers() {
    check("a Timer runs one task at a time", () -> {
      BlockingQueue<String> said = new LinkedBlockingQueue<>();
      Timer timer = new Timer("mine", true);
      timer.schedule(task(() -> said.add(attempt(() -> Thread.sleep(50)))), 0);
      timer.schedule(task(() -> said.add(Thread.currentThread().getName())), 10);
      return all(said.take(), said.take(), timer.purge());
    });
    check("periodic tasks", () -> {
      CountDownLatch runs = new CountDownLatch(4);
      TimerTask first = task(runs::countDown);
      TimerTask second = task(runs::countDown);
      new Timer(true).schedule(first, 0, 5);
      new Timer("other").scheduleAtFixedRate(second, 5, 5);
      runs.await();
      return all(first.cancel(), first.cancel(), second.cancel(), attempt(() -> new Timer().schedule(first, 5)));
    });
    check("a Timer that is cancelled", () -> {
      Timer timer = new Timer();
      String negative = attempt(() -> timer.schedule(task(() -> {}), -1));
      timer.cancel();
      return all(negative, attempt(() -> timer.schedule(task(() -> {}), 5)));
    });
  }
}
