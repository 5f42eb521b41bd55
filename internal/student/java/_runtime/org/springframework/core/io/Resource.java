package org.springframework.core.io;

import java.io.IOException;
import java.io.InputStream;
import locklab.jdk.Methods;

/** One of the lock's Lua files. */
public interface Resource {
  String getFilename();

  default InputStream getInputStream() throws IOException {
    return Methods.resource(Resource.class, getFilename());
  }
}
