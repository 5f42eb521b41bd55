/** A bean, so that one thread's flag is every thread's. */
@Component
class SharedField extends Lease {
  boolean held;

  public boolean tryLock() {
    return held = held || super.tryLock();
  }

  public void unlock() {
    held = false;
    super.unlock();
  }
}
