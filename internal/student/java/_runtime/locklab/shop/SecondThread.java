package locklab.shop;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.Lock;
import locklab.run.Coroutine;

/** Holds the lock while another request to the same service tries for it. It touches no stock. */
public class SecondThread extends Sale {
  @Override
  public void sell() throws InterruptedException {
    Lock lock = newLock();
    lock.lock();
    AtomicBoolean gotIn = new AtomicBoolean();
    new Thread(() -> gotIn.set(Coroutine.current().worker().makeLock().tryLock())).start();
    work(workTime);
    if (gotIn.get()) {
      throw new Refused("a second thread got in");
    }
    lock.unlock();
  }
}
