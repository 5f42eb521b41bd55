package locklab.jdk;

/** Stands in for java.security.SecureRandom. */
public final class SecureRandom extends Random {
  public SecureRandom() {}
}
