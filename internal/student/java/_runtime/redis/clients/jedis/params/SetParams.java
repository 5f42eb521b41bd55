package redis.clients.jedis.params;

import java.util.ArrayList;
import java.util.List;
import locklab.run.Refused;

/** The options of a SET, from Jedis 3 on. */
public final class SetParams {
  private List<String> condition = List.of();
  private List<String> expiry = List.of();

  public SetParams() {}

  public static SetParams setParams() {
    return new SetParams();
  }

  public SetParams nx() {
    condition = List.of("NX");
    return this;
  }

  public SetParams xx() {
    condition = List.of("XX");
    return this;
  }

  public SetParams ex(long seconds) {
    expiry = List.of("EX", String.valueOf(seconds));
    return this;
  }

  public SetParams px(long millis) {
    expiry = List.of("PX", String.valueOf(millis));
    return this;
  }

  @Refused
  public List<String> words() {
    List<String> words = new ArrayList<>(condition);
    words.addAll(expiry);
    return words;
  }
}
