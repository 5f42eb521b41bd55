package org.springframework.data.redis.core.script;

import locklab.run.Service;
import org.springframework.core.io.Resource;
import org.springframework.scripting.support.ResourceScriptSource;
import org.springframework.util.Assert;

/** A script given as text, or as one of the lock's Lua files. */
public class DefaultRedisScript<T> implements RedisScript<T> {
  private String text;
  private Class<T> resultType;

  public DefaultRedisScript() {}

  public DefaultRedisScript(String text) {
    this.text = text;
  }

  public DefaultRedisScript(String text, Class<T> resultType) {
    this.text = text;
    this.resultType = resultType;
  }

  public void setScriptText(String text) {
    this.text = text;
  }

  public void setLocation(Resource file) {
    text = Service.current().script(file.getFilename());
  }

  public void setScriptSource(ResourceScriptSource source) {
    setLocation(source.getResource());
  }

  public void setResultType(Class<T> resultType) {
    this.resultType = resultType;
  }

  public void afterPropertiesSet() {
    Assert.state(text != null, "the script has no text");
  }

  @Override
  public String getScriptAsString() {
    return text;
  }

  @Override
  public Class<T> getResultType() {
    return resultType;
  }
}
