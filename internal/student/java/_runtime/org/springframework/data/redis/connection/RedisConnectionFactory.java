package org.springframework.data.redis.connection;

import locklab.run.Node;

/** Says which Redis a template or a container talks to. */
public interface RedisConnectionFactory {
  default RedisConnection getConnection() {
    return new RedisConnection((Node) this);
  }
}
