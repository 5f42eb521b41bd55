package io.lettuce.core;

import java.util.List;
import locklab.run.Refused;

/** The options of a SET. */
public final class SetArgs {
  /** Starts a SetArgs. */
  public static final class Builder {
    private Builder() {}

    public static SetArgs nx() {
      return new SetArgs().nx();
    }

    public static SetArgs ex(long seconds) {
      return new SetArgs().ex(seconds);
    }

    public static SetArgs px(long millis) {
      return new SetArgs().px(millis);
    }
  }

  private List<String> expiry = List.of();
  private List<String> condition = List.of();

  public SetArgs() {}

  public SetArgs nx() {
    condition = List.of("NX");
    return this;
  }

  public SetArgs ex(long seconds) {
    expiry = List.of("EX", String.valueOf(seconds));
    return this;
  }

  public SetArgs px(long millis) {
    expiry = List.of("PX", String.valueOf(millis));
    return this;
  }

  @Refused
  public List<List<String>> words() {
    return List.of(expiry, condition);
  }
}
