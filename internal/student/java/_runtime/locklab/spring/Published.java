package locklab.spring;

import locklab.run.Bytes;
import org.springframework.data.redis.connection.Message;

/** A message, whose channel and text are {@link Bytes}. */
public record Published(String channel, String text) implements Message {
  @Override
  public byte[] getBody() {
    return Bytes.toArray(text);
  }

  @Override
  public byte[] getChannel() {
    return Bytes.toArray(channel);
  }

  @Override
  public String toString() {
    return Bytes.toText(text);
  }
}
