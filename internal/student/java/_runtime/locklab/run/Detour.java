package locklab.run;

import java.util.concurrent.Callable;
import locklab.Lombok;

/**
 * A call that stops half-way and goes on later, on the same simulated thread. A lock that takes a
 * callback runs as one: it stops in the callback for as long as the sale holds it. It has a carrier of its own.
 */
public final class Detour {
  private final Coroutine thread = Coroutine.current();
  // The side that is not running: the detour, or its caller.
  private transient Carrier otherCarrier;
  private Frame otherTop;

  private boolean running;
  private boolean stopped; // as it does only once
  private boolean ended;
  private Throwable thrown;

  private Detour() {}

  /** Runs some code until it calls {@link #stop}. It returns null if the code ends first. */
  public static Detour start(Callable<?> code) {
    Detour detour = new Detour();
    detour.thread.detours.add(detour);
    detour.otherCarrier = Carrier.forErrand(() -> detour.run(code));
    detour.resume();
    return detour.ended ? null : detour;
  }

  private void run(Callable<?> code) {
    try {
      code.call();
    } catch (Throwable e) {
      thrown = e;
    }
    ended = true;
    thread.detours.remove(this);
    changeSides();
  }

  /** Goes back to whoever started the running detour, and returns when that resumes it. */
  public static void stop() {
    Detour innermost = null;
    for (Detour detour : Coroutine.current().detours) {
      innermost = detour.running ? detour : innermost;
    }
    if (innermost == null) {
      throw Service.current().lacks("a callback on another thread");
    }
    if (!innermost.stopped) {
      innermost.stopped = true;
      innermost.handOver();
      Service.current().checkRunning();
    }
  }

  /** Lets the code go on, and throws what it does. */
  public void resume() {
    handOver();
    if (thrown != null) {
      throw Lombok.sneakyThrow(thrown);
    }
  }

  void handOver() {
    Carrier mine = thread.carrier;
    changeSides();
    Carrier.handTo(thread);
    mine.awaitTurn();
  }

  private void changeSides() {
    Carrier carrier = thread.carrier;
    Frame top = thread.top;
    thread.carrier = otherCarrier;
    thread.top = otherTop;
    otherCarrier = carrier;
    otherTop = top;
    running = !running;
  }
}
