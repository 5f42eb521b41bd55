/** Lets its owner in again, and takes the whole service for the owner. */
class NoThreadId extends Lease {
  String owner() {
    return SERVICE;
  }

  public boolean tryLock() {
    return super.tryLock() || owner().equals(redis.opsForValue().get(KEY));
  }
}
