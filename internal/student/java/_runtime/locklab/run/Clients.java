package locklab.run;

import io.lettuce.core.RedisClient;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.api.sync.RedisCommands;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import locklab.spring.UnknownSerializer;
import org.apache.commons.codec.digest.DigestUtils;
import org.redisson.Redisson;
import org.redisson.api.RedissonClient;
import org.springframework.data.redis.connection.RedisConnectionFactory;
import org.springframework.data.redis.core.RedisOperations;
import org.springframework.data.redis.core.RedisTemplate;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.listener.RedisMessageListenerContainer;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.JedisCluster;
import redis.clients.jedis.JedisPool;
import redis.clients.jedis.JedisPooled;
import redis.clients.jedis.JedisSentinelPool;
import redis.clients.jedis.ShardedJedisPool;
import redis.clients.jedis.UnifiedJedis;

/** A service's Redis clients, each made when it is first asked for. All lead to the lock's first node. */
public final class Clients {
  /** Package javashape has the same list. */
  private static final Set<Class<?>> TYPES = Set.of(
      StringRedisTemplate.class, RedisTemplate.class, RedisOperations.class, RedisConnectionFactory.class,
      RedisMessageListenerContainer.class, Jedis.class, JedisPool.class, JedisSentinelPool.class,
      ShardedJedisPool.class, JedisCluster.class, JedisPooled.class, UnifiedJedis.class, Redisson.class,
      RedissonClient.class, RedisClient.class, StatefulRedisConnection.class, RedisCommands.class);

  private StringRedisTemplate strings;
  private RedisTemplate<?, ?> objects;
  /** The name under which that template also serves as one of Strings, or null. */
  private String objectsName;
  private RedisMessageListenerContainer listeners;
  private Redisson redisson;
  private final Map<String, String> scripts = new LinkedHashMap<>();

  Clients() {}

  static boolean has(Class<?> type) {
    return TYPES.contains(type);
  }

  public static Node node() {
    return new Node(Service.current().config.lockNodes().get(0));
  }

  /** Returns a client for a field or a parameter. */
  Object get(Class<?> type, Type generic, String name) {
    if (type == RedisConnectionFactory.class) {
      return node();
    } else if (type == RedisMessageListenerContainer.class) {
      return listeners();
    } else if (type == Jedis.class) {
      Jedis jedis = new Jedis(node());
      jedis.socket().shared = !name.isEmpty();
      return jedis;
    } else if (type == JedisPool.class) {
      return new JedisPool(node());
    } else if (type == JedisSentinelPool.class) {
      return new JedisSentinelPool(node());
    } else if (type == ShardedJedisPool.class) {
      return new ShardedJedisPool(node());
    } else if (type == JedisPooled.class || type == UnifiedJedis.class) {
      return new JedisPooled(node());
    } else if (type == JedisCluster.class) {
      return new JedisCluster(node());
    } else if (RedissonClient.class.isAssignableFrom(type)) {
      return redisson == null ? redisson = new Redisson(node()) : redisson;
    } else if (type == RedisClient.class) {
      return new RedisClient(node());
    } else if (type == StatefulRedisConnection.class) {
      return new RedisClient(node()).connect();
    } else if (type == RedisCommands.class) {
      return new RedisClient(node()).connect().sync();
    }
    // Spring gives its StringRedisTemplate to whoever asks for a RedisTemplate<String, String>, unless a name decides.
    boolean ofStrings = generic instanceof ParameterizedType template && !name.equals(objectsName)
        && Arrays.equals(template.getActualTypeArguments(), new Type[] {String.class, String.class});
    return type == StringRedisTemplate.class || ofStrings || name.equals("stringRedisTemplate") ? strings() : objects();
  }

  private StringRedisTemplate strings() {
    if (strings == null) {
      strings = new StringRedisTemplate(node());
    }
    return strings;
  }

  private RedisTemplate<?, ?> objects() {
    if (objects == null) {
      RedisTemplate<Object, Object> template = new RedisTemplate<>();
      template.setDefaultSerializer(new UnknownSerializer());
      provide(template, null);
    }
    return objects;
  }

  /** Takes the template that the project sets up. */
  public void provide(RedisTemplate<?, ?> template, String nameForStrings) {
    template.setConnectionFactory(node());
    template.afterPropertiesSet();
    objects = template;
    objectsName = nameForStrings;
  }

  public RedisMessageListenerContainer listeners() {
    if (listeners == null) {
      listeners = new RedisMessageListenerContainer();
      listeners.setConnectionFactory(node());
      listeners.afterPropertiesSet();
      listeners.start();
    }
    return listeners;
  }

  /** Stands for SCRIPT LOAD. The service keeps the script, so that no step depends on a server's cache. */
  public String loadScript(String bytes) {
    String digest = DigestUtils.sha1Hex(Bytes.toArray(bytes));
    scripts.put(digest, bytes);
    return digest;
  }

  /** Returns a script that the service has loaded. */
  public String script(String digest) {
    if (!scripts.containsKey(digest)) {
      throw Service.current().lacks("EVALSHA without scriptLoad");
    }
    return scripts.get(digest);
  }
}
