package cn.hutool.core.thread;

import java.util.concurrent.TimeUnit;
import locklab.jdk.Methods;
import locklab.jdk.Thread;

/** Hutool's sleep, which answers an interrupt with false. */
public final class ThreadUtil {
  private ThreadUtil() {}

  public static boolean sleep(long millis) {
    return sleep(millis, TimeUnit.MILLISECONDS);
  }

  public static boolean sleep(Number time, TimeUnit unit) {
    try {
      Methods.sleep(unit, time.longValue());
      return true;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }
}
