package redis.clients.jedis.exceptions;

/** Any failure of Jedis's. */
public class JedisException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public JedisException(String message) {
    super(message);
  }
}
