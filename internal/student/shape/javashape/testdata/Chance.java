import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.*;
import java.util.concurrent.TimeUnit;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.script.RedisScript;

public class Chance {
  private static final String FREE = "return redis.call('GET', KEYS[1]) == ARGV[1] and redis.call('DEL', KEYS[1]) or 0";
  @Autowired private StringRedisTemplate redis;

  private String take(String key, String id) {
    return redis.opsForValue().setIfAbsent(key, id, 3, TimeUnit.SECONDS) ? id : null;
  }

  public String lockByFraction(String key) {
    return take(key, "" + Math.random());
  }

  public String lockByNumber(String key) {
    return take(key, "" + new Random().nextInt(Integer.MAX_VALUE));
  }

  public String lockByHost(String key) throws UnknownHostException {
    return take(key, InetAddress.getLocalHost().getHostAddress());
  }

  public void unlock(String key, String token) {
    redis.execute(RedisScript.of(FREE, Long.class), List.of(key), token);
  }
}
