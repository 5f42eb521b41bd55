package locklab;

import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import locklab.jdk.Thread;
import locklab.jdk.ThreadLocal;
import locklab.run.Coroutine;
import locklab.run.Detour;
import locklab.run.Frame;
import locklab.run.Service;

/** Makes a Lock of a lock that has another shape. An object serves one acquisition. */
public abstract class Adapter extends Caller implements PlainLock {
  /** Asks for the lock once. It returns what releases it, or null for a no. */
  public interface Take {
    Steps ask() throws Exception;
  }

  /** A call that has the sale within it. An aspect's may throw anything. */
  public interface Around {
    void run() throws Throwable;
  }

  /** A lock that is a Lock already, so that its tryLock can be judged too. */
  private record Standard(Lock lock) implements Take {
    @Override
    public Steps ask() {
      lock.lock();
      return lock::unlock;
    }
  }

  private Take take;
  private Steps release;
  private boolean outermost;

  protected Adapter() {}

  /** Runs once for each acquisition. */
  protected abstract Take prepare() throws Exception;

  /** Reports whether a nested call is to use the outer one's object and id. */
  protected boolean isReentrant() {
    return false;
  }

  protected static Take standard(Lock lock) {
    return new Standard(lock);
  }

  /** Reports whether what a take returned means that it has the lock. */
  protected static boolean isYes(Object result) {
    return result != null && !result.equals(false) && !result.equals("") && !result.equals(Optional.empty())
        && !(result instanceof Number token && token.longValue() <= 0);
  }

  /** Runs code that calls {@link #hold} if it gets the lock. The rest of it is the release. */
  protected static Steps untilHeld(Around code) {
    Detour detour = Detour.start(() -> {
      try {
        code.run();
      } catch (Throwable e) {
        throw Lombok.sneakyThrow(e);
      }
      return null;
    });
    return detour == null ? null : detour::resume;
  }

  /** Stands for the sale, which runs before this returns. */
  public static void hold() {
    Detour.stop();
  }

  @SuppressWarnings("unchecked") // nothing else has that name
  private static ThreadLocal<Take> outer() {
    return (ThreadLocal<Take>) Service.current().beans.once("outer call", ThreadLocal::new);
  }

  private boolean acquire(Callable<Steps> ask) {
    try {
      startOnce();
      outermost = !isReentrant() || outer().get() == null;
      take = outermost ? prepare() : outer().get();
      release = ask.call();
    } catch (Exception e) {
      throw Lombok.sneakyThrow(e);
    }
    if (release != null && isReentrant()) {
      outer().set(take);
    }
    return release != null;
  }

  @Override
  public final void lock() {
    acquire(() -> {
      Steps granted;
      while ((granted = askOnce()) == null) {
        Thread.sleep(retry.toMillis());
      }
      return granted;
    });
  }

  private Steps askOnce() throws Exception {
    Frame caller = Coroutine.current().innermostCall();
    try {
      return take.ask();
    } catch (Exception e) {
      if (!Service.current().meansNo(e)) {
        throw e;
      }
      Coroutine.current().leaveCalls(caller);
      return null;
    }
  }

  private Lock asLock() {
    if (take instanceof Standard standard) {
      return standard.lock;
    }
    throw new UnsupportedOperationException();
  }

  @Override
  public final boolean tryLock() {
    return acquire(() -> asLock().tryLock() ? asLock()::unlock : null);
  }

  @Override
  public final boolean tryLock(long time, TimeUnit unit) {
    return acquire(() -> asLock().tryLock(time, unit) ? asLock()::unlock : null);
  }

  @Override
  public final void unlock() {
    if (outermost && isReentrant()) {
      outer().remove();
    }
    try {
      release.run();
    } catch (Exception e) {
      throw Lombok.sneakyThrow(e);
    }
  }
}
