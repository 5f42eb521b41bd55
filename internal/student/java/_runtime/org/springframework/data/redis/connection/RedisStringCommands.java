package org.springframework.data.redis.connection;

import static locklab.spring.Commands.IS_OK;
import static locklab.spring.Commands.IS_ONE;
import static locklab.spring.Commands.NUMBER;

import java.util.List;
import java.util.function.Function;
import locklab.run.Bytes;
import locklab.run.Node;
import locklab.spring.Commands;
import locklab.spring.Session;
import org.springframework.data.redis.core.types.Expiration;

/** The commands on strings, as bytes. */
public abstract class RedisStringCommands {
  /** When SET writes. */
  public enum SetOption {
    UPSERT, SET_IF_ABSENT, SET_IF_PRESENT;

    public static SetOption ifAbsent() {
      return SET_IF_ABSENT;
    }
  }

  final Node node;

  RedisStringCommands(Node node) {
    this.node = node;
  }

  <T> T send(Function<Object, T> read, Object... words) {
    return Session.send(node, Commands.command(words), read);
  }

  public byte[] get(byte[] key) {
    return send(Bytes::ofReply, "GET", key);
  }

  public byte[] getSet(byte[] key, byte[] value) {
    return send(Bytes::ofReply, "GETSET", key, value);
  }

  public Boolean set(byte[] key, byte[] value) {
    return send(IS_OK, "SET", key, value);
  }

  public Boolean set(byte[] key, byte[] value, Expiration ttl, SetOption option) {
    List<String> condition = option == SetOption.UPSERT ? List.of() : List.of(option == SetOption.SET_IF_ABSENT ? "NX" : "XX");
    return send(IS_OK, "SET", key, value, ttl.words(), condition);
  }

  public Boolean setNX(byte[] key, byte[] value) {
    return send(IS_ONE, "SETNX", key, value);
  }

  public Boolean setEx(byte[] key, long seconds, byte[] value) {
    return send(IS_OK, "SETEX", key, seconds, value);
  }

  public Boolean pSetEx(byte[] key, long millis, byte[] value) {
    return send(IS_OK, "PSETEX", key, millis, value);
  }

  public Long incr(byte[] key) {
    return send(NUMBER, "INCR", key);
  }
}
