package locklab.jdk;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import locklab.run.Coroutine;
import locklab.run.Refused;
import locklab.run.Service;
import locklab.run.Wait;

/** Stands in for java.lang.Thread. */
public class Thread implements Runnable {
  final Map<ThreadLocal<?>, Object> locals = new LinkedHashMap<>();
  boolean permit; // LockSupport's

  private final Runnable target;
  private long id; // 0 until it is asked for
  private String name;
  private boolean daemon;
  private boolean interrupted;
  private boolean pooled;
  private Coroutine started;

  public Thread(Runnable target, String name) {
    this.target = target;
    this.name = name;
  }

  public Thread(Runnable target) {
    this(target, "Thread-0");
  }

  public Thread(String name) {
    this(null, name);
  }

  public Thread() {
    this((Runnable) null);
  }

  /** Returns a thread that lives on from one request or task to the next. An id of 0 is any free one. */
  @Refused
  public static Thread pooled(String name, long id) {
    Thread thread = new Thread(name);
    thread.id = id;
    thread.pooled = true;
    return thread;
  }

  public static Thread currentThread() {
    return Coroutine.current().thread();
  }

  public static void sleep(long millis) throws InterruptedException {
    if (millis < 0) {
      throw new IllegalArgumentException("timeout value is negative");
    }
    Coroutine.current().sleep(millis);
  }

  public static void sleep(long millis, int nanos) throws InterruptedException {
    sleep(millis + TimeUnit.NANOSECONDS.toMillis(nanos));
  }

  public static void yield() {}

  public static void onSpinWait() {}

  public static boolean interrupted() {
    return currentThread().clearInterrupt();
  }

  @Refused
  public final boolean clearInterrupt() {
    boolean was = interrupted;
    interrupted = false;
    return was;
  }

  @Refused
  public final boolean hasInterrupt() {
    return interrupted;
  }

  @Refused
  public final boolean hasId(long id) {
    return this.id == id;
  }

  public void start() {
    if (started != null || pooled) {
      throw new IllegalThreadStateException();
    }
    started = Service.current().start(this, this);
  }

  @Override
  public void run() {
    if (target != null) {
      target.run();
    }
  }

  public void interrupt() {
    interrupted = true;
    Service.current().noteInterrupt(this);
  }

  public boolean isInterrupted() {
    return interrupted;
  }

  public final boolean isAlive() {
    return pooled || started != null && !started.hasEnded();
  }

  public final void join() throws InterruptedException {
    join(0);
  }

  public final void join(long millis) throws InterruptedException {
    if (isAlive()) {
      new Wait(Wait.On.THREAD, () -> !isAlive(), () -> List.of(this))
          .atMost(millis == 0 ? Wait.FOREVER : millis, TimeUnit.MILLISECONDS);
    }
  }

  public long getId() {
    if (id == 0) {
      id = Service.current().freeThreadId();
    }
    return id;
  }

  public final String getName() {
    return name;
  }

  public final void setName(String name) {
    this.name = name;
  }

  public final boolean isDaemon() {
    return daemon;
  }

  public final void setDaemon(boolean daemon) {
    this.daemon = daemon;
  }

  public final void setPriority(int priority) {}

  public ClassLoader getContextClassLoader() {
    return new ClassLoader();
  }

  @Override
  public String toString() {
    return "Thread[" + name + ",5,main]";
  }
}
