import org.springframework.data.redis.core.*;

/** Releases with WATCH, in place of a script. */
class Optimistic extends Lease {
  public void unlock() {
    redis.execute(new SessionCallback<Object>() {
      public Object execute(RedisOperations ops) {
        ops.watch(KEY);
        if (!owner().equals(ops.opsForValue().get(KEY))) {
          return null;
        }
        ops.multi();
        ops.delete(KEY);
        return ops.exec();
      }
    });
  }
}
