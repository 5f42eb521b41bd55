package org.springframework.context;

import locklab.run.Beans;
import locklab.run.Service;
import org.springframework.data.redis.core.RedisTemplate;

/** Hands out a service's beans. */
public final class ApplicationContext {
  private final Beans beans;

  public ApplicationContext(Beans beans) {
    this.beans = beans;
  }

  public <T> T getBean(Class<T> type) {
    return getBean("", type);
  }

  public <T> T getBean(String name, Class<T> type) {
    return type.cast(beans.get(type, type, name));
  }

  /** Only the templates that Spring Boot makes have names here. */
  public Object getBean(String name) {
    if (!name.equals("redisTemplate") && !name.equals("stringRedisTemplate")) {
      throw Service.current().fail("java.no-bean", name);
    }
    return getBean(name, RedisTemplate.class);
  }
}
