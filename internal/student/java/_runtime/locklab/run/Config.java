package locklab.run;

import java.time.Duration;
import java.util.List;

/** A service's settings, as process.Config describes them. */
public record Config(
    String uuid,
    int ordinal,
    List<Numbers> workers,
    String key,
    List<String> lockNodes,
    Duration ttl,
    Duration retry,
    Duration renewEvery,
    Duration work,
    int sales,
    String input) {

  /** A worker's thread id, and that of the first background thread that it starts. */
  record Numbers(int worker, int timer) {}

  static Config read(String uuid, Wire wire) {
    return new Config(
        uuid,
        wire.readInt(),
        wire.readList(() -> new Numbers(wire.readInt(), wire.readInt())),
        wire.readString(),
        wire.readList(wire::readString),
        Duration.ofNanos(wire.readLong()),
        Duration.ofNanos(wire.readLong()),
        Duration.ofNanos(wire.readLong()),
        Duration.ofNanos(wire.readLong()),
        wire.readInt(),
        wire.readString());
  }
}
