package locklab.run;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.locks.LockSupport;

/** A real thread, which carries one coroutine at a time. Only one carrier is ever awake. */
final class Carrier extends Thread {
  /** Enough for the deepest stack that Frame allows, of the largest frames that inspect.go does. */
  private static final long STACK_BYTES = 32 << 20;

  private static final Deque<Carrier> IDLE = new ArrayDeque<>();

  private volatile Coroutine turn;
  private Runnable errand;

  private Carrier() {
    super(null, null, "carrier", STACK_BYTES);
  }

  /** Wakes a coroutine. The caller must touch nothing more until its own turn comes. */
  static void handTo(Coroutine next) {
    Carrier carrier = next.hasStarted() ? next.carrier : free();
    carrier.turn = next;
    LockSupport.unpark(carrier);
  }

  private static Carrier free() {
    Carrier carrier = IDLE.poll();
    if (carrier == null) {
      carrier = new Carrier();
      carrier.start();
    }
    return carrier;
  }

  /** Returns one that runs an errand when it is handed a coroutine, and then hands that on. */
  static Carrier forErrand(Runnable errand) {
    Carrier carrier = free();
    carrier.errand = errand;
    return carrier;
  }

  Coroutine awaitTurn() {
    while (turn == null) {
      LockSupport.park();
    }
    Coroutine mine = turn;
    turn = null;
    return mine;
  }

  @Override
  public void run() {
    try {
      while (true) {
        Coroutine next = awaitTurn();
        if (errand != null) {
          errand.run();
          errand = null;
        }
        while (!next.hasStarted()) {
          next.runOn(this);
          next = Runner.next();
        }
        IDLE.push(this);
        handTo(next);
      }
    } catch (Throwable e) {
      Exit.after(e); // no other thread would wake up to say that this one broke
    }
  }
}
