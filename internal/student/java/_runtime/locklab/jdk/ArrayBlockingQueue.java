package locklab.jdk;

/** Stands in for java.util.concurrent.ArrayBlockingQueue. */
public class ArrayBlockingQueue<E> extends BoundedQueue<E> {
  public ArrayBlockingQueue(int capacity) {
    super(capacity);
  }
}
