package org.springframework.data.redis.connection;

import static locklab.spring.Commands.IS_ONE;
import static locklab.spring.Commands.NUMBER;

import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.api.async.RedisAsyncCommands;
import java.util.List;
import locklab.run.Bytes;
import locklab.run.Connection;
import locklab.run.Node;
import locklab.run.Service;
import locklab.spring.Commands;
import locklab.spring.Published;
import locklab.spring.ScriptResult;
import org.springframework.data.redis.RedisSystemException;
import org.springframework.data.redis.serializer.RedisSerializer;
import redis.clients.jedis.Jedis;

/** The commands that a lock needs, as bytes. It is each of Spring's groups of them, such as keyCommands. */
public final class RedisConnection extends RedisStringCommands implements AutoCloseable {
  private static final RedisSerializer<byte[]> AS_THEY_ARE = new RedisSerializer<>() {
    @Override
    public byte[] serialize(byte[] bytes) {
      return bytes;
    }

    @Override
    public byte[] deserialize(byte[] bytes) {
      return bytes;
    }
  };

  private Connection subscription;

  public RedisConnection(Node node) {
    super(node);
  }

  public RedisConnection stringCommands() {
    return this;
  }

  public RedisConnection keyCommands() {
    return this;
  }

  public RedisConnection scriptingCommands() {
    return this;
  }

  /** Returns the client that the lock's code expects. */
  public Object getNativeConnection() {
    return Service.current().usesLettuce() ? new RedisAsyncCommands<>(new StatefulRedisConnection<>(node, true)) : new Jedis(node);
  }

  public Long del(byte[]... keys) {
    return send(NUMBER, "DEL", keys);
  }

  public Boolean exists(byte[] key) {
    return send(IS_ONE, "EXISTS", key);
  }

  public Boolean expire(byte[] key, long seconds) {
    return send(IS_ONE, "EXPIRE", key, seconds);
  }

  public Boolean pExpire(byte[] key, long millis) {
    return send(IS_ONE, "PEXPIRE", key, millis);
  }

  public Long ttl(byte[] key) {
    return send(NUMBER, "TTL", key);
  }

  public Long pTtl(byte[] key) {
    return send(NUMBER, "PTTL", key);
  }

  public String scriptLoad(byte[] script) {
    return Service.current().beans.clients.loadScript(Bytes.of(script));
  }

  public <T> T evalSha(String digest, ReturnType type, int keyCount, byte[]... keysAndArguments) {
    return eval(Bytes.toArray(Service.current().beans.clients.script(digest)), type, keyCount, keysAndArguments);
  }

  @SuppressWarnings("unchecked") // as in Spring, a wrong result type fails at the caller
  public <T> T eval(byte[] script, ReturnType type, int keyCount, byte[]... keysAndArguments) {
    return (T) send(reply -> switch (type) {
      case BOOLEAN -> ScriptResult.read(reply, Boolean.class, AS_THEY_ARE);
      case INTEGER -> ScriptResult.read(reply, Long.class, AS_THEY_ARE);
      case MULTI -> ScriptResult.read(reply, List.class, AS_THEY_ARE);
      case STATUS -> ScriptResult.read(reply, String.class, RedisSerializer.string());
      case VALUE -> ScriptResult.read(reply, byte[].class, AS_THEY_ARE);
    }, "EVAL", script, keyCount, keysAndArguments);
  }

  public Long publish(byte[] channel, byte[] message) {
    return send(NUMBER, "PUBLISH", channel, message);
  }

  /** Returns once Redis has confirmed it, as with Lettuce. The subscription ends with the connection. */
  public void subscribe(MessageListener listener, byte[]... channels) {
    if (subscription != null) {
      throw new RedisSystemException("Connection already subscribed", null);
    }
    subscription = new Connection(node);
    subscription.send(Commands.command("SUBSCRIBE", channels));
    subscription.listen((channel, text) -> listener.onMessage(new Published(channel, text), null));
  }

  @Override
  public void close() {
    if (subscription != null) {
      subscription.close();
      subscription = null;
    }
  }
}
