package locklab;

import locklab.run.Refused;

/** Calls a method that is a whole sale, with its lock inline. */
public abstract class Entry extends Caller {
  protected Entry() {}

  /** Runs once for each sale. What it returns runs until it has touched the stock. */
  protected abstract Steps prepare() throws Exception;

  /** Returns the stock's key, or "" for any that has a usual name. */
  public String stock() {
    return "";
  }

  @Refused
  public final Steps prepared() throws Exception {
    startOnce();
    return prepare();
  }
}
