import java.util.concurrent.*;
import org.springframework.data.redis.connection.MessageListener;
import org.springframework.data.redis.listener.*;

/** Sleeps until a release is published, or for a TTL. */
class Waking extends Lease {
  RedisMessageListenerContainer listeners;

  @SneakyThrows
  public void lock() {
    Semaphore released = new Semaphore(0);
    MessageListener listener = (message, pattern) -> released.release();
    try {
      listeners.addMessageListener(listener, ChannelTopic.of("released"));
      while (!tryLock()) {
        released.tryAcquire(3, TimeUnit.SECONDS);
      }
    } finally {
      listeners.removeMessageListener(listener);
    }
  }

  public void unlock() {
    super.unlock();
    redis.convertAndSend("released", "");
  }
}
