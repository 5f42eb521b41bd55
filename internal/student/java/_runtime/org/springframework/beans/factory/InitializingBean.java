package org.springframework.beans.factory;

/** A bean that sets itself up once it is wired. */
public interface InitializingBean {
  void afterPropertiesSet() throws Exception;
}
