package cases;

import java.util.List;
import java.util.concurrent.TimeUnit;
import org.springframework.data.redis.core.RedisTemplate;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.script.RedisScript;
import org.springframework.data.redis.serializer.GenericJackson2JsonRedisSerializer;
import org.springframework.data.redis.serializer.GenericToStringSerializer;
import org.springframework.data.redis.serializer.JdkSerializationRedisSerializer;
import org.springframework.data.redis.serializer.RedisSerializer;
import org.springframework.data.redis.serializer.SerializationException;
import org.springframework.data.redis.serializer.StringRedisSerializer;

/** What a template of objects sends, with each serializer. */
public class Serializers extends Cases {
  private static final RedisScript<Long> EXPIRE = RedisScript.of(
      "redis.call('SET', KEYS[1], 'v') return redis.call('PEXPIRE', KEYS[1], ARGV[1])", Long.class);
  private static final RedisScript<Object> ECHO = RedisScript.of("return ARGV[1]", Object.class);

  public Serializers(StringRedisTemplate redis) {
    super(redis);
  }

  private RedisTemplate<String, Object> template(RedisSerializer<?> values) {
    RedisTemplate<String, Object> template = new RedisTemplate<>();
    template.setConnectionFactory(redis.getConnectionFactory());
    template.setKeySerializer(RedisSerializer.string());
    template.setHashKeySerializer(StringRedisSerializer.UTF_8);
    template.setValueSerializer(values);
    template.setHashValueSerializer(values);
    template.afterPropertiesSet();
    return template;
  }

  @Override
  public void run() {
    values("the default", template(null));
    values("the JDK's", template(new JdkSerializationRedisSerializer()));
    values("JSON", template(new GenericJackson2JsonRedisSerializer()));
    values("strings", template(new StringRedisSerializer()));
    values("toString", template(new GenericToStringSerializer<>(Object.class)));
    setUp();
    check("serializers by themselves", () -> all(
        RedisSerializer.java().deserialize(RedisSerializer.java().serialize(5L)),
        RedisSerializer.string().serialize("汉"), RedisSerializer.string().deserialize(null),
        new GenericToStringSerializer<>(Long.class).deserialize("5".getBytes()),
        new GenericToStringSerializer<>(Integer.class).deserialize("5".getBytes()),
        new SerializationException("no").getMessage()));
    check("a script's own serializers", () -> template(null).execute(
        RedisScript.of("return ARGV[1]", String.class), redis.getValueSerializer(), redis.getStringSerializer(), List.of(KEY), "a"));
  }

  private void values(String name, RedisTemplate<String, Object> template) {
    for (Object value : List.of("a \"汉\"\n", 3000, 3000L, 5_000_000_000L, true)) {
      check(name + ": the value " + value.getClass().getSimpleName() + " " + value.toString().length(), () -> all(
          template.opsForValue().setIfAbsent(KEY, value, 30, TimeUnit.SECONDS), template.opsForValue().get(KEY)));
    }
    check(name + ": a null value", () -> all(template.opsForValue().getAndSet(KEY, null), template.opsForValue().get(KEY)));
    check(name + ": a hash", () -> all(template.opsForHash().putIfAbsent(KEY, "f", "v"), template.opsForHash().get(KEY, "f")));
    check(name + ": a counter", () -> all(template.opsForValue().increment(KEY), template.opsForValue().get(KEY)));
    check(name + ": another's text", () -> all(redis.opsForValue().getAndSet(KEY, "plain"), template.opsForValue().get(KEY)));
    check(name + ": a TTL as a String", () -> template.execute(EXPIRE, List.of(KEY), "30000"));
    check(name + ": a TTL as an Integer", () -> template.execute(EXPIRE, List.of(KEY), 30_000));
    check(name + ": a script's result", () -> template.execute(ECHO, List.of(KEY), "a"));
    check(name + ": a script's OK", () -> template.execute(RedisScript.of("return redis.status_reply('OK')", String.class), List.of()));
  }

  private void setUp() {
    check("a key with the default serializer", () -> {
      RedisTemplate<String, String> template = new RedisTemplate<>();
      template.setConnectionFactory(redis.getConnectionFactory());
      template.afterPropertiesSet();
      return all(template.hasKey(KEY), template.getKeySerializer().getClass().getSimpleName());
    });
    check("setDefaultSerializer", () -> {
      RedisTemplate<String, String> template = new RedisTemplate<>();
      template.setConnectionFactory(redis.getConnectionFactory());
      template.setDefaultSerializer(RedisSerializer.string());
      template.afterPropertiesSet();
      return template.opsForHash().putIfAbsent(KEY, "f", "v");
    });
    check("a template that is not set up", () -> {
      StringRedisTemplate template = new StringRedisTemplate();
      template.setConnectionFactory(redis.getConnectionFactory());
      return template.hasKey(KEY);
    });
    checkSteps("a template with no connections", () -> new StringRedisTemplate().afterPropertiesSet());
    check("a second StringRedisTemplate", () -> new StringRedisTemplate(redis.getConnectionFactory()).hasKey(KEY));
  }
}
