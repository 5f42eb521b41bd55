package org.springframework.data.redis.connection;

/** How to read a script's reply. */
public enum ReturnType { BOOLEAN, INTEGER, MULTI, STATUS, VALUE }
