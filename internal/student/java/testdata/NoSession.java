/** Watches with no SessionCallback, so the WATCH ends with its own call. */
class NoSession extends Lease {
  public void unlock() {
    redis.watch(KEY);
    if (owner().equals(redis.opsForValue().get(KEY))) {
      redis.multi();
      redis.delete(KEY);
      redis.exec();
    }
  }
}
