package real;

import io.lettuce.core.ClientOptions;
import io.lettuce.core.TimeoutOptions;
import org.springframework.data.redis.connection.RedisStandaloneConfiguration;
import org.springframework.data.redis.connection.lettuce.LettuceClientConfiguration;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;
import org.springframework.data.redis.core.StringRedisTemplate;

/** Connects as Spring Boot does. */
public final class Redis {
  private Redis() {}

  public static StringRedisTemplate connect(String port, int database) {
    RedisStandaloneConfiguration server = new RedisStandaloneConfiguration("127.0.0.1", Integer.parseInt(port));
    server.setDatabase(database);
    ClientOptions options = ClientOptions.builder()
        .timeoutOptions(TimeoutOptions.builder().timeoutSource(Timeouts.SHARED).build()).build();
    LettuceConnectionFactory connections = new LettuceConnectionFactory(
        server, LettuceClientConfiguration.builder().clientOptions(options).build());
    connections.afterPropertiesSet();
    return new StringRedisTemplate(connections);
  }
}
