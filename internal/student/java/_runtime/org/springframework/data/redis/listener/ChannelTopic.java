package org.springframework.data.redis.listener;

/** One channel, by its name. */
public class ChannelTopic implements Topic {
  private final String name;

  public ChannelTopic(String name) {
    this.name = name;
  }

  public static ChannelTopic of(String name) {
    return new ChannelTopic(name);
  }

  @Override
  public String getTopic() {
    return name;
  }
}
