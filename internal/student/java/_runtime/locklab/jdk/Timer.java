package locklab.jdk;

import locklab.run.Pool;

/** Stands in for java.util.Timer. */
public class Timer {
  private final Pool thread;
  private boolean cancelled;

  public Timer() {
    this("Timer-0");
  }

  public Timer(boolean daemon) {
    this();
  }

  public Timer(String name) {
    thread = new Pool(name, 1);
  }

  public Timer(String name, boolean daemon) {
    this(name);
  }

  public void schedule(TimerTask task, long delay) {
    add(task, delay, 0);
  }

  public void schedule(TimerTask task, long delay, long period) {
    if (period <= 0) {
      throw new IllegalArgumentException("Non-positive period.");
    }
    add(task, delay, period);
  }

  public void scheduleAtFixedRate(TimerTask task, long delay, long period) {
    schedule(task, delay, period);
  }

  private void add(TimerTask task, long delay, long period) {
    if (delay < 0) {
      throw new IllegalArgumentException("Negative delay.");
    }
    if (cancelled) {
      throw new IllegalStateException("Timer already cancelled.");
    }
    if (task.scheduled != null || task.cancelled) {
      throw new IllegalStateException("Task already scheduled or cancelled");
    }
    task.scheduled = thread.add(() -> fire(task), delay, period);
  }

  // An exception ends a real Timer's thread, and with it every task.
  private Void fire(TimerTask task) {
    try {
      task.run();
      return null;
    } catch (RuntimeException e) {
      cancel();
      throw e;
    }
  }

  public void cancel() {
    cancelled = true;
    thread.tasks().forEach(task -> task.cancel(false));
  }

  public int purge() {
    return 0;
  }
}
