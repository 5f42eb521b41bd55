import java.util.*;
import java.util.concurrent.*;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.script.RedisScript;

@EnableAsync
@Component
class Keeper {
  @Autowired private StringRedisTemplate redis;

  @Async
  public void keep(String key, String id) throws InterruptedException {
    Thread.sleep(1000);
    if (redis.execute(Background.ifMine("'EXPIRE', KEYS[1], 3"), List.of(key), id) == 1) {
      keep(key, id);
    }
  }
}

@EnableScheduling
@Component
public class Background {
  @Autowired private StringRedisTemplate redis;
  @Autowired private Keeper keeper;
  private final ConcurrentHashMap<String, String> held = new ConcurrentHashMap<>();

  static RedisScript<Long> ifMine(String command) {
    return RedisScript.of("return redis.call('GET', KEYS[1]) == ARGV[1] and redis.call(" + command + ") or 0", Long.class);
  }

  public boolean lockKept(String key, String requestId) throws InterruptedException {
    boolean taken = redis.opsForValue().setIfAbsent(key, requestId, 3, TimeUnit.SECONDS);
    if (taken) {
      keeper.keep(key, requestId);
    }
    return taken;
  }

  public void release(String key, String requestId) {
    redis.execute(ifMine("'DEL', KEYS[1]"), List.of(key), requestId);
  }

  public boolean lockListed(String key, String requestId) {
    boolean taken = redis.opsForValue().setIfAbsent(key, requestId, 3, TimeUnit.SECONDS);
    if (taken) {
      held.put(requestId, key);
    }
    return taken;
  }

  public void unlockListed(String key, String requestId) {
    held.remove(requestId);
    release(key, requestId);
  }

  @Scheduled(fixedDelay = 1000)
  void renewAll() {
    for (Map.Entry<String, String> hold : held.entrySet()) {
      redis.execute(ifMine("'EXPIRE', KEYS[1], 3"), List.of(hold.getValue()), hold.getKey());
    }
  }
}
