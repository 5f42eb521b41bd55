package locklab.jdk;

import java.util.concurrent.TimeUnit;
import locklab.run.Wait;

/** Stands in for java.util.concurrent.CountDownLatch. */
public class CountDownLatch {
  private int count;

  public CountDownLatch(int count) {
    if (count < 0) {
      throw new IllegalArgumentException("count < 0");
    }
    this.count = count;
  }

  public void await() throws InterruptedException {
    await(Wait.FOREVER, TimeUnit.MILLISECONDS);
  }

  public boolean await(long time, TimeUnit unit) throws InterruptedException {
    return new Wait(Wait.On.THREAD, () -> count == 0).atMost(time, unit);
  }

  public void countDown() {
    count = Math.max(count - 1, 0);
  }

  public long getCount() {
    return count;
  }
}
