package redis.clients.jedis.exceptions;

/** Redis replied with an error. */
public class JedisDataException extends JedisException {
  private static final long serialVersionUID = 1;

  public JedisDataException(String message) {
    super(message);
  }
}
