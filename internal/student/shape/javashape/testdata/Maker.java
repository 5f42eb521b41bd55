import org.redisson.api.*;

public class Maker {
  @Autowired private RedissonClient redisson;

  public RLock getLock(String name) {
    return redisson.getReadWriteLock("shop:" + name).writeLock();
  }
}
