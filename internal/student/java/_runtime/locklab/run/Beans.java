package locklab.run;

import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import locklab.Lombok;
import locklab.spring.UnknownSerializer;
import org.springframework.data.redis.connection.RedisConnectionFactory;
import org.springframework.data.redis.core.RedisTemplate;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.listener.RedisMessageListenerContainer;

/** Makes a service's locks, and gives them the beans that they share, as Spring would. */
public final class Beans {
  /** How to make a lock class's objects. Finding that out by reflection is slow. */
  private record Recipe(Constructor<?> constructor, Parameter[] parameters, List<Field> fields, List<Method> setUp) {}

  private static final ClassValue<Recipe> RECIPES = new ClassValue<>() {
    @Override
    protected Recipe computeValue(Class<?> type) {
      List<Field> fields = new ArrayList<>();
      List<Method> setUp = new ArrayList<>();
      for (Class<?> owner = type; owner.getClassLoader() instanceof Program.Loader; owner = owner.getSuperclass()) {
        for (Field field : owner.getDeclaredFields()) {
          if (isBean(field.getType()) && !Modifier.isFinal(field.getModifiers()) && field.trySetAccessible()) {
            fields.add(field);
          }
        }
        for (Method method : owner.getDeclaredMethods()) {
          if (method.isAnnotationPresent(PostConstruct.class) && !method.isBridge()
              && method.getParameterCount() == 0 && method.trySetAccessible()) {
            setUp.add(0, method);
          }
        }
      }
      Constructor<?> constructor = constructorOf(type);
      return new Recipe(constructor, constructor.getParameters(), fields, setUp);
    }
  };

  private StringRedisTemplate strings;
  private RedisTemplate<Object, Object> objects;
  private RedisMessageListenerContainer listeners;
  private Object lock; // if it is a bean itself

  Beans() {}

  private static Constructor<?> constructorOf(Class<?> type) {
    String descriptor = Service.current().program.constructor;
    try {
      Constructor<?> constructor = type.getDeclaredConstructor(
          MethodType.fromMethodDescriptorString(descriptor, Beans.class.getClassLoader()).parameterArray());
      constructor.setAccessible(true);
      return constructor;
    } catch (NoSuchMethodException e) {
      throw new AssertionError("lockclass.go found this constructor", e);
    }
  }

  /** Returns a new lock, or the service's only one if its class is a bean. */
  Object lock() {
    if (!Service.current().program.bean) {
      return newLock();
    }
    Monitor.enter(this);
    try {
      if (lock == null) {
        lock = newLock();
      }
      return lock;
    } finally {
      Monitor.exit(this);
    }
  }

  private Object newLock() {
    Service service = Service.current();
    try {
      Recipe recipe = RECIPES.get(service.loader.loadClass(service.program.lockClass));
      Object made = recipe.constructor.newInstance(arguments(recipe.parameters, service.config));
      for (Field field : recipe.fields) {
        if (field.get(made) == null) {
          field.set(made, bean(field.getType(), field.getGenericType()));
        }
      }
      for (Method method : recipe.setUp) {
        method.invoke(made);
      }
      return made;
    } catch (InvocationTargetException e) {
      throw Lombok.sneakyThrow(e.getCause());
    } catch (ReflectiveOperationException e) {
      throw new AssertionError("lockclass.go found this class", e);
    }
  }

  /** Of two strings, the lock's name comes first, unless that one is called uuid or the like. */
  private Object[] arguments(Parameter[] parameters, Config config) {
    Object[] arguments = new Object[parameters.length];
    int first = -1;
    for (int i = 0; i < parameters.length; i++) {
      if (parameters[i].getType() != String.class) {
        arguments[i] = bean(parameters[i].getType(), parameters[i].getParameterizedType());
      } else if (first < 0) {
        first = i;
        arguments[i] = config.key();
      } else if (isIdentity(parameters[first]) && !isIdentity(parameters[i])) {
        arguments[first] = config.uuid();
        arguments[i] = config.key();
      } else {
        arguments[i] = config.uuid();
      }
    }
    return arguments;
  }

  private static boolean isIdentity(Parameter parameter) {
    String name = parameter.getName().toLowerCase(Locale.ROOT);
    return name.endsWith("id") && !name.contains("lock") && !name.contains("resource");
  }

  private static boolean isBean(Class<?> type) {
    return type == StringRedisTemplate.class || type == RedisTemplate.class
        || type == RedisConnectionFactory.class || type == RedisMessageListenerContainer.class;
  }

  private Object bean(Class<?> type, Type generic) {
    if (type == RedisConnectionFactory.class) {
      return connections();
    }
    if (type == RedisMessageListenerContainer.class) {
      return listeners();
    }
    // Spring gives its StringRedisTemplate to whoever asks for a RedisTemplate<String, String>.
    boolean ofStrings = generic instanceof ParameterizedType template
        && Arrays.equals(template.getActualTypeArguments(), new Type[] {String.class, String.class});
    return type == StringRedisTemplate.class || ofStrings ? strings() : objects();
  }

  private static RedisConnectionFactory connections() {
    return new Node(Service.current().config.lockNodes().get(0));
  }

  private StringRedisTemplate strings() {
    if (strings == null) {
      strings = new StringRedisTemplate(connections());
    }
    return strings;
  }

  private RedisTemplate<Object, Object> objects() {
    if (objects == null) {
      objects = new RedisTemplate<>();
      objects.setConnectionFactory(connections());
      objects.setDefaultSerializer(new UnknownSerializer());
      objects.afterPropertiesSet();
    }
    return objects;
  }

  public RedisMessageListenerContainer listeners() {
    if (listeners == null) {
      listeners = new RedisMessageListenerContainer();
      listeners.setConnectionFactory(connections());
      listeners.afterPropertiesSet();
      listeners.start();
    }
    return listeners;
  }
}
