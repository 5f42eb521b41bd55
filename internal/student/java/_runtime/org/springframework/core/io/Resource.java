package org.springframework.core.io;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import locklab.jdk.Methods;
import org.springframework.util.StreamUtils;

/** One of the lock's Lua files. */
public interface Resource {
  String getFilename();

  default InputStream getInputStream() throws IOException {
    return Methods.resource(Resource.class, getFilename());
  }

  default String getContentAsString(Charset charset) throws IOException {
    return StreamUtils.copyToString(getInputStream(), charset);
  }
}
