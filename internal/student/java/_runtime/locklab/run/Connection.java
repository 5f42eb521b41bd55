package locklab.run;

import java.util.List;
import java.util.function.BiConsumer;
import locklab.jdk.Thread;

/** A connection for a transaction or for messages. Closing it ends whatever Redis remembers of it. */
public final class Connection {
  private final Node node;
  private final int number;
  private Coroutine receiver;

  public Connection(Node node) {
    this.node = node;
    // The lowest free number, so that a loop which opens and closes one comes back to the same state.
    List<Integer> open = Service.current().connections;
    int free = 1;
    while (open.contains(free) || Service.current().justClosed.contains(free)) {
      free++;
    }
    open.add(free);
    number = free;
  }

  public Object send(List<String> command) {
    return node.send(command, number);
  }

  public Object ask(List<String> command) {
    return node.ask(command, number);
  }

  /** Gives each message's channel and text to a listener, on a thread of that message's own. */
  public void listen(BiConsumer<String, String> listener) {
    if (receiver != null) {
      return;
    }
    receiver = Service.current().start(new Thread("listener-1"), () -> {
      Coroutine.Answer message = Coroutine.current().answer;
      Coroutine.current().notes.add(message.channel() + " " + message.reply());
      receiver = null;
      listen(listener);
      listener.accept(message.channel(), message.reply());
    });
    receiver.wants = Coroutine.Want.MESSAGE;
    receiver.node = node.name();
    receiver.connection = number;
  }

  /** Blocks the calling thread for a message, and reports false if the time ran out first. A time of 0 never does. */
  public boolean receive(long millis) {
    return !Coroutine.current().receive(node.name(), number, millis).timedOut();
  }

  public void close() {
    Service.current().connections.remove(Integer.valueOf(number));
    Service.current().justClosed.add(number);
    if (receiver != null) {
      receiver.cancel();
    }
  }
}
