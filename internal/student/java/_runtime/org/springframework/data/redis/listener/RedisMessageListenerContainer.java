package org.springframework.data.redis.listener;

import io.lettuce.core.RedisCommandTimeoutException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import locklab.run.Bytes;
import locklab.run.Connection;
import locklab.run.Monitor;
import locklab.run.Node;
import locklab.run.Refused;
import locklab.run.Service;
import locklab.spring.Commands;
import locklab.spring.Published;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.QueryTimeoutException;
import org.springframework.data.redis.connection.MessageListener;
import org.springframework.data.redis.connection.RedisConnectionFactory;
import org.springframework.data.redis.listener.adapter.RedisListenerExecutionFailedException;

/** Listens to channels on one connection, which is open for as long as it has a listener. */
public class RedisMessageListenerContainer {
  private record Entry(MessageListener listener, String channel) {}

  private final List<Entry> entries = new ArrayList<>();
  private Node node;
  private boolean running;
  private Connection connection;

  public RedisMessageListenerContainer() {}

  public void setConnectionFactory(RedisConnectionFactory connections) {
    node = (Node) connections;
  }

  public void afterPropertiesSet() {
    if (node == null) {
      throw new IllegalArgumentException("RedisConnectionFactory is not set");
    }
  }

  public void start() {
    inTurn(() -> {
      if (!running) {
        running = true;
        subscribe(channels());
      }
    });
  }

  public void stop() {
    inTurn(() -> {
      running = false;
      disconnect();
    });
  }

  /** Returns once Redis has confirmed the subscription, if the container is running. */
  public void addMessageListener(MessageListener listener, Topic topic) {
    Entry entry = new Entry(listener, Bytes.ofText(topic.getTopic()));
    inTurn(() -> {
      if (!entries.contains(entry)) {
        entries.add(entry);
      }
      subscribe(Set.of(entry.channel));
    });
  }

  @Refused
  public void addMessageListener(MessageListener listener, Collection<? extends Topic> topics) {
    throw new UnsupportedOperationException();
  }

  public void removeMessageListener(MessageListener listener, Topic topic) {
    remove(listener, Bytes.ofText(topic.getTopic()));
  }

  public void removeMessageListener(MessageListener listener) {
    remove(listener, null);
  }

  @Refused
  public void removeMessageListener(MessageListener listener, Collection<? extends Topic> topics) {
    throw new UnsupportedOperationException();
  }

  private void remove(MessageListener listener, String channel) {
    inTurn(() -> {
      Set<String> left = channels();
      entries.removeIf(entry -> entry.listener.equals(listener) && (channel == null || entry.channel.equals(channel)));
      left.removeAll(channels());
      if (entries.isEmpty()) {
        disconnect();
      } else if (connection != null && !left.isEmpty()) {
        send("UNSUBSCRIBE", left);
      }
    });
  }

  /** Keeps one thread from closing the connection while another waits for a reply on it. */
  private void inTurn(Runnable change) {
    Monitor.enter(entries);
    try {
      change.run();
    } finally {
      Monitor.exit(entries);
    }
  }

  private Set<String> channels() {
    Set<String> channels = new LinkedHashSet<>();
    entries.forEach(entry -> channels.add(entry.channel));
    return channels;
  }

  private void subscribe(Set<String> channels) {
    if (!running || channels.isEmpty()) {
      return;
    }
    if (connection != null) {
      send("SUBSCRIBE", channels);
      return;
    }
    connection = new Connection(node);
    try {
      connection.send(Commands.command("SUBSCRIBE", List.copyOf(channels())));
      connection.listen(this::dispatch);
    } catch (DataAccessException e) {
      disconnect();
      throw new RedisListenerExecutionFailedException("the subscription failed with " + e.getClass().getSimpleName());
    }
  }

  private void send(String name, Set<String> channels) {
    try {
      connection.send(Commands.command(name, List.copyOf(channels)));
    } catch (QueryTimeoutException e) {
      // At a time-out the engine drops all of a connection's subscriptions, where Lettuce keeps them.
      connection.send(Commands.command("SUBSCRIBE", List.copyOf(channels())));
      throw new RedisCommandTimeoutException("Command timed out");
    }
  }

  private void disconnect() {
    if (connection != null) {
      connection.close();
      connection = null;
    }
  }

  /** Each listener has a thread of its own. The first has the one that the message came on. */
  private void dispatch(String channel, String text) {
    Runnable first = null;
    for (Entry entry : entries) {
      Runnable call = () -> entry.listener.onMessage(new Published(channel, text), Bytes.toArray(channel));
      if (entry.channel.equals(channel) && first == null) {
        first = call;
      } else if (entry.channel.equals(channel)) {
        Service.current().start(new locklab.jdk.Thread("listener-1"), call);
      }
    }
    if (first != null) {
      first.run();
    }
  }
}
