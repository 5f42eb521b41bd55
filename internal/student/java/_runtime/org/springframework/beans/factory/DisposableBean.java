package org.springframework.beans.factory;

/** A bean that cleans up when its service stops. In a run, a service only ever crashes. */
public interface DisposableBean {
  void destroy() throws Exception;
}
