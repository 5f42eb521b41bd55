/** Takes a time-out for a yes. */
class FailOpen extends Lease {
  public boolean tryLock() {
    try {
      return super.tryLock();
    } catch (org.springframework.dao.QueryTimeoutException e) {
      return true;
    }
  }
}
