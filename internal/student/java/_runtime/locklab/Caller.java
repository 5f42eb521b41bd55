package locklab;

import java.net.UnknownHostException;
import java.time.Duration;
import java.util.concurrent.Callable;
import locklab.jdk.Methods;
import locklab.run.Service;
import org.springframework.data.redis.core.RedisTemplate;

/** What the files that package javashape writes may use. Links carry those files, so nothing here can be taken away. */
public abstract class Caller {
  /** Some code, whatever it throws. */
  public interface Steps {
    void run() throws Exception;
  }

  protected final String key = Service.current().config.key();
  protected final Duration ttl = Service.current().config.ttl();
  protected final Duration retry = Service.current().config.retry();
  protected final Duration renewEvery = Service.current().config.renewEvery();

  Caller() {}

  /** Runs once in each service, before all else. */
  protected void start() throws Exception {}

  final void startOnce() {
    Service.current().beans.once("start", () -> {
      start();
      return true;
    });
  }

  /** Returns a client of the run's Redis, or the service's one object of a class of the lock's. */
  public static <T> T bean(Class<T> type) {
    return type.cast(Service.current().beans.get(type, type, ""));
  }

  /** Returns the service's one object of a class, which it makes in a way of the caller's. */
  protected static <T> T once(Class<T> type, Callable<T> make) {
    return type.cast(Service.current().beans.once(type.getName(), make));
  }

  /** Fills in an object's fields, as Spring would a bean's. */
  protected static <T> T wired(T object) {
    Service.current().beans.wire(object);
    return object;
  }

  /** Gives a client to each static field of a class that has none. */
  protected static void wireStatics(Class<?> type) {
    Service.current().beans.wireStatics(type);
  }

  /** Makes a template the service's. It also goes to any RedisTemplate of Strings that has the given name. */
  protected static void provide(RedisTemplate<?, ?> template, String nameForStrings) {
    Service.current().beans.clients.provide(template, nameForStrings);
  }

  /** Marks the default of an annotation's element, which each method that has the annotation can choose. */
  public static <T> T chosen(T value) {
    return value;
  }

  /** Stops the service at a class that a run lacks, and returns what to throw. */
  public static Error lacks(String className) {
    return Service.current().fail("java.no-stand-in", className);
  }

  /** Stands for the name or the address of the service's machine. */
  public static String host() throws UnknownHostException {
    Service.current().caveat("java.caveat.host", "");
    return machine();
  }

  /** Stands for the JVM's name, which has its process's id and its machine. */
  public static String process() {
    return 4001 + Service.current().config.ordinal() + "@" + machine();
  }

  private static String machine() {
    return "192.0.2." + (1 + Service.current().config.ordinal());
  }

  /** Returns an id that no other acquisition has. */
  protected static String newId() {
    return Methods.randomUUID().toString();
  }

  /** Returns a number above 1 that no other acquisition has. */
  protected static int newNumber() {
    return 2 + (int) (Service.current().draw() >>> 34);
  }
}
