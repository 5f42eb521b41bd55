package shop;

import com.fasterxml.jackson.databind.ObjectMapper;
import org.springframework.cache.annotation.CachingConfigurerSupport;
import org.springframework.core.io.ClassPathResource;
import org.springframework.data.redis.core.RedisTemplate;
import org.springframework.data.redis.core.script.RedisScript;
import org.springframework.data.redis.serializer.*;

@Configuration
public class Beans extends CachingConfigurerSupport {
  @Bean
  public RedisTemplate<String, Object> redisTemplate() {
    RedisTemplate<String, Object> template = new RedisTemplate<>();
    Jackson2JsonRedisSerializer<Object> json = new Jackson2JsonRedisSerializer<>(new ObjectMapper(), Object.class);
    template.setKeySerializer(RedisSerializer.string());
    template.setValueSerializer(json);
    return template;
  }

  @Bean
  public RedisScript<Long> take() {
    return RedisScript.of(new ClassPathResource("lua/take.lua"), Long.class);
  }
}
