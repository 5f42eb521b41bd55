package cases;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.springframework.data.redis.core.StringRedisTemplate;

/** Threads, and the ways in which one waits for another. */
public class Waits extends Cases {
  public Waits(StringRedisTemplate redis) {
    super(redis);
  }

  private static Thread begin(Steps steps) {
    Thread thread = new Thread(() -> attempt(steps));
    thread.start();
    return thread;
  }

  private static String interrupted(Steps steps) {
    Thread.currentThread().interrupt();
    return attempt(steps) + " " + Thread.interrupted();
  }

  @Override
  public void run() {
    threads();
    locks();
    monitors();
    signals();
    queues();
  }

  private void threads() {
    check("a thread's life", () -> {
      CountDownLatch go = new CountDownLatch(1);
      Thread thread = new Thread(() -> attempt(go::await), "mine");
      thread.setDaemon(true);
      thread.setPriority(5);
      boolean before = thread.isAlive();
      thread.start();
      thread.join(20);
      boolean during = thread.isAlive();
      go.countDown();
      thread.join();
      return all(before, during, thread.isAlive(), thread.isDaemon(), thread.getName(), attempt(thread::start));
    });
    check("a thread's name and id", () -> {
      Thread thread = new Thread("a");
      thread.setName("b");
      thread.run();
      Thread.yield();
      Thread.onSpinWait();
      return all(thread.getName(), thread.toString().endsWith("b,5,main]"), new Thread().getId() == Thread.currentThread().getId());
    });
    check("an interrupted sleeper", () -> {
      List<String> seen = new ArrayList<>();
      Thread sleeper = begin(() -> seen.add(attempt(() -> Thread.sleep(60_000, 5)) + Thread.currentThread().isInterrupted()));
      Thread.sleep(10);
      sleeper.interrupt();
      sleeper.join();
      return all(seen, attempt(() -> Thread.sleep(-1)), interrupted(() -> Thread.sleep(0)), interrupted(sleeper::join));
    });
    check("ThreadLocal", () -> {
      ThreadLocal<String> plain = new ThreadLocal<>();
      ThreadLocal<String> supplied = ThreadLocal.withInitial(() -> "first");
      ThreadLocal<String> extended = new ThreadLocal<>() {
        @Override
        protected String initialValue() {
          return "own";
        }
      };
      begin(() -> plain.set("theirs")).join();
      supplied.set("second");
      String before = supplied.get();
      supplied.remove();
      return all(plain.get(), before, supplied.get(), extended.get());
    });
  }

  private void locks() {
    check("ReentrantLock", () -> {
      ReentrantLock lock = new ReentrantLock();
      lock.lock();
      lock.lockInterruptibly();
      List<Object> theirs = new ArrayList<>();
      begin(() -> theirs.add(all(lock.tryLock(), lock.tryLock(10, MILLISECONDS), lock.isLocked(), lock.isHeldByCurrentThread(),
          lock.getHoldCount(), attempt(lock::unlock)))).join();
      return all(theirs, lock.tryLock(), lock.getHoldCount(), interrupted(lock::lockInterruptibly), interrupted(lock::lock));
    });
    check("a fair ReentrantLock", () -> {
      ReentrantLock lock = new ReentrantLock(true);
      List<String> order = new ArrayList<>();
      lock.lock();
      begin(() -> {
        lock.lock();
        order.add("waiter");
        lock.unlock();
      });
      while (!lock.hasQueuedThreads()) {
        Thread.sleep(1);
      }
      int waiting = lock.getQueueLength();
      lock.unlock();
      lock.lock();
      order.add("holder");
      return all(waiting, order);
    });
    check("Condition", () -> {
      ReentrantLock lock = new ReentrantLock();
      Condition changed = lock.newCondition();
      String unheld = attempt(changed::signal) + attempt(changed::await);
      lock.lock();
      lock.lock();
      begin(() -> {
        lock.lock();
        changed.signal();
        changed.awaitUninterruptibly();
        changed.signalAll();
        lock.unlock();
      });
      changed.await();
      changed.signal();
      return all(unheld, changed.await(60_000, MILLISECONDS), changed.await(10, MILLISECONDS), changed.awaitNanos(1_500_000) <= 0,
          interrupted(changed::await), lock.getHoldCount());
    });
  }

  private void monitors() {
    check("wait and notify", () -> {
      Object monitor = new Object();
      List<String> order = new ArrayList<>();
      String unheld = attempt(monitor::notify) + attempt(monitor::wait);
      synchronized (monitor) {
        Thread other = begin(() -> {
          synchronized (monitor) {
            order.add("other");
            monitor.notifyAll();
          }
        });
        order.add("first");
        monitor.wait();
        monitor.wait(10);
        other.join();
        return all(unheld, order, interrupted(monitor::wait));
      }
    });
  }

  private void signals() {
    check("CountDownLatch", () -> {
      CountDownLatch latch = new CountDownLatch(1);
      boolean early = latch.await(10, MILLISECONDS);
      begin(latch::countDown);
      latch.await();
      latch.countDown();
      return all(early, latch.getCount(), interrupted(latch::await), outcome(() -> new CountDownLatch(-1)));
    });
    check("Semaphore", () -> {
      Semaphore permits = new Semaphore(0);
      Object none = all(permits.tryAcquire(), permits.tryAcquire(10, MILLISECONDS), permits.getQueueLength());
      begin(permits::release);
      permits.acquire();
      permits.release(3);
      permits.acquireUninterruptibly();
      return all(none, interrupted(permits::acquire), permits.availablePermits(), permits.drainPermits(), new Semaphore(1, true).tryAcquire());
    });
    check("LockSupport", () -> {
      Thread me = Thread.currentThread();
      begin(() -> LockSupport.unpark(me)).join();
      LockSupport.park();
      LockSupport.parkNanos(1_000_000);
      return interrupted(LockSupport::park);
    });
  }

  private void queues() {
    check("a full queue", () -> {
      BlockingQueue<String> queue = new ArrayBlockingQueue<>(1);
      Object full = all(queue.offer("a"), queue.offer("b"), queue.offer("b", 10, MILLISECONDS), outcome(() -> queue.add("b")),
          queue.remainingCapacity(), queue.peek(), queue.size(), queue.iterator().next());
      begin(queue::take);
      queue.put("c");
      return all(full, queue.poll());
    });
    check("an empty queue", () -> {
      LinkedBlockingQueue<String> queue = new LinkedBlockingQueue<>();
      Object empty = all(queue.isEmpty(), queue.poll(), queue.poll(10, MILLISECONDS), outcome(() -> queue.offer(null)), interrupted(queue::take));
      queue.addAll(List.of("a", "b", "c"));
      List<String> drained = new ArrayList<>();
      return all(empty, queue.drainTo(drained, 1), queue.drainTo(drained), drained, new LinkedBlockingQueue<>(2).remainingCapacity());
    });
  }
}
