import java.util.UUID;
import org.springframework.data.redis.connection.RedisStringCommands.SetOption;
import org.springframework.data.redis.connection.ReturnType;
import org.springframework.data.redis.core.*;
import org.springframework.data.redis.core.types.Expiration;

@Component
public class Token {
  private static StringRedisTemplate redis;

  @Autowired
  public void setRedis(StringRedisTemplate template) {
    Token.redis = template;
  }

  public static String acquire(String name, long leaseMillis) {
    String token = UUID.randomUUID().toString();
    return redis.execute((RedisCallback<Boolean>) c ->
        c.set(name.getBytes(), token.getBytes(), Expiration.milliseconds(leaseMillis), SetOption.SET_IF_ABSENT)) ? token : null;
  }

  public static void release(String token, String name) {
    String script = "if redis.call('GET', KEYS[1]) == ARGV[1] then return redis.call('DEL', KEYS[1]) end return 0";
    redis.execute((RedisCallback<Long>) c -> c.eval(script.getBytes(), ReturnType.INTEGER, 1, name.getBytes(), token.getBytes()));
  }
}
