package org.springframework.data.redis.connection;

/** Says which Redis a template or a container talks to. */
public interface RedisConnectionFactory {}
