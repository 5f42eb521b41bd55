package locklab;

import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.springframework.data.redis.connection.MessageListener;
import org.springframework.data.redis.connection.RedisConnectionFactory;
import org.springframework.data.redis.listener.ChannelTopic;
import org.springframework.data.redis.listener.RedisMessageListenerContainer;

/** What the twins wait on, on real Spring: a listener container and a semaphore. */
public final class Subscription implements AutoCloseable {
  private static RedisMessageListenerContainer container;

  private final Semaphore messages = new Semaphore(0);
  private final MessageListener listener = (message, pattern) -> messages.release();

  Subscription(RedisConnectionFactory connections, String channel) {
    synchronized (Subscription.class) {
      if (container == null) {
        container = new RedisMessageListenerContainer();
        container.setConnectionFactory(connections);
        container.afterPropertiesSet();
        container.start();
        // A container drops its connection with its last listener.
        container.addMessageListener((message, pattern) -> {}, new ChannelTopic("stay-connected"));
      }
    }
    container.addMessageListener(listener, new ChannelTopic(channel));
  }

  public void receive() {
    messages.acquireUninterruptibly();
  }

  public boolean receive(Duration timeout) {
    try {
      return messages.tryAcquire(timeout.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("interrupted while waiting", e);
    }
  }

  @Override
  public void close() {
    container.removeMessageListener(listener);
  }
}
