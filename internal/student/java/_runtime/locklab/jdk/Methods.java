package locklab.jdk;

import java.io.InputStream;
import java.lang.reflect.Method;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import locklab.run.Clock;
import locklab.run.Monitor;
import locklab.run.Service;

/** Stands in for single methods of classes that are otherwise used as they are. */
public final class Methods {
  private Methods() {}

  public static Instant now() {
    return Clock.now();
  }

  public static LocalDateTime localNow() {
    return LocalDateTime.ofInstant(now(), ZoneOffset.UTC);
  }

  public static long currentTimeMillis() {
    return now().toEpochMilli();
  }

  public static long nanoTime() {
    return Clock.nanoTime();
  }

  public static void sleep(TimeUnit unit, long time) throws InterruptedException {
    if (time > 0) {
      Thread.sleep(unit.toMillis(time));
    }
  }

  /** The JDK's own would remember the constants of a service that has stopped. */
  public static Enum<?> valueOf(Class<?> type, String name) throws ReflectiveOperationException {
    Method values = type.getMethod("values");
    values.trySetAccessible();
    for (Enum<?> constant : (Enum<?>[]) values.invoke(null)) {
      if (Objects.requireNonNull(name, "Name is null").equals(constant.name())) {
        return constant;
      }
    }
    throw new IllegalArgumentException("No enum constant " + type.getCanonicalName() + "." + name);
  }

  public static void await(Object monitor) throws InterruptedException {
    Monitor.await(monitor, 0);
  }

  public static void await(Object monitor, long millis) throws InterruptedException {
    Monitor.await(monitor, millis);
  }

  public static void signal(Object monitor) {
    Monitor.signal(monitor);
  }

  public static void signalAll(Object monitor) {
    Monitor.signalAll(monitor);
  }

  public static ClassLoader loaderOf(Class<?> type) {
    return new ClassLoader();
  }

  public static InputStream resource(Class<?> type, String path) {
    return new ClassLoader().getResourceAsStream(path);
  }

  /** The JDK's own would share a string with other services. */
  public static String intern(String text) {
    return Service.current().interned.computeIfAbsent(text, first -> first);
  }

  /** The allow-list goes by names, and the map's other forEach would use real threads. */
  public static <K, V> void forEach(ConcurrentHashMap<K, V> map, BiConsumer<K, V> action) {
    map.forEach(action);
  }

  public static double random() {
    return new Random().nextDouble();
  }

  /** Begins with the service's letter, so that a reader can tell whose it is. */
  public static UUID randomUUID() {
    long letter = Character.digit(Service.current().config.uuid().charAt(0), 16);
    long bits = Service.current().draw();
    return new UUID(letter << 60 | bits >>> 4, bits * 0x9e3779b97f4a7c15L);
  }
}
