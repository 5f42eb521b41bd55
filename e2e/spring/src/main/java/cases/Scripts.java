package cases;

import java.util.Arrays;
import java.util.List;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.Resource;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.script.DefaultRedisScript;
import org.springframework.data.redis.core.script.RedisScript;
import org.springframework.scripting.support.ResourceScriptSource;

/** Each kind of reply from a script, read as each type. */
public class Scripts extends Cases {
  private static final List<String> REPLIES = List.of(
      "1", "0", "2", "nil", "'text'", "'7'", "'1'", "'OK'", "redis.status_reply('OK')", "redis.error_reply('no')",
      "{}", "{1}", "{1, 'a'}", "{'a', 'b'}", "{1, {2, 'b'}, false}");

  private static final List<Class<?>> TYPES = Arrays.asList(
      null, Boolean.class, Long.class, Integer.class, Number.class, Double.class, String.class, Object.class, List.class, Void.class);

  public Scripts(StringRedisTemplate redis) {
    super(redis);
  }

  @Override
  public void run() {
    for (Class<?> type : TYPES) {
      for (String reply : REPLIES) {
        check(reply + " as " + (type == null ? "no type" : type.getSimpleName()),
            () -> redis.execute(new DefaultRedisScript<>("return " + reply, type), List.of()));
      }
    }
    RedisScript<String> echo = RedisScript.of("return ARGV[1]", String.class);
    check("keys and arguments", () -> redis.execute(echo, List.of(KEY, OTHER), "汉字", "b"));
    check("null for the keys", () -> redis.execute(echo, null, "a"));
    check("an argument that is no String", () -> redis.execute(echo, List.of(KEY), 30));
    check("an argument that is null", () -> redis.execute(echo, List.of(KEY), null, "b"));
    check("a script with no text", () -> redis.execute(new DefaultRedisScript<Long>(), List.of()));
    check("scripts with no type", () -> all(
        redis.execute(RedisScript.of("return nil"), List.of()), redis.execute(new DefaultRedisScript<>("return nil"), List.of())));
    check("a script's parts", () -> {
      DefaultRedisScript<Long> script = new DefaultRedisScript<>();
      script.setScriptText("return 1");
      script.setResultType(Long.class);
      return all(script.getScriptAsString(), script.getResultType().getName(), echo.getScriptAsString(), echo.getResultType().getName());
    });
    check("a script that is set up", () -> all(
        attempt(() -> new DefaultRedisScript<>("return 1").afterPropertiesSet()), attempt(() -> new DefaultRedisScript<>().afterPropertiesSet())));
    files();
  }

  private void files() {
    Resource file = new ClassPathResource("cases/seven.lua");
    check("a script from a file", () -> all(file.getFilename(), redis.execute(RedisScript.of(file, Long.class), List.of())));
    check("a script from a file, with no type", () -> redis.execute(RedisScript.of(file), List.of()));
    check("setLocation", () -> {
      DefaultRedisScript<Long> script = new DefaultRedisScript<>("return 1", Long.class);
      script.setLocation(file);
      return redis.execute(script, List.of());
    });
    check("setScriptSource", () -> {
      DefaultRedisScript<Long> script = new DefaultRedisScript<>("return 1", Long.class);
      ResourceScriptSource source = new ResourceScriptSource(file);
      script.setScriptSource(source);
      return all(source.getResource().getFilename(), redis.execute(script, List.of()));
    });
  }
}
