package locklab.run;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The main class of a JVM that runs one program at a time, as the Go program tells it to.
 *
 * <p>It has no thread of its own. Whichever thread has just parked calls {@link #next}, which
 * reports to Go and reads what to do. So a retry loop needs no switch between threads.
 */
public final class Runner {
  // Requests, as host.go sends them.
  private static final int OPEN = 1;
  private static final int ADVANCE = 2;
  private static final int CLOSE = 3;

  private static final Wire WIRE = new Wire();
  private static final Map<String, Service> SERVICES = new HashMap<>();
  private static final Deque<Coroutine> DYING = new ArrayDeque<>();
  private static final Deque<Coroutine.Answer> ANSWERS = new ArrayDeque<>();

  private static Launch launch;
  private static Reporter reporter;
  private static Service called; // the service of the request in hand, or null
  private static boolean each; // whether that request wants a snapshot after every answer
  private static boolean answered; // whether the service has run since the last report
  private static boolean closing;

  private Runner() {}

  public static void main(String[] args) {
    Exit.prepare();
    Exit.prepare();
    Output.capture();
    Carrier.handTo(next());
  }

  /** Returns the coroutine that is to run now, with its answer set. */
  static Coroutine next() {
    while (true) {
      if (!DYING.isEmpty()) {
        return DYING.remove();
      }
      if (called != null) {
        Coroutine resumed = advance();
        if (resumed != null) {
          return resumed;
        }
      } else if (closing) {
        closing = false;
        SERVICES.values().forEach(service -> service.program.clearStatics());
        SERVICES.clear();
        Layout.forgetPrograms();
        WIRE.writeBoolean(!Guard.isJvmSuspect());
        WIRE.flush();
      } else {
        readRequest();
      }
    }
  }

  /** Takes the next answer of the request in hand. If there is none, it ends the reply. */
  private static Coroutine advance() {
    if (each && answered) {
      reporter.snapshot(called, false);
    }
    Coroutine.Answer answer = ANSWERS.poll();
    answered = called.failure == null && answer != null && answer.position() < called.threads.size();
    if (answered) {
      Coroutine resumed = called.threads.get(answer.position());
      resumed.answer = answer;
      return resumed;
    }
    if (!each) {
      reporter.snapshot(called, true);
    }
    reporter.end(called);
    ANSWERS.clear();
    called = null;
    return null;
  }

  private static void readRequest() {
    switch (WIRE.readInt()) {
      case OPEN -> {
        launch = Launch.read(WIRE);
        reporter = new Reporter(WIRE);
      }
      case ADVANCE -> readCall();
      case CLOSE -> {
        SERVICES.values().forEach(Runner::stop);
        closing = true;
      }
      default -> throw new IllegalStateException("unknown request");
    }
  }

  private static void readCall() {
    String uuid = WIRE.readString();
    if (WIRE.readBoolean()) {
      stop(SERVICES.get(uuid));
      SERVICES.put(uuid, new Service(launch, Config.read(uuid, WIRE), launch.program().takeLoader()));
    }
    called = SERVICES.get(uuid);
    each = WIRE.readBoolean();
    ANSWERS.addAll(WIRE.readList(() -> new Coroutine.Answer(
        WIRE.readInt(), Bytes.of(WIRE.readBytes()), Bytes.of(WIRE.readBytes()), WIRE.readLong(), WIRE.readBoolean())));
  }

  private static void stop(Service service) {
    if (service == null) {
      return;
    }
    service.stopped = true;
    // Its threads unwind before the loader's next service runs.
    service.program.giveBack(service.loader);
    for (Coroutine thread : List.copyOf(service.threads)) {
      if (thread.hasStarted()) {
        DYING.add(thread);
      }
    }
  }
}
