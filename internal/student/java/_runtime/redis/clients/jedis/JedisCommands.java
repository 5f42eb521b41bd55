package redis.clients.jedis;

import locklab.jedis.Socket;

/** Where Jedis 2 has it. */
public abstract class JedisCommands extends redis.clients.jedis.commands.JedisCommands {
  JedisCommands(Socket socket) {
    super(socket);
  }
}
