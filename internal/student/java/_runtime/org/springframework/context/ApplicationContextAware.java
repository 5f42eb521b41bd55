package org.springframework.context;

/** A bean that is told where the others are. */
public interface ApplicationContextAware {
  void setApplicationContext(ApplicationContext context);
}
