package locklab.run;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import locklab.jdk.Thread;
import locklab.spring.Session;

/** One thread of a service, or one run of a task, as process.Thread describes it. */
public final class Coroutine {
  /** In the order of process.Want. */
  enum Want { START, REPLY, SLEEP, WORK, READING, BLOCK, MESSAGE }

  /** As process.Answer. The reply and the channel are bytes, each in a char. */
  record Answer(int position, String reply, String channel, long nanos, boolean timedOut) {}

  /** Unwinds the threads of a service that has been stopped. */
  static final class Killed extends Error {
    private static final long serialVersionUID = 1;

    Killed() {
      super(null, null, false, false);
    }
  }

  private static Coroutine current;

  final transient Service service;
  final transient int id;
  /** The one that it is, or that started it. */
  final Worker worker;
  /** It is null for a task that no thread has taken yet. */
  Thread thread;
  private final Runnable body;
  /** Its innermost call in the lock or the sale. */
  Frame top;
  /** What a stand-in has in its own variables while it parks. Memory sees no others. */
  public final List<Object> notes = new ArrayList<>();
  /** Its SessionCallback's, or null. */
  public Session session;
  final List<Detour> detours = new ArrayList<>();

  // What it is parked at. The engine takes account of these itself.
  transient Want wants = Want.START;
  transient String node = "";
  transient List<String> command = List.of();
  transient int connection;
  transient long delayMillis;
  /** Where it is shown while it is in none of the lock's calls. */
  transient Stack startedAt;

  Wait blockedOn;
  transient Answer answer;
  transient Carrier carrier;

  Coroutine(Service service, int id, Worker worker, Thread thread, Runnable body) {
    this.service = service;
    this.id = id;
    this.worker = worker;
    this.thread = thread;
    this.body = body;
    startedAt = service.launch.noCalls();
  }

  public static Coroutine current() {
    return current;
  }

  public Thread thread() {
    return thread;
  }

  public Worker worker() {
    return worker;
  }

  public Frame innermostCall() {
    return top;
  }

  /** Drops the frames that an exception has ended, where no code of the lock's has caught it. */
  public void leaveCalls(Frame upTo) {
    top = upTo;
  }

  boolean hasStarted() {
    return carrier != null;
  }

  public boolean hasEnded() {
    return !service.threads.contains(this);
  }

  /** Removes it, unless it has started. */
  void cancel() {
    if (!hasStarted()) {
      service.threads.remove(this);
    }
  }

  Stack stack() {
    return top == null ? startedAt : top.stack();
  }

  /** Reports whether it could go on now, in place of waiting for its delay. */
  boolean hasWayOn() {
    return switch (wants) {
      case START -> delayMillis == 0 && thread != worker.thread;
      case SLEEP -> thread.hasInterrupt() || blockedOn != null && blockedOn.hasWayOn();
      case BLOCK -> blockedOn.hasWayOn();
      default -> false;
    };
  }

  void runOn(Carrier mine) {
    carrier = mine;
    wake();
    try {
      try {
        body.run();
      } catch (Exception e) {
        service.output.print("Exception in thread " + thread.getName() + ": " + Line.describe(e) + "\n");
      }
    } catch (Killed e) {
      // The service has stopped, and nobody is listening.
    } catch (Throwable e) {
      Guard.caught(e);
      service.panic(e);
    }
    while (!detours.isEmpty()) {
      detours.get(detours.size() - 1).handOver(); // so that it unwinds, and frees its carrier
    }
    top = null;
    service.threads.remove(this);
  }

  private void wake() {
    current = this;
    blockedOn = null;
    if (wants != Want.READING) { // which is answered within a step
      service.justClosed.clear();
    }
    Guard.refuel();
  }

  private Answer park(Want want, String node, List<String> command, int connection, long delayMillis) {
    service.checkRunning();
    this.wants = want;
    this.node = node;
    this.command = command;
    this.connection = connection;
    this.delayMillis = delayMillis;
    Coroutine next = Runner.next();
    if (next != this) {
      Carrier.handTo(next);
      carrier.awaitTurn();
    }
    wake();
    service.checkRunning();
    return answer;
  }

  private Answer park(Want want, long delayMillis) {
    return park(want, "", List.of(), 0, delayMillis);
  }

  Answer send(String node, List<String> command, int connection) {
    return park(Want.REPLY, node, command, connection, 0);
  }

  Answer receive(String node, int connection, long delayMillis) {
    return park(Want.MESSAGE, node, List.of(), connection, delayMillis);
  }

  /** A delay of 0 is no deadline. */
  Answer block(Wait wait, long delayMillis) {
    blockedOn = wait;
    return park(wait.on == Wait.On.TIME ? Want.SLEEP : Want.BLOCK, delayMillis);
  }

  /** Returns the nanoseconds since the run began. */
  long readClock() {
    return park(Want.READING, 0).nanos();
  }

  public void sleep(long millis) throws InterruptedException {
    checkInterrupt();
    park(Want.SLEEP, Math.max(millis, 1));
    checkInterrupt();
  }

  /** Stands for the slow part of a sale. Like a call to a bank, it cannot be cut short. */
  public void work(Duration time) throws InterruptedException {
    park(Want.WORK, Math.max(time.toMillis(), 1));
    checkInterrupt();
  }

  private static void checkInterrupt() throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException("sleep interrupted");
    }
  }
}
