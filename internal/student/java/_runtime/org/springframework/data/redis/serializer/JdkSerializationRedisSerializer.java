package org.springframework.data.redis.serializer;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import locklab.spring.Plain;

/** What a RedisTemplate uses unless it is told otherwise. Redis takes none of its output for a number. */
public class JdkSerializationRedisSerializer implements RedisSerializer<Object> {
  public JdkSerializationRedisSerializer() {}

  @Override
  public byte[] serialize(Object value) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    if (value != null) {
      try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
        out.writeObject(Plain.check(value));
      } catch (IOException e) {
        throw new AssertionError("memory takes any write", e);
      }
    }
    return bytes.toByteArray();
  }

  @Override
  public Object deserialize(byte[] bytes) {
    if (bytes == null || bytes.length == 0) {
      return null;
    }
    try (ObjectInputStream in = new PlainInput(bytes)) {
      return in.readObject();
    } catch (IOException | ClassNotFoundException e) {
      throw new SerializationException("Cannot deserialize");
    }
  }

  /** The bytes are the student's to choose, so no class that they name is loaded, or made, unless it is plain. */
  private static final class PlainInput extends ObjectInputStream {
    PlainInput(byte[] bytes) throws IOException {
      super(new ByteArrayInputStream(bytes));
      setObjectInputFilter(ObjectInputFilter.Config.createFilter("maxdepth=2;maxarray=0"));
    }

    @Override
    protected Class<?> resolveClass(ObjectStreamClass named) throws ClassNotFoundException {
      for (Class<?> type : Plain.TYPES) {
        if (type.getName().equals(named.getName())) {
          return type;
        }
      }
      if (named.getName().equals(Number.class.getName())) {
        return Number.class;
      }
      throw new ClassNotFoundException(named.getName());
    }

    @Override
    protected Class<?> resolveProxyClass(String[] interfaces) throws ClassNotFoundException {
      throw new ClassNotFoundException("a proxy");
    }
  }
}
