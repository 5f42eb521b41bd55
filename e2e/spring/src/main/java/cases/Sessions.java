package cases;

import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.springframework.data.redis.connection.Message;
import org.springframework.data.redis.connection.MessageListener;
import org.springframework.data.redis.core.RedisOperations;
import org.springframework.data.redis.core.SessionCallback;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.script.RedisScript;
import org.springframework.data.redis.listener.ChannelTopic;
import org.springframework.data.redis.listener.RedisMessageListenerContainer;
import org.springframework.data.redis.listener.Topic;

/** Transactions and subscriptions, which have connections of their own. */
public class Sessions extends Cases {
  public Sessions(StringRedisTemplate redis) {
    super(redis);
  }

  @Override
  public void run() {
    transactions();
    subscriptions();
  }

  private void checkSession(String name, Function<RedisOperations<String, String>, Object> body) {
    SessionCallback<Object> callback = new SessionCallback<>() {
      @Override
      @SuppressWarnings("unchecked")
      public <K, V> Object execute(RedisOperations<K, V> operations) {
        return body.apply((RedisOperations<String, String>) operations);
      }
    };
    check(name, () -> redis.execute(callback));
  }

  private void transactions() {
    checkSession("a transaction", ops -> {
      ops.watch(KEY);
      String before = ops.opsForValue().get(KEY);
      ops.multi();
      ops.opsForValue().set(KEY, "1");
      ops.opsForHash().put(OTHER, "f", "v");
      return all(before, ops.opsForValue().increment(KEY), ops.opsForValue().get(KEY), ops.hasKey(KEY), ops.delete(KEY),
          ops.opsForValue().setIfAbsent(KEY, "v", 30, TimeUnit.SECONDS), ops.expire(KEY, 30, TimeUnit.SECONDS), ops.exec());
    });
    checkSession("a transaction that is aborted", ops -> {
      ops.watch(List.of(KEY, OTHER));
      ops.opsForValue().set(KEY, "changed");
      ops.multi();
      ops.delete(KEY);
      return ops.exec();
    });
    checkSession("an empty transaction", ops -> {
      ops.multi();
      return ops.exec();
    });
    checkSession("a script in a transaction", ops -> {
      ops.multi();
      return all(ops.execute(RedisScript.of("return 1", Long.class), List.of()), ops.exec());
    });
    checkSession("an error in a transaction", ops -> {
      ops.multi();
      ops.opsForValue().set(KEY, "v");
      ops.opsForValue().increment(KEY);
      return ops.exec();
    });
    checkSession("unwatch", ops -> {
      ops.watch(KEY);
      return attempt(ops::unwatch);
    });
    checkSession("discard", ops -> {
      ops.multi();
      ops.opsForValue().increment(KEY);
      ops.discard();
      return ops.hasKey(KEY);
    });
    checkSession("multi twice", ops -> {
      ops.multi();
      ops.multi();
      return ops.exec();
    });
    checkSession("watch after multi", ops -> {
      ops.multi();
      return all(attempt(() -> ops.watch(KEY)), ops.exec());
    });
    checkSession("exec with no multi", ops -> ops.exec());
    checkSession("discard with no multi", ops -> attempt(ops::discard));
    checkSession("an EXEC whose reply is lost", ops -> {
      dropReply("EXEC");
      ops.multi();
      ops.opsForValue().increment(KEY);
      return ops.exec();
    });
    check("a transaction with no session", () -> {
      redis.watch(KEY);
      redis.multi();
      return all(redis.opsForValue().increment(KEY), outcome(redis::exec), redis.opsForValue().get(KEY));
    });
  }

  private RedisMessageListenerContainer started() {
    RedisMessageListenerContainer container = new RedisMessageListenerContainer();
    container.setConnectionFactory(redis.getConnectionFactory());
    container.afterPropertiesSet();
    container.start();
    return container;
  }

  private void subscriptions() {
    BlockingQueue<String> heard = new LinkedBlockingQueue<>();
    MessageListener listener = (message, pattern) -> heard.add(
        new String(message.getChannel()) + " " + new String(message.getBody()) + " " + message.toString() + " " + new String(pattern));
    MessageListener second = new MessageListener() {
      @Override
      public void onMessage(Message message, byte[] pattern) {
        heard.add("second");
      }
    };
    Topic news = new ChannelTopic("news");
    ChannelTopic sport = ChannelTopic.of("sport");

    RedisMessageListenerContainer container = started();
    check("a message", () -> {
      container.addMessageListener(listener, news);
      return all(redis.convertAndSend(news.getTopic(), "a"), heard.take());
    });
    check("a second channel", () -> {
      container.addMessageListener(listener, sport);
      return all(redis.convertAndSend(sport.getTopic(), "b"), heard.take());
    });
    check("a second listener", () -> {
      container.addMessageListener(second, news);
      container.removeMessageListener(listener, news);
      return all(redis.convertAndSend("news", "c"), heard.take());
    });
    check("a channel is left", () -> {
      container.removeMessageListener(listener);
      Thread.sleep(200);
      return redis.convertAndSend("sport", "d");
    });
    check("the last listener leaves", () -> {
      container.removeMessageListener(second, news);
      Thread.sleep(200);
      return redis.convertAndSend("news", "e");
    });
    check("a container that is stopped", () -> {
      container.stop();
      container.addMessageListener(listener, news);
      long before = redis.convertAndSend("news", "f");
      container.start();
      Object after = all(redis.convertAndSend("news", "g"), heard.take());
      container.stop();
      Thread.sleep(200);
      return all(before, after, redis.convertAndSend("news", "h"));
    });
    check("a later subscription that times out", () -> {
      container.start();
      dropReply("SUBSCRIBE");
      String outcome = attempt(() -> container.addMessageListener(listener, sport));
      container.stop();
      return outcome;
    });
    check("a first subscription that times out", () -> {
      RedisMessageListenerContainer fresh = started();
      dropCommand("SUBSCRIBE");
      return attempt(() -> fresh.addMessageListener(listener, news));
    });
  }
}
