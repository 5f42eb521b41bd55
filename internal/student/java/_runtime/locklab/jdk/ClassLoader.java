package locklab.jdk;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import locklab.run.Service;

/** Stands in for java.lang.ClassLoader. It has only the lock's Lua files, and opens nothing on the machine. */
public final class ClassLoader {
  ClassLoader() {}

  public InputStream getResourceAsStream(String path) {
    return new ByteArrayInputStream(Service.current().script(path).getBytes(StandardCharsets.UTF_8));
  }
}
