import java.util.concurrent.*;

/** Starts its watchdog once, though each unlock stops it. */
class OnceWatchdog extends Lease {
  static final ScheduledExecutorService TIMER = Executors.newScheduledThreadPool(2);
  static Future<?> watchdog;

  public void lock() {
    super.lock();
    String owner = owner();
    if (watchdog == null) {
      watchdog = TIMER.scheduleAtFixedRate(() -> run(RENEW, owner), 1, 1, TimeUnit.SECONDS);
    }
  }

  public void unlock() {
    watchdog.cancel(false);
    super.unlock();
  }
}
