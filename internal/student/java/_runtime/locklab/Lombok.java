package locklab;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What the code that lombok.go writes for Lombok's annotations refers to. */
public final class Lombok {
  public static final Logger log = LoggerFactory.getLogger("log");

  private Lombok() {}

  /** Throws a checked exception without declaring it. */
  @SuppressWarnings("unchecked")
  public static <T extends Throwable> RuntimeException sneakyThrow(Throwable thrown) throws T {
    throw (T) thrown;
  }
}
