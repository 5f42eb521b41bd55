package real;

import java.time.Duration;
import org.springframework.data.redis.connection.RedisStandaloneConfiguration;
import org.springframework.data.redis.connection.lettuce.LettuceClientConfiguration;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;
import org.springframework.data.redis.core.StringRedisTemplate;

/** Connects as Spring Boot does, with a time-out that a test can wait for. */
public final class Redis {
  private static final Duration TIMEOUT = Duration.ofSeconds(2);

  private Redis() {}

  public static StringRedisTemplate connect(String port, int database) {
    RedisStandaloneConfiguration server = new RedisStandaloneConfiguration("127.0.0.1", Integer.parseInt(port));
    server.setDatabase(database);
    LettuceConnectionFactory connections = new LettuceConnectionFactory(
        server, LettuceClientConfiguration.builder().commandTimeout(TIMEOUT).build());
    connections.afterPropertiesSet();
    return new StringRedisTemplate(connections);
  }
}
