package locklab.jdk;

import locklab.run.Task;

/** Stands in for java.util.TimerTask. */
public abstract class TimerTask implements Runnable {
  Task<?> scheduled;
  boolean cancelled;

  protected TimerTask() {}

  @Override
  public abstract void run();

  public boolean cancel() {
    cancelled = true;
    // A task that runs once is past stopping as soon as it has begun.
    return scheduled != null && (scheduled.isPeriodic() || !scheduled.isRunning()) && scheduled.cancel(false);
  }
}
