package redis.clients.jedis.commands;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import locklab.jedis.Socket;
import locklab.run.Bytes;
import locklab.run.Refused;
import locklab.run.Service;
import redis.clients.jedis.params.SetParams;

/** The commands that a lock needs, from Jedis 2 on. A number is a Long, which serves where later versions have a long. */
public abstract class JedisCommands {
  private final Socket socket;

  protected JedisCommands(Socket socket) {
    this.socket = socket;
  }

  @Refused
  public final Socket socket() {
    return socket;
  }

  private String text(Object... words) {
    return (String) Socket.decode(socket.send(words));
  }

  private Long number(Object... words) {
    return (Long) socket.send(words);
  }

  public String get(String key) {
    return text("GET", key);
  }

  public byte[] get(byte[] key) {
    return Bytes.ofReply(socket.send("GET", key));
  }

  public String getSet(String key, String value) {
    return text("GETSET", key, value);
  }

  public byte[] getSet(byte[] key, byte[] value) {
    return Bytes.ofReply(socket.send("GETSET", key, value));
  }

  public String getDel(String key) {
    return text("GETDEL", key);
  }

  public String set(byte[] key, byte[] value) {
    return text("SET", key, value);
  }

  public String set(byte[] key, byte[] value, SetParams options) {
    return text("SET", key, value, options.words());
  }

  public String set(String key, String value) {
    return text("SET", key, value);
  }

  public String set(String key, String value, SetParams options) {
    return text("SET", key, value, options.words());
  }

  /** Only Jedis 2 has this. */
  public String set(String key, String value, String condition, String unit, long time) {
    return text("SET", key, value, condition.toUpperCase(Locale.ROOT), unit.toUpperCase(Locale.ROOT), time);
  }

  /** Only Jedis 2 has this. */
  public String set(byte[] key, byte[] value, byte[] condition, byte[] unit, long time) {
    return text("SET", key, value, condition, unit, time);
  }

  public Long setnx(String key, String value) {
    return number("SETNX", key, value);
  }

  public Long setnx(byte[] key, byte[] value) {
    return number("SETNX", key, value);
  }

  public String setex(String key, long seconds, String value) {
    return text("SETEX", key, seconds, value);
  }

  public String setex(byte[] key, long seconds, byte[] value) {
    return text("SETEX", key, seconds, value);
  }

  public String psetex(String key, long millis, String value) {
    return text("PSETEX", key, millis, value);
  }

  public Long incr(String key) {
    return number("INCR", key);
  }

  public Long incrBy(String key, long by) {
    return number("INCRBY", key, by);
  }

  public Long decr(String key) {
    return number("DECR", key);
  }

  public Long decrBy(String key, long by) {
    return number("DECRBY", key, by);
  }

  public Long del(String key) {
    return number("DEL", key);
  }

  public Long del(String... keys) {
    return number("DEL", keys);
  }

  public Long del(byte[] key) {
    return number("DEL", key);
  }

  public Boolean exists(String key) {
    return number("EXISTS", key) == 1;
  }

  public Boolean exists(byte[] key) {
    return number("EXISTS", key) == 1;
  }

  public Long expire(String key, long seconds) {
    return number("EXPIRE", key, seconds);
  }

  public Long expire(byte[] key, long seconds) {
    return number("EXPIRE", key, seconds);
  }

  public Long pexpire(String key, long millis) {
    return number("PEXPIRE", key, millis);
  }

  public Long persist(String key) {
    return number("PERSIST", key);
  }

  public Long ttl(String key) {
    return number("TTL", key);
  }

  public Long pttl(String key) {
    return number("PTTL", key);
  }

  public String hget(String key, String field) {
    return text("HGET", key, field);
  }

  public Long hset(String key, String field, String value) {
    return number("HSET", key, field, value);
  }

  public Long hsetnx(String key, String field, String value) {
    return number("HSETNX", key, field, value);
  }

  public Boolean hexists(String key, String field) {
    return number("HEXISTS", key, field) == 1;
  }

  public Long hincrBy(String key, String field, long by) {
    return number("HINCRBY", key, field, by);
  }

  public Long hdel(String key, String... fields) {
    return number("HDEL", key, fields);
  }

  public Long hlen(String key) {
    return number("HLEN", key);
  }

  public Map<String, String> hgetAll(String key) {
    List<?> pairs = (List<?>) Socket.decode(socket.send("HGETALL", key));
    Map<String, String> fields = new LinkedHashMap<>();
    for (int i = 0; i < pairs.size(); i += 2) {
      fields.put((String) pairs.get(i), (String) pairs.get(i + 1));
    }
    return fields;
  }

  public Long publish(String channel, String message) {
    return number("PUBLISH", channel, message);
  }

  public Object eval(String script) {
    return eval(script, 0);
  }

  public Object eval(String script, int keyCount, String... keysAndArguments) {
    return Socket.decode(socket.send("EVAL", script, keyCount, keysAndArguments));
  }

  public Object eval(String script, List<String> keys, List<String> arguments) {
    return Socket.decode(socket.send("EVAL", script, keys.size(), keys, arguments));
  }

  public String scriptLoad(String script) {
    return Service.current().beans.clients.loadScript(Bytes.ofText(script));
  }

  public Object evalsha(String digest, int keyCount, String... keysAndArguments) {
    return eval(loaded(digest), keyCount, keysAndArguments);
  }

  public Object evalsha(String digest, List<String> keys, List<String> arguments) {
    return eval(loaded(digest), keys, arguments);
  }

  private static String loaded(String digest) {
    return Bytes.toText(Service.current().beans.clients.script(digest));
  }
}
