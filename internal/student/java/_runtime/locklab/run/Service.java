package locklab.run;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import locklab.jdk.Thread;

/** One service from one start to the next: its threads, and all that they share. */
public final class Service {
  /** Something to tell the lock's author: the key of a phrase, what it is about, and where. */
  record Remark(String key, String text, Line at) {}

  private static final int MAX_TIMERS = 64;

  /** How far a background thread's id is from the last, as in package process. */
  private static final int ID_GAP = 10;

  public final transient Config config;
  final transient Launch launch;
  final transient Program program;
  final transient Program.Loader loader;
  final transient Output output = new Output();
  /** What the code has relied on, that may be otherwise in its own project. */
  final transient List<Remark> caveats = new ArrayList<>();

  final List<Worker> workers = new ArrayList<>();
  final List<Coroutine> threads = new ArrayList<>();
  final List<Monitor> monitors = new ArrayList<>();
  /** The numbers of its open connections, apart from the one that all threads share. */
  final List<Integer> connections = new ArrayList<>();
  /** Those that the present step has closed. The engine has yet to see them go. */
  final transient List<Integer> justClosed = new ArrayList<>();
  final Statics statics = new Statics();
  public final Beans beans = new Beans();
  /** What String.intern has been given. */
  public final Map<String, String> interned = new LinkedHashMap<>();

  String panic = "";
  /** Why the code cannot go on, or null. */
  transient Remark failure;
  transient boolean stopped;
  private transient int started;

  Service(Launch launch, Config config, Program.Loader loader) {
    this.launch = launch;
    this.config = config;
    this.loader = loader;
    program = launch.program();
    for (Config.Numbers numbers : config.workers()) {
      Worker worker = new Worker(started, numbers);
      workers.add(worker);
      threads.add(new Coroutine(this, started++, worker, worker.thread, worker::sell));
    }
  }

  public static Service current() {
    return Coroutine.current().service;
  }

  public boolean usesLettuce() {
    return program.usesLettuce;
  }

  /** Reports whether the lock's own code threw this on purpose, and so to say that the lock is taken. */
  public boolean meansNo(Exception thrown) {
    StackTraceElement[] trace = thrown.getStackTrace();
    boolean isMistake = thrown instanceof NullPointerException || thrown instanceof ClassCastException
        || thrown instanceof IndexOutOfBoundsException || thrown instanceof ArithmeticException || thrown instanceof IllegalArgumentException;
    return trace.length > 0 && program.isLocks(trace[0].getClassName()) && thrown.getCause() == null && !isMistake;
  }

  /** Starts a background thread, which is ready at once. It is shown at the caller's line until it runs. */
  public Coroutine start(Thread thread, Runnable body) {
    if (threads.size() >= workers.size() + MAX_TIMERS) {
      throw fail("java.too-many-timers", String.valueOf(MAX_TIMERS));
    }
    Coroutine background = new Coroutine(this, started++, Coroutine.current().worker, thread, body);
    background.startedAt = Coroutine.current().stack();
    threads.add(background);
    return background;
  }

  /**
   * Returns an id for a background thread. It is the lowest that no running thread has, so that a
   * chain of threads, each started by the last, comes back to the same state.
   */
  public long freeThreadId() {
    long id = Coroutine.current().worker.numbers.timer();
    while (isRunning(id)) {
      id += ID_GAP;
    }
    return id;
  }

  private boolean isRunning(long id) {
    for (Coroutine running : threads) {
      if (running.thread != null && running.thread.hasId(id)) {
        return true;
      }
    }
    return false;
  }

  /** Tells a worker that its lock is lost, if another thread has interrupted it. */
  public void noteInterrupt(Thread thread) {
    for (Worker worker : workers) {
      if (worker.thread == thread && thread != Thread.currentThread()) {
        worker.loseHolds();
      }
    }
  }

  /** Returns one of the lock's Lua files. */
  public String script(String path) {
    String name = path.substring(path.lastIndexOf('/') + 1);
    String text = program.script(name);
    if (text == null) {
      throw fail("java.no-script", name);
    }
    return text;
  }

  /**
   * Returns a number that stands in for a random one. It differs between services, workers, locks,
   * calls and lines, but not between two tries of one call, so that the search can see a retry repeat.
   */
  public long draw() {
    Coroutine thread = Coroutine.current();
    Worker worker = thread.worker;
    int seed = thread.top == null ? 0 : program.seeds.get(thread.top.place());
    long n = Objects.hash(worker.locksMade, worker.lockCalls, worker.unlockCalls, seed);
    return new SplittableRandom(n ^ (long) (config.uuid().hashCode() ^ worker.index << 24) << 32).nextLong();
  }

  /** Notes that the running line relies on something that its own project may have otherwise. */
  public void caveat(String key, String text) {
    caveats.add(new Remark(key, text, Line.of(new Throwable())));
  }

  /** Stops the service at something that the real libraries can do, and the stand-ins cannot. */
  public Error lacks(String name) {
    return fail("java.no-stand-in-for-use", name);
  }

  /** Stops the service, and returns what to throw. */
  public Error fail(String key, String text) {
    return fail(key, text, new Throwable());
  }

  Error fail(String key, String text, Throwable trace) {
    if (!stopped) {
      failure = new Remark(key, text, Line.of(trace));
      stopped = true;
    }
    Guard.refuel();
    return new Coroutine.Killed();
  }

  void checkRunning() {
    if (stopped) {
      throw new Coroutine.Killed();
    }
  }

  void panic(Throwable cause) {
    try {
      panic = Line.describe(cause);
    } catch (RuntimeException | Error e) {
      panic = cause.getClass().getName(); // its own getMessage is broken
    }
  }
}
