package cases;

import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisCommandExecutionException;
import io.lettuce.core.RedisCommandInterruptedException;
import io.lettuce.core.RedisCommandTimeoutException;
import io.lettuce.core.RedisException;
import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.SetArgs;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.api.async.RedisAsyncCommands;
import io.lettuce.core.api.sync.RedisCommands;
import io.lettuce.core.cluster.api.async.RedisAdvancedClusterAsyncCommands;
import java.time.Duration;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.springframework.data.redis.connection.RedisConnection;
import org.springframework.data.redis.connection.RedisStringCommands.SetOption;
import org.springframework.data.redis.connection.ReturnType;
import org.springframework.data.redis.connection.convert.Converters;
import org.springframework.data.redis.core.RedisCallback;
import org.springframework.data.redis.core.RedisConnectionUtils;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.types.Expiration;

/** Spring's RedisConnection, and the Lettuce that is under it. */
public class Connections extends Cases {
  private static final byte[] K = KEY.getBytes();
  private static final byte[] V = "v".getBytes();
  private static final String[] KEYS = {KEY};

  public Connections(StringRedisTemplate redis) {
    super(redis);
  }

  private void checkCallback(String name, RedisCallback<Object> callback) {
    check("connection: " + name, () -> redis.execute((RedisCallback<Object>) connection -> callback.doInRedis(connection)));
  }

  @Override
  public void run() {
    checkCallback("strings", c -> all(c.get(K), c.setNX(K, V), c.setNX(K, V), c.getSet(K, K), c.set(K, "1".getBytes()), c.incr(K),
        c.stringCommands().setEx(K, 30, V), c.get(K)));
    checkCallback("set", c -> all(
        c.set(K, V, Expiration.seconds(30), SetOption.SET_IF_PRESENT), c.set(K, V, Expiration.milliseconds(30_000), SetOption.ifAbsent()),
        c.set(K, V, Expiration.from(1, TimeUnit.MINUTES), SetOption.SET_IF_ABSENT),
        c.set(K, V, Expiration.from(Duration.ofMillis(30_500)), SetOption.UPSERT), c.set(K, V, Expiration.persistent(), SetOption.UPSERT)));
    checkCallback("keys", c -> all(c.exists(K), c.expire(K, 30), c.set(K, V), c.ttl(K), c.pExpire(K, 30_000), c.keyCommands().del(K, V)));
    checkCallback("milliseconds", c -> all(c.pTtl(K), c.pSetEx(K, 30_500, V)));
    checkCallback("a loaded script", c -> c.evalSha(c.scriptLoad("return 2".getBytes()), ReturnType.INTEGER, 1, K));
    check("connection: exposed", () -> all(redis.execute(c -> c.exists(K), true), redis.getRequiredConnectionFactory() == redis.getConnectionFactory()));
    for (ReturnType type : new ReturnType[] {ReturnType.BOOLEAN, ReturnType.INTEGER, ReturnType.MULTI, ReturnType.STATUS, ReturnType.VALUE}) {
      for (String result : new String[] {"1", "0", "nil", "ARGV[1]"}) {
        checkCallback(result + " as " + type, c -> c.scriptingCommands().eval(("return " + result).getBytes(), type, 1, K, V));
      }
    }
    checkCallback("a reply that is lost", c -> {
      dropReply("SET");
      return c.set(K, V);
    });
    check("connection: a subscription", () -> {
      LinkedBlockingQueue<String> heard = new LinkedBlockingQueue<>();
      RedisConnection connection = RedisConnectionUtils.getConnection(redis.getConnectionFactory());
      connection.subscribe((message, pattern) -> heard.add(new String(message.getBody())), "releases".getBytes());
      Object outcome = all(redis.getConnectionFactory().getConnection().publish("releases".getBytes(), V), heard.poll(5, TimeUnit.SECONDS));
      connection.close();
      RedisConnectionUtils.releaseConnection(connection, redis.getConnectionFactory());
      return outcome;
    });
    checkCallback("Lettuce's own", this::natively);
    lettuce();
  }

  @SuppressWarnings("unchecked")
  private Object natively(RedisConnection connection) {
    Object own = connection.getNativeConnection();
    RedisCommands<byte[], byte[]> commands = own instanceof RedisAdvancedClusterAsyncCommands
        ? null : ((RedisAsyncCommands<byte[], byte[]>) own).getStatefulConnection().sync();
    Object taken = all(Converters.stringToBoolean(commands.set(K, V, SetArgs.Builder.nx().px(30_000))), commands.get(K));
    dropReply("SET");
    return all(taken, outcome(() -> commands.set(K, V, new SetArgs())));
  }

  /** It is never called, since the oracle has no cluster. That it compiles shows the method to be there. */
  static Object ofCluster(RedisAdvancedClusterAsyncCommands<byte[], byte[]> commands) {
    return commands.getStatefulConnection();
  }

  private void lettuce() {
    RedisClient client = RedisClient.create("redis://127.0.0.1:" + port);
    StatefulRedisConnection<String, String> connection = client.connect();
    RedisCommands<String, String> c = connection.sync();
    check("lettuce: commands", () -> all(c.set(KEY, "v", SetArgs.Builder.ex(30).nx()), c.set(KEY, "w", SetArgs.Builder.px(30_000).nx()),
        c.setnx(KEY, "w"), c.get(KEY), c.expire(KEY, 30), c.pexpire(OTHER, 30_000), c.del(KEY), c.set(KEY, "v", new SetArgs().ex(30))));
    check("lettuce: scripts", () -> all(
        c.<Object>eval("return 2", ScriptOutputType.INTEGER, KEYS), c.<Object>eval("return 1", ScriptOutputType.BOOLEAN, KEYS),
        c.<Object>eval("return false", ScriptOutputType.BOOLEAN, KEYS), c.<Object>eval("return nil", ScriptOutputType.INTEGER, KEYS),
        c.<Object>eval("return redis.call('SET', KEYS[1], 1)", ScriptOutputType.STATUS, KEYS),
        c.<Object>evalsha(c.scriptLoad("return ARGV[1]"), ScriptOutputType.VALUE, KEYS, "a")));
    check("lettuce: an error", () -> c.set(KEY, "v", SetArgs.Builder.ex(0)));
    check("lettuce: its exceptions", () -> all(new RedisException[] {new RedisException("a"), new RedisCommandTimeoutException("b"),
        new RedisCommandExecutionException("c"), new RedisCommandInterruptedException(null)}.length));
    connection.close();
    client.shutdown();
  }
}
