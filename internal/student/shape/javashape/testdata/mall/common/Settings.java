package common;

public class Settings {
  private static final java.util.Properties ALL = Files.load("lock.properties");

  public static String getProperty(String name, String fallback) {
    return ALL.getProperty(name, fallback);
  }
}
