import java.util.concurrent.locks.*;

/** Lets one thread of a service ask Redis at a time, and keeps that mutex if Redis fails. */
class LocalFirst extends Lease {
  static final Lock LOCAL = new ReentrantLock();

  public void lock() {
    LOCAL.lock();
    super.lock();
  }

  public void unlock() {
    super.unlock();
    LOCAL.unlock();
  }
}
