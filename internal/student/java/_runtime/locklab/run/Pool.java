package locklab.run;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import locklab.jdk.Thread;

/** The threads of an executor or a Timer. A task that is due takes a free one, or waits its turn. */
public final class Pool {
  private final String name;
  private final int size;
  private final List<Thread> idle = new ArrayList<>();
  private final List<Thread> busy = new ArrayList<>();
  private final List<Task<?>> queue = new ArrayList<>();
  /** Those that are yet to run, or are running. */
  final List<Task<?>> tasks = new ArrayList<>();

  /** A name that ends in a dash gets each thread's number after it. */
  public Pool(String name, int size) {
    this.name = name;
    this.size = size;
  }

  /** A period of 0 runs the task once. */
  public <V> Task<V> add(Callable<V> body, long delayMillis, long periodMillis) {
    Task<V> task = new Task<>(this, body, periodMillis);
    tasks.add(task);
    task.schedule(delayMillis);
    return task;
  }

  public List<Task<?>> tasks() {
    return new ArrayList<>(tasks);
  }

  public boolean isEmpty() {
    return tasks.isEmpty();
  }

  public List<Thread> busyThreads() {
    return busy;
  }

  /** Gives a task a thread, now or when its turn comes. */
  void enqueue(Task<?> task) {
    queue.add(task);
    handOut();
  }

  /** Takes a task out of the queue, or takes its thread back. */
  void release(Task<?> task, Thread thread) {
    queue.remove(task);
    if (busy.remove(thread)) {
      idle.add(0, thread);
    }
    handOut();
  }

  private void handOut() {
    while (!queue.isEmpty() && busy.size() < size) {
      Thread thread = idle.isEmpty()
          ? Thread.pooled(name.endsWith("-") ? name + (busy.size() + 1) : name, 0)
          : idle.remove(0);
      thread.clearInterrupt();
      busy.add(thread);
      queue.remove(0).runOn(thread);
    }
  }
}
