package locklab.run;

import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import locklab.Entry;
import locklab.FencedLock;
import locklab.Lombok;
import locklab.jdk.Thread;
import locklab.shop.Sale;

/** A thread that sells. It notes what it believes, so that a lock needs no tracing. */
public final class Worker {
  /** In the order of process.Phase. */
  enum Phase { SELLING, LOCKING, UNLOCKING }

  /** In the order of process.Mode. */
  enum Mode { NOT_HELD, SHARED, EXCLUSIVE }

  /** A call to lock that has not been unlocked. */
  static final class Hold {
    Mode mode;
    long token;
    boolean lost;
  }

  final int index;
  final transient Config.Numbers numbers;
  final Thread thread;
  final List<Hold> holds = new ArrayList<>();
  Phase phase = Phase.SELLING;
  Phase failedIn = Phase.SELLING; // of the last sale
  String error = "";
  int locksMade;
  int sales;
  /** It is set while the worker is in a whole sale of the student's. */
  Stock stock;
  // The engine takes account of these itself, so that a sale's own retry can repeat.
  transient int lockCalls;
  transient int locked;
  transient int unlockCalls;

  private Phase failingIn = Phase.SELLING; // of the present sale

  Worker(int index, Config.Numbers numbers) {
    this.index = index;
    this.numbers = numbers;
    thread = Thread.pooled("http-nio-8080-exec-" + (index + 1), numbers.worker());
  }

  void sell() {
    Service service = Service.current();
    while (sales < service.config.sales()) {
      try {
        newSale(service).sell();
        error = "";
      } catch (Exception e) {
        error = e instanceof Sale.Refused ? e.getMessage() : Line.describe(e);
      }
      Coroutine.current().top = null;
      failedIn = failingIn;
      failingIn = Phase.SELLING;
      sales++;
      Thread.interrupted(); // a pool clears the flag between two requests
    }
  }

  private static Sale newSale(Service service) throws ReflectiveOperationException {
    try {
      return (Sale) service.loader.loadClass(service.launch.saleClass()).getConstructor().newInstance();
    } catch (InvocationTargetException e) {
      throw Lombok.sneakyThrow(e.getCause());
    }
  }

  void loseHolds() {
    holds.forEach(hold -> hold.lost = true);
  }

  /** Returns the strongest of its holds that is not lost. */
  Mode strongestHold() {
    Mode strongest = Mode.NOT_HELD;
    for (Hold hold : holds) {
      if (!hold.lost && hold.mode.compareTo(strongest) > 0) {
        strongest = hold.mode;
      }
    }
    return strongest;
  }

  private Object make() {
    Object made = LockMaker.make();
    locksMade++;
    return made;
  }

  /** Makes the student's lock. The worker takes no note of what is done with it. */
  public Lock makeLock() {
    Object made = make();
    return made instanceof ReadWriteLock both ? both.writeLock() : (Lock) made;
  }

  /** Makes the student's lock, and returns it wrapped. It is shared only if it can be. */
  public FencedLock newLock(boolean shared) {
    failingIn = Phase.LOCKING;
    Object made = make();
    Watched lock;
    if (made instanceof ReadWriteLock both) {
      lock = shared ? new Watched(both.readLock(), Mode.SHARED) : new Watched(both.writeLock(), Mode.EXCLUSIVE);
    } else {
      lock = new Watched((Lock) made, Mode.EXCLUSIVE);
    }
    failingIn = Phase.SELLING;
    return lock;
  }

  /** Runs a whole sale of the student's. Until that reaches the stock, it counts as taking the lock. */
  public void sellWhole() {
    lockCalls++;
    phase = Phase.LOCKING;
    try {
      Entry entry = (Entry) make();
      Entry.Steps sale = entry.prepared();
      stock = new Stock(entry.stock());
      Frame caller = Coroutine.current().top;
      for (attempt(sale); phase == Phase.LOCKING; attempt(sale)) {
        Coroutine.current().leaveCalls(caller);
        Thread.sleep(Service.current().config.retry().toMillis());
      }
    } catch (Exception e) {
      failingIn = phase;
      throw Lombok.sneakyThrow(e);
    } finally {
      stock = null;
      phase = Phase.SELLING;
    }
  }

  private void attempt(Entry.Steps sale) throws Exception {
    try {
      sale.run();
    } catch (Exception e) {
      if (phase != Phase.LOCKING || !Service.current().meansNo(e)) {
        throw e;
      }
    }
  }

  /** Called once the stock has answered. The first time, the worker does the sale's slow work. */
  void reachStock() {
    if (phase != Phase.LOCKING) {
      return;
    }
    Hold hold = new Hold();
    hold.mode = Mode.EXCLUSIVE;
    holds.add(hold);
    locked++;
    phase = Phase.SELLING;
    try {
      Coroutine.current().work(Service.current().config.work());
    } catch (InterruptedException e) {
      thread.interrupt();
    }
    holds.clear();
    unlockCalls++;
    phase = Phase.UNLOCKING;
  }

  /** A call to one of the lock's methods. It reports whether it took the lock. */
  private interface Call {
    boolean run() throws InterruptedException;
  }

  private final class Watched implements FencedLock {
    private final Lock lock;
    private final Mode mode;

    Watched(Lock lock, Mode mode) {
      this.lock = lock;
      this.mode = mode;
    }

    @Override
    public void lock() {
      take(() -> {
        lock.lock();
        return true;
      });
    }

    @Override
    public void lockInterruptibly() {
      take(() -> {
        lock.lockInterruptibly();
        return true;
      });
    }

    @Override
    public boolean tryLock() {
      return take(() -> lock.tryLock());
    }

    @Override
    public boolean tryLock(long time, TimeUnit unit) {
      return take(() -> lock.tryLock(time, unit));
    }

    @Override
    public void unlock() {
      unlockCalls++;
      for (int i = holds.size() - 1; i >= 0; i--) {
        if (holds.get(i).mode == mode) {
          holds.remove(i);
          break;
        }
      }
      during(Phase.UNLOCKING, () -> {
        lock.unlock();
        return false;
      });
    }

    @Override
    public Condition newCondition() {
      return lock.newCondition();
    }

    @Override
    public long token() {
      return holds.get(holds.size() - 1).token;
    }

    private boolean take(Call call) {
      lockCalls++;
      return during(Phase.LOCKING, call);
    }

    private boolean during(Phase now, Call call) {
      phase = now;
      try {
        boolean took = call.run();
        if (took) {
          hold(lock instanceof FencedLock fenced ? fenced.token() : 0);
        }
        return took;
      } catch (Exception e) {
        if (failingIn == Phase.SELLING) {
          failingIn = now;
        }
        throw Lombok.sneakyThrow(e);
      } finally {
        phase = Phase.SELLING;
      }
    }

    private void hold(long token) {
      Hold hold = new Hold();
      hold.mode = mode;
      hold.token = token;
      holds.add(hold);
      locked++;
    }
  }
}
