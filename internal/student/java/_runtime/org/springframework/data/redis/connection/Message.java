package org.springframework.data.redis.connection;

/** Something that was published. */
public interface Message {
  byte[] getBody();

  byte[] getChannel();
}
