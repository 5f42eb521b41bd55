package orders;

import common.*;

@Data
@ConfigurationProperties("order-lock")
class Naming {
  private String keyPrefix;
}

@Component
public class OrderLock {
  @Autowired private Naming naming;

  public boolean lock(String key) {
    return RedisUtil.setIfAbsent(naming.getKeyPrefix().concat(key), "1", Integer.parseInt(Settings.getProperty("lock.seconds", "0")));
  }

  public void unlock(String key) {
    RedisUtil.delete(naming.getKeyPrefix().concat(key));
  }
}
