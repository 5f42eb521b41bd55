import cn.hutool.extra.spring.SpringUtil;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.concurrent.TimeUnit;
import org.springframework.data.redis.core.StringRedisTemplate;

interface Store {
  boolean putIfAbsent(String key, Object value, long seconds);

  void evict(String key);
}

@Component
class LocalStore implements Store {
  public boolean putIfAbsent(String key, Object value, long seconds) {
    return true;
  }

  public void evict(String key) {}
}

@Component("shared")
class RedisStore implements Store {
  @Autowired private ObjectMapper mapper;

  private String text(Object value) {
    if (value instanceof String plain) {
      return plain;
    }
    String json = mapper.valueToTree(value).toString();
    return json;
  }

  public boolean putIfAbsent(String key, Object value, long seconds) {
    return SpringUtil.getBean(StringRedisTemplate.class).opsForValue().setIfAbsent(key, text(value), seconds, TimeUnit.SECONDS);
  }

  public void evict(String key) {
    SpringUtil.getBean(StringRedisTemplate.class).delete(key);
  }
}

@Component
public class Wrapped {
  @Autowired @Qualifier("shared") private Store store;

  public boolean lock(String key) {
    return store.putIfAbsent(key, "taken", 3);
  }

  public boolean lockWithNumber(String key) {
    return store.putIfAbsent(key, 1, 3);
  }

  public void unlock(String key) {
    store.evict(key);
  }
}
