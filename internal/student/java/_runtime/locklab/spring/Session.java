package locklab.spring;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import locklab.run.Connection;
import locklab.run.Coroutine;
import locklab.run.Node;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.InvalidDataAccessApiUsageException;

/** A thread's hold on one connection, for WATCH and MULTI. Other commands use it only within a MULTI. */
public final class Session {
  private final Node node;
  private Connection connection; // null until it is needed
  /** How to read the reply to each command that is queued, or null outside a MULTI. */
  private List<Function<Object, ?>> queued;
  /** Lettuce does not wait for a queued command, so its failure is thrown by exec. */
  private DataAccessException failure;

  private Session(Node node) {
    this.node = node;
  }

  private static Session of(Node node) {
    Session session = Coroutine.current().session;
    return session != null && session.node.equals(node) ? session : null;
  }

  /** Runs some code in the thread's session. If it has none, the code gets one that ends with it. */
  public static <T> T within(Node node, Function<Session, T> code) {
    if (of(node) != null) {
      return code.apply(of(node));
    }
    Coroutine thread = Coroutine.current();
    Session outer = thread.session;
    Session session = new Session(node);
    thread.session = session;
    try {
      return code.apply(session);
    } finally {
      thread.session = outer;
      if (session.connection != null) {
        session.connection.close();
      }
    }
  }

  /** Sends a command and reads its reply. Within a MULTI it queues the command, and returns null. */
  public static <T> T send(Node node, List<String> command, Function<Object, T> read) {
    Session session = of(node);
    if (session == null || session.queued == null) {
      return read.apply(node.send(command));
    }
    session.queued.add(read);
    session.queue(command);
    return null;
  }

  // The engine forgets a connection's MULTI at a time-out, so nothing more may be sent on it.
  private void queue(List<String> command) {
    try {
      if (failure == null) {
        send(command);
      }
    } catch (DataAccessException e) {
      failure = e;
    }
  }

  public Object send(List<String> command) {
    if (connection == null) {
      connection = new Connection(node);
    }
    return connection.send(command);
  }

  public Object watch(List<String> command) {
    if (queued != null) {
      throw new InvalidDataAccessApiUsageException("WATCH is not supported when a transaction is active");
    }
    return send(command);
  }

  public Object multi() {
    if (queued == null) {
      queued = new ArrayList<>();
      queue(List.of("MULTI"));
    }
    return null;
  }

  public Object discard() {
    return end(() -> send(List.of("DISCARD")));
  }

  /** Returns an empty list if the transaction was aborted. */
  public List<Object> exec() {
    return end(() -> {
      List<?> replies = (List<?>) send(List.of("EXEC"));
      List<Object> results = new ArrayList<>();
      for (int i = 0; replies != null && i < replies.size(); i++) {
        if (replies.get(i) instanceof Node.Refusal refusal) {
          throw refusal.asSpring();
        }
        results.add(queued.get(i).apply(replies.get(i)));
      }
      return results;
    });
  }

  private <T> T end(Supplier<T> command) {
    try {
      if (failure != null) {
        connection.close();
        connection = null;
        throw failure;
      }
      return command.get();
    } finally {
      queued = null;
      failure = null;
    }
  }
}
