package io.lettuce.core.api.sync;

import io.lettuce.core.RedisCommandExecutionException;
import io.lettuce.core.RedisCommandInterruptedException;
import io.lettuce.core.RedisCommandTimeoutException;
import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.SetArgs;
import java.util.ArrayList;
import java.util.List;
import locklab.jdk.Thread;
import locklab.run.Bytes;
import locklab.run.Node;
import locklab.run.Service;
import locklab.spring.Commands;

/** The commands that a lock needs. */
public final class RedisCommands<K, V> {
  private final Node node;
  private final boolean ofBytes;

  public RedisCommands(Node node, boolean ofBytes) {
    this.node = node;
    this.ofBytes = ofBytes;
  }

  private Object send(Object... words) {
    Object reply = node.ask(Commands.command(words));
    if (Thread.currentThread().hasInterrupt()) {
      throw new RedisCommandInterruptedException(null);
    }
    if (reply instanceof Node.Silence) {
      throw new RedisCommandTimeoutException("Command timed out");
    }
    if (reply instanceof Node.Refusal refusal) {
      throw new RedisCommandExecutionException(refusal.getMessage());
    }
    return reply;
  }

  private List<String> encode(Object... values) {
    List<String> words = new ArrayList<>();
    for (Object value : values) {
      words.add(value == null ? "" : ofBytes ? Bytes.of((byte[]) value) : Bytes.ofText((String) value));
    }
    return words;
  }

  @SuppressWarnings("unchecked") // the connection was made for one of the two
  private V decode(Object reply) {
    return reply == null ? null : (V) (ofBytes ? Bytes.ofReply(reply) : Bytes.toText((String) reply));
  }

  public V get(K key) {
    return decode(send("GET", encode(key)));
  }

  public String set(K key, V value, SetArgs options) {
    return (String) send("SET", encode(key, value), options.words());
  }

  public Boolean setnx(K key, V value) {
    return send("SETNX", encode(key, value)).equals(1L);
  }

  @SafeVarargs
  @SuppressWarnings("varargs") // encode only reads them
  public final Long del(K... keys) {
    return (Long) send("DEL", encode(keys));
  }

  public Boolean expire(K key, long seconds) {
    return send("EXPIRE", encode(key), seconds).equals(1L);
  }

  public Boolean pexpire(K key, long millis) {
    return send("PEXPIRE", encode(key), millis).equals(1L);
  }

  @SafeVarargs
  @SuppressWarnings({"unchecked", "varargs"}) // as in Lettuce, a wrong result type fails at the caller
  public final <T> T eval(String script, ScriptOutputType type, K[] keys, V... arguments) {
    Object reply = send("EVAL", Bytes.ofText(script), keys.length, encode(keys), encode(arguments));
    if (type == ScriptOutputType.BOOLEAN) {
      return (T) Boolean.valueOf(Long.valueOf(1).equals(reply));
    }
    if (reply != null && reply instanceof Long != (type == ScriptOutputType.INTEGER) || reply instanceof List) {
      throw Service.current().lacks("a script's reply that is no " + type);
    }
    return (T) (type == ScriptOutputType.VALUE ? decode(reply) : reply);
  }

  public String scriptLoad(String script) {
    return Service.current().beans.clients.loadScript(Bytes.ofText(script));
  }

  @SafeVarargs
  @SuppressWarnings("varargs") // eval only reads them
  public final <T> T evalsha(String digest, ScriptOutputType type, K[] keys, V... arguments) {
    return eval(Bytes.toText(Service.current().beans.clients.script(digest)), type, keys, arguments);
  }
}
