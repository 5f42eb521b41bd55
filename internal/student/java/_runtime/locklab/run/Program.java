package locklab.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.reflect.Method;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A lock's checked classes and its scripts, with the sales' classes. */
final class Program {
  /** How many are remembered. A judgement has many runs, and loading is slow. */
  private static final int MAX_RECENT = 4;

  private static final Map<String, Program> RECENT = new LinkedHashMap<>(16, 1, true);

  final String lockClass;
  final String constructor;
  /** Whether the service has one lock object, as it has of a Spring bean. */
  final boolean bean;
  /** Whether Statics can set its classes up again. */
  final boolean resettable;
  /** For each place, a number that the random ones drawn there depend on. */
  final List<Integer> seeds;
  /** Whether its code names Lettuce. If not, a native connection that it asks for is Jedis's. */
  final boolean usesLettuce;

  private final Map<String, byte[]> classes;
  private final Map<String, byte[]> scripts;
  private final Deque<Loader> spare = new ArrayDeque<>();

  private Program(Wire wire) {
    lockClass = wire.readString();
    constructor = wire.readString();
    bean = wire.readBoolean();
    resettable = wire.readBoolean();
    seeds = wire.readList(wire::readInt);
    classes = readFiles(wire);
    scripts = readFiles(wire);
    usesLettuce = classes.values().stream().anyMatch(code -> Bytes.of(code).contains("io/lettuce/"));
  }

  static Program read(Wire wire) {
    String digest = wire.readString();
    RECENT.putIfAbsent(digest, new Program(wire));
    Program program = RECENT.get(digest);
    if (RECENT.size() > MAX_RECENT) {
      RECENT.remove(RECENT.keySet().iterator().next());
    }
    return program;
  }

  private static Map<String, byte[]> readFiles(Wire wire) {
    Map<String, byte[]> files = new HashMap<>();
    for (int left = wire.readInt(); left > 0; left--) {
      files.put(wire.readString(), wire.readBytes());
    }
    return files;
  }

  /** Returns a script's text, or null. */
  String script(String name) {
    return scripts.containsKey(name) ? new String(scripts.get(name), UTF_8) : null;
  }

  /** Reports whether a class is the student's. The sales are in a package that no student's may be in. */
  boolean isLocks(String className) {
    return classes.containsKey(className) && !className.startsWith("locklab.");
  }

  /** Lends a loader. Each running service has its own, and so static fields of its own. */
  Loader takeLoader() {
    return spare.isEmpty() ? new Loader() : spare.pop();
  }

  void giveBack(Loader loader) {
    if (resettable) {
      spare.push(loader);
    }
  }

  /** Lets go of all that the static fields hold, so that it does not fill the next program's heap. */
  void clearStatics() {
    for (Loader loader : spare) {
      loader.setUp.forEach(Statics::clear);
    }
  }

  final class Loader extends ClassLoader {
    /** The classes that any of its services has set up. */
    final Set<Class<?>> setUp = new HashSet<>();

    private List<Class<?>> ownClasses;
    private List<Method> factories;

    private Loader() {
      super(Program.class.getClassLoader());
    }

    List<Class<?>> ownClasses() {
      if (ownClasses == null) {
        ownClasses = classes.keySet().stream().filter(Program.this::isLocks).sorted()
            .<Class<?>>map(name -> Beans.unwrapping(() -> loadClass(name))).toList();
      }
      return ownClasses;
    }

    /** Returns the methods that make beans. */
    List<Method> factories() {
      if (factories == null) {
        factories = ownClasses().stream().flatMap(own -> Beans.factoriesIn(own).stream()).toList();
      }
      return factories;
    }

    // The program's own classes come first, since the allow-list took them for its own.
    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      byte[] code = classes.get(name);
      if (code == null) {
        return getParent().loadClass(name);
      }
      Class<?> loaded = findLoadedClass(name);
      return loaded != null ? loaded : defineClass(name, code, 0, code.length);
    }
  }
}
