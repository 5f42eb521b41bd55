package shop.lock;

public interface Mutex {
  boolean lock(String name);

  void unlock(String name);
}
