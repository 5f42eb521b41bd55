package locklab.run;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import locklab.Lombok;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ApplicationContextAware;

/**
 * A service's beans, which it makes and wires as Spring would. A lock can ask for any type,
 * so this reflects only on the program's own classes.
 */
public final class Beans {
  /** What there is to wire in a class's objects. Finding that out by reflection is slow. */
  private record Wiring(List<Field> fields, List<Method> setters, List<Method> setUp) {}

  private static final ClassValue<Wiring> WIRINGS = new ClassValue<>() {
    @Override
    protected Wiring computeValue(Class<?> type) {
      Wiring wiring = new Wiring(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
      for (Class<?> owner = type; isOwn(owner); owner = owner.getSuperclass()) {
        for (Field field : owner.getDeclaredFields()) {
          if ((Clients.has(field.getType()) || field.isAnnotationPresent(Injected.class))
              && !Modifier.isFinal(field.getModifiers()) && field.trySetAccessible()) {
            wiring.fields.add(field);
          }
        }
        for (Method method : methodsOf(owner)) {
          if (method.isAnnotationPresent(Injected.class)) {
            wiring.setters.add(0, method);
          } else if (method.isAnnotationPresent(PostConstruct.class) && method.getParameterCount() == 0) {
            wiring.setUp.add(0, method);
          }
        }
      }
      return wiring;
    }
  };

  public final Clients clients = new Clients();

  /** By their classes' names, or their methods'. One is null while its constructor runs. */
  private final Map<String, Object> made = new LinkedHashMap<>();

  Beans() {}

  private static boolean isOwn(Class<?> type) {
    return type != null && Service.current().program.isLocks(type.getName());
  }

  /** Returns them in the same order on every JVM. */
  private static List<Method> methodsOf(Class<?> type) {
    List<Method> methods = new ArrayList<>(Arrays.asList(type.getDeclaredMethods()));
    methods.removeIf(method -> method.isSynthetic() || !method.trySetAccessible());
    methods.sort(Comparator.comparing(Method::toString));
    return methods;
  }

  /** Returns a client, or the service's one object of a type. The name settles a doubt. */
  public Object get(Class<?> type, Type generic, String name) {
    if (Clients.has(type)) {
      return clients.get(type, generic, name);
    }
    if (type == ApplicationContext.class) {
      return new ApplicationContext(this);
    }
    List<Method> factories = new ArrayList<>();
    List<Class<?>> classes = new ArrayList<>();
    for (Class<?> own : Service.current().loader.ownClasses()) {
      if (type.isAssignableFrom(own) && !Modifier.isAbstract(own.getModifiers()) && own.getEnclosingMethod() == null) {
        classes.add(own);
      }
    }
    for (Method method : Service.current().loader.factories()) {
      if (type.isAssignableFrom(method.getReturnType())) {
        factories.add(method);
      }
    }
    if (factories.size() > 1) {
      factories.removeIf(method -> !method.getName().equals(name));
    }
    if (factories.size() == 1) {
      Method factory = factories.get(0);
      return once(factory.toString(), () -> factory.invoke(ofClass(factory.getDeclaringClass()), arguments(factory)));
    }
    if (classes.contains(type) || classes.size() == 1) {
      return ofClass(classes.contains(type) ? type : classes.get(0));
    }
    throw Service.current().fail("java.no-bean", type.getSimpleName());
  }

  static List<Method> factoriesIn(Class<?> type) {
    return methodsOf(type).stream().filter(method -> method.isAnnotationPresent(Bean.class)).toList();
  }

  private Object ofClass(Class<?> type) {
    return once(type.getName(), () -> {
      Constructor<?>[] all = type.getDeclaredConstructors();
      Arrays.sort(all, Comparator.comparing((Constructor<?> c) -> !c.isAnnotationPresent(Injected.class))
          .thenComparing(Constructor::getParameterCount).thenComparing(Constructor::toString));
      all[0].setAccessible(true);
      return all[0].newInstance(arguments(all[0]));
    });
  }

  private Object[] arguments(Executable code) {
    Parameter[] parameters = code.getParameters();
    Object[] arguments = new Object[parameters.length];
    for (int i = 0; i < parameters.length; i++) {
      arguments[i] = get(parameters[i].getType(), parameters[i].getParameterizedType(), parameters[i].getName());
    }
    return arguments;
  }

  /** Makes and wires a bean, unless the service has one of that name. */
  public Object once(String name, Callable<?> make) {
    Monitor.enter(this);
    try {
      if (made.containsKey(name) && made.get(name) == null) {
        throw Service.current().fail("java.no-bean", name); // its constructor needs it
      }
      if (!made.containsKey(name)) {
        made.put(name, null);
        made.put(name, unwrapping(make));
        wire(made.get(name));
      }
      return made.get(name);
    } catch (RuntimeException e) {
      made.remove(name); // a real service would start again
      throw e;
    } finally {
      Monitor.exit(this);
    }
  }

  /** Fills in an object's fields, and calls what sets it up. */
  public void wire(Object object) {
    if (object == null || !isOwn(object.getClass())) {
      return;
    }
    unwrapping(() -> {
      Wiring wiring = WIRINGS.get(object.getClass());
      fill(wiring.fields, object);
      for (Method setter : wiring.setters) {
        setter.invoke(object, arguments(setter));
      }
      if (object instanceof ApplicationContextAware aware) {
        aware.setApplicationContext(new ApplicationContext(this));
      }
      for (Method method : wiring.setUp) {
        method.invoke(object);
      }
      if (object instanceof InitializingBean bean) {
        bean.afterPropertiesSet();
      }
      return null;
    });
  }

  /** Fills in a class's static fields. */
  public void wireStatics(Class<?> type) {
    if (isOwn(type)) {
      Statics.use(type);
      unwrapping(() -> fill(WIRINGS.get(type).fields, null));
    }
  }

  private Void fill(List<Field> fields, Object object) throws IllegalAccessException {
    for (Field field : fields) {
      if ((object != null || Modifier.isStatic(field.getModifiers())) && field.get(object) == null) {
        field.set(object, get(field.getType(), field.getGenericType(), field.getName()));
      }
    }
    return null;
  }

  /** Throws what the lock's own code threw. */
  static <T> T unwrapping(Callable<T> code) {
    try {
      return code.call();
    } catch (Exception e) {
      throw Lombok.sneakyThrow(e instanceof InvocationTargetException wrapped ? wrapped.getCause() : e);
    }
  }
}
