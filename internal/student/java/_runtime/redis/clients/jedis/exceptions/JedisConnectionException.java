package redis.clients.jedis.exceptions;

/** A command got no reply. Redis may have run it. */
public class JedisConnectionException extends JedisException {
  private static final long serialVersionUID = 1;

  public JedisConnectionException(String message) {
    super(message);
  }
}
