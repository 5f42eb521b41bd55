package locklab.run;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import locklab.jdk.Thread;

/**
 * Writes snapshots for snapshot.go. A word, a command or a stack is sent once, and by its number
 * after that.
 */
final class Reporter {
  private static final int SNAPSHOT = 1;
  private static final int END = 2;
  private static final int FAILURE = 3;
  private static final int CAVEAT = 4;

  private final Wire wire;
  private final Map<String, Integer> words = new HashMap<>();
  private final Map<List<String>, Integer> commands = new HashMap<>();
  private final Map<Stack, Integer> stacks = new HashMap<>();

  Reporter(Wire wire) {
    this.wire = wire;
  }

  void snapshot(Service service, boolean withMemory) {
    if (service.failure != null) {
      return;
    }
    wire.writeInt(SNAPSHOT);
    wire.writeList(service.workers, this::worker);
    wire.writeList(service.threads, this::thread);
    wire.writeList(service.connections, wire::writeInt);
    text(service.panic);
    service.output.report(wire);
    if (withMemory) {
      Memory memory = new Memory(service);
      wire.writeLong(memory.digest());
      wire.writeList(memory.times, wire::writeLong);
    } else {
      wire.writeLong(0);
      wire.writeInt(0);
    }
  }

  void end(Service service) {
    for (Service.Remark caveat : service.caveats) {
      wire.writeInt(CAVEAT);
      remark(caveat);
    }
    service.caveats.clear();
    wire.writeInt(service.failure == null ? END : FAILURE);
    if (service.failure != null) {
      remark(service.failure);
    }
    wire.flush();
  }

  private void remark(Service.Remark remark) {
    wire.writeString(remark.at().file());
    wire.writeInt(remark.at().number());
    wire.writeString(remark.key());
    wire.writeString(remark.text());
  }

  private void worker(Worker worker) {
    wire.writeInt(worker.phase.ordinal());
    wire.writeInt(worker.lockCalls);
    wire.writeInt(worker.locked);
    wire.writeInt(worker.unlockCalls);
    wire.writeInt(worker.sales);
    text(worker.error);
    wire.writeInt(worker.failedIn.ordinal());
    wire.writeInt(worker.strongestHold().ordinal());
    wire.writeBoolean(!worker.holds.isEmpty() && worker.strongestHold() == Worker.Mode.NOT_HELD);
    wire.writeLong(worker.holds.isEmpty() ? 0 : worker.holds.get(worker.holds.size() - 1).token);
  }

  private void thread(Coroutine thread) {
    boolean hasWayOn = thread.hasWayOn();
    wire.writeInt(thread.id);
    wire.writeInt(thread.worker.index);
    wire.writeInt(thread.wants.ordinal());
    word(thread.node);
    if (isNew(commands, thread.command)) {
      wire.writeList(thread.command, this::word);
    }
    wire.writeInt(thread.connection);
    wire.writeLong(thread.delayMillis);
    wire.writeBoolean(hasWayOn);
    if (isNew(stacks, thread.stack())) {
      wire.writeList(thread.stack().places, wire::writeInt);
    }
    wire.writeInt(thread.top == null ? 0 : thread.top.recursion());
    if (thread.wants == Coroutine.Want.BLOCK) {
      wire.writeInt(thread.blockedOn.on.ordinal());
      behind(thread, hasWayOn ? List.of() : thread.blockedOn.holders.get());
    }
  }

  /** Writes the ids of the holders that are still running. */
  private void behind(Coroutine blocked, Collection<Thread> holders) {
    List<Integer> ids = new ArrayList<>();
    for (Coroutine other : blocked.service.threads) {
      for (Thread holder : holders) {
        if (holder == other.thread) {
          ids.add(other.id);
        }
      }
    }
    wire.writeList(ids, wire::writeInt);
  }

  private void text(String text) {
    word(text.isEmpty() ? text : Bytes.ofText(text));
  }

  private void word(String bytes) {
    if (isNew(words, bytes)) {
      wire.writeBytes(Bytes.toArray(bytes));
    }
  }

  /** Writes a value's number, and reports whether the value itself must follow. */
  private <T> boolean isNew(Map<T, Integer> sent, T value) {
    Integer known = sent.putIfAbsent(value, sent.size());
    wire.writeInt(known == null ? sent.size() - 1 : known);
    return known == null;
  }
}
