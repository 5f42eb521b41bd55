package org.springframework.beans;

/** What a bean that cannot be had throws. Here that stops the run instead. */
public abstract class BeansException extends RuntimeException {
  private static final long serialVersionUID = 1;

  BeansException() {}
}
