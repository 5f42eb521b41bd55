package locklab.jdk;

/** Stands in for java.util.concurrent.LinkedBlockingQueue. */
public class LinkedBlockingQueue<E> extends BoundedQueue<E> {
  public LinkedBlockingQueue() {
    this(Integer.MAX_VALUE);
  }

  public LinkedBlockingQueue(int capacity) {
    super(capacity);
  }
}
