package com.google.common.collect;

import java.util.AbstractList;
import java.util.List;

/** Guava's list that cannot change. */
public final class ImmutableList<E> extends AbstractList<E> {
  private final List<E> items;

  private ImmutableList(List<E> items) {
    this.items = items;
  }

  @SafeVarargs
  @SuppressWarnings("varargs") // they are copied
  public static <E> ImmutableList<E> of(E... items) {
    return new ImmutableList<>(List.of(items));
  }

  @Override
  public E get(int index) {
    return items.get(index);
  }

  @Override
  public int size() {
    return items.size();
  }
}
