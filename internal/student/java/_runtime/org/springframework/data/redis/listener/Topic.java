package org.springframework.data.redis.listener;

/** What a listener listens to. */
public interface Topic {
  String getTopic();
}
