/** Compares its own nanoTime with a deadline from another machine's. */
class NanoStamp extends Lease {
  public boolean tryLock() {
    if (redis.opsForValue().setIfAbsent(KEY, "" + (System.nanoTime() + 3_000_000_000L))) {
      return true;
    }
    String deadline = redis.opsForValue().get(KEY);
    return deadline != null && Long.parseLong(deadline) < System.nanoTime();
  }

  public void unlock() {
    redis.delete(KEY);
  }
}
