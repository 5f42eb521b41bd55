package real;

import io.lettuce.core.TimeoutOptions;
import io.lettuce.core.protocol.CommandArgs;
import io.lettuce.core.protocol.RedisCommand;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Gives a command that the proxy will drop a time-out that a test can wait for. Every other
 * has the usual minute, so that none times out only because the machine is busy.
 */
public final class Timeouts extends TimeoutOptions.TimeoutSource {
  public static final Timeouts SHARED = new Timeouts();

  private static final long SHORT_MILLIS = 300;
  private static final long USUAL_MILLIS = 60_000;

  /** How Lettuce writes the arguments of a case's request for a drop. */
  private static final Pattern REQUEST = Pattern.compile("key<drop-\\w+> value<(\\w+)>");

  private String nextToDrop;
  private CommandArgs<?, ?> dropped;

  private Timeouts() {}

  /** The name EVAL stands for EVALSHA too. */
  public synchronized void expectDrop(String name) {
    nextToDrop = name;
  }

  // Lettuce may ask twice about one command.
  @Override
  public synchronized long getTimeout(RedisCommand<?, ?, ?> command) {
    String name = command.getType().toString();
    Matcher request = REQUEST.matcher(name.equals("PUBLISH") ? command.getArgs().toCommandString() : "");
    if (request.matches()) {
      expectDrop(request.group(1));
    } else if (nextToDrop != null && name.startsWith(nextToDrop)) {
      nextToDrop = null;
      dropped = command.getArgs();
      return SHORT_MILLIS;
    }
    return dropped != null && command.getArgs() == dropped ? SHORT_MILLIS : USUAL_MILLIS;
  }
}
