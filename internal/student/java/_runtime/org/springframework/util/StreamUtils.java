package org.springframework.util;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;

/** Spring's way to read a script whole. */
public final class StreamUtils {
  private StreamUtils() {}

  public static String copyToString(InputStream script, Charset charset) throws IOException {
    return new String(script.readAllBytes(), charset);
  }
}
