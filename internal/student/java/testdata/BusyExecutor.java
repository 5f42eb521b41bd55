import java.util.concurrent.*;

/** The first sale's watchdog never ends, so the second's waits in the queue for ever. */
class BusyExecutor extends Lease {
  static final ExecutorService ONE_THREAD = Executors.newFixedThreadPool(1);

  boolean released;

  public void lock() {
    super.lock();
    String owner = owner();
    ONE_THREAD.submit(() -> {
      while (true) {
        Thread.sleep(1000);
        if (!released) {
          run(RENEW, owner);
        }
      }
    });
  }

  public void unlock() {
    released = true;
    super.unlock();
  }
}
