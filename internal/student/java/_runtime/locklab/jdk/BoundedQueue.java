package locklab.jdk;

import java.util.AbstractQueue;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Iterator;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import locklab.run.Wait;

/** All that the blocking queues do. */
public abstract class BoundedQueue<E> extends AbstractQueue<E> implements BlockingQueue<E> {
  private final ArrayDeque<E> items = new ArrayDeque<>();
  private final int capacity;

  BoundedQueue(int capacity) {
    if (capacity <= 0) {
      throw new IllegalArgumentException();
    }
    this.capacity = capacity;
  }

  @Override
  public boolean offer(E item) {
    return items.size() < capacity && items.add(item);
  }

  @Override
  public boolean offer(E item, long time, TimeUnit unit) throws InterruptedException {
    return new Wait(Wait.On.CHANNEL, () -> items.size() < capacity).atMost(time, unit) && items.add(item);
  }

  @Override
  public void put(E item) throws InterruptedException {
    offer(item, Wait.FOREVER, TimeUnit.MILLISECONDS);
  }

  @Override
  public E poll() {
    return items.poll();
  }

  @Override
  public E poll(long time, TimeUnit unit) throws InterruptedException {
    new Wait(Wait.On.CHANNEL, () -> !items.isEmpty()).atMost(time, unit);
    return items.poll();
  }

  @Override
  public E take() throws InterruptedException {
    return poll(Wait.FOREVER, TimeUnit.MILLISECONDS);
  }

  @Override
  public E peek() {
    return items.peek();
  }

  @Override
  public int size() {
    return items.size();
  }

  @Override
  public int remainingCapacity() {
    return capacity - items.size();
  }

  @Override
  public Iterator<E> iterator() {
    return items.iterator();
  }

  @Override
  public int drainTo(Collection<? super E> into) {
    return drainTo(into, Integer.MAX_VALUE);
  }

  @Override
  public int drainTo(Collection<? super E> into, int most) {
    int moved = 0;
    for (; moved < most && !items.isEmpty(); moved++) {
      into.add(items.remove());
    }
    return moved;
  }
}
