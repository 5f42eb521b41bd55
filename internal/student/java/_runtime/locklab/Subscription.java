package locklab;

import java.time.Duration;
import java.util.List;
import locklab.run.Connection;
import locklab.run.Node;

/** A connection that listens to one channel, for the thread that asks. It is the Java of stages.Subscription. */
public final class Subscription implements AutoCloseable {
  private final Connection connection;

  Subscription(Node node, String channel) {
    connection = new Connection(node);
    try {
      connection.send(List.of("SUBSCRIBE", channel));
    } catch (RuntimeException e) {
      connection.close();
      throw e;
    }
  }

  /** Waits for a message, however long that takes. */
  public void receive() {
    connection.receive(0);
  }

  /** Waits for a message, and reports false if none came in time. */
  public boolean receive(Duration timeout) {
    return connection.receive(Math.max(timeout.toMillis(), 1));
  }

  @Override
  public void close() {
    connection.close();
  }
}
