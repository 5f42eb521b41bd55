package locklab.run;

import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Parameter;
import java.util.Locale;

/** Makes objects of the class that lockclass.go has found. */
final class LockMaker {
  private record Recipe(Constructor<?> constructor, Parameter[] parameters) {}

  private static final ClassValue<Recipe> RECIPES = new ClassValue<>() {
    @Override
    protected Recipe computeValue(Class<?> type) {
      MethodType wanted = MethodType.fromMethodDescriptorString(Service.current().program.constructor, LockMaker.class.getClassLoader());
      Constructor<?> constructor = Beans.unwrapping(() -> type.getDeclaredConstructor(wanted.parameterArray()));
      constructor.setAccessible(true);
      return new Recipe(constructor, constructor.getParameters());
    }
  };

  private LockMaker() {}

  /** Returns a new lock, or the service's only one if its class is a bean. */
  static Object make() {
    Service service = Service.current();
    if (service.program.bean) {
      return service.beans.once(service.program.lockClass, LockMaker::construct);
    }
    Object made = Beans.unwrapping(LockMaker::construct);
    service.beans.wire(made);
    return made;
  }

  private static Object construct() throws ReflectiveOperationException {
    Service service = Service.current();
    Recipe recipe = RECIPES.get(service.loader.loadClass(service.program.lockClass));
    return recipe.constructor.newInstance(arguments(recipe.parameters, service));
  }

  /** Of two strings, the lock's name comes first, unless that one is called uuid or the like. */
  private static Object[] arguments(Parameter[] parameters, Service service) {
    Object[] arguments = new Object[parameters.length];
    int first = -1;
    for (int i = 0; i < parameters.length; i++) {
      if (parameters[i].getType() != String.class) {
        arguments[i] = service.beans.get(parameters[i].getType(), parameters[i].getParameterizedType(), parameters[i].getName());
      } else if (first < 0) {
        first = i;
        arguments[i] = service.config.key();
      } else if (isIdentity(parameters[first]) && !isIdentity(parameters[i])) {
        arguments[first] = service.config.uuid();
        arguments[i] = service.config.key();
      } else {
        arguments[i] = service.config.uuid();
      }
    }
    return arguments;
  }

  private static boolean isIdentity(Parameter parameter) {
    String name = parameter.getName().toLowerCase(Locale.ROOT);
    return name.endsWith("id") && !name.contains("lock") && !name.contains("resource");
  }
}
