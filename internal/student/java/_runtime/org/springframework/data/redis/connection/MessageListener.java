package org.springframework.data.redis.connection;

/** Is told of each message, on a background thread. */
@FunctionalInterface
public interface MessageListener {
  void onMessage(Message message, byte[] pattern);
}
