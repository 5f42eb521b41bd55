package com.google.common.collect;

import java.util.ArrayList;
import java.util.Arrays;

/** Guava's way to make a list. */
public final class Lists {
  private Lists() {}

  @SafeVarargs
  @SuppressWarnings("varargs") // they are copied
  public static <E> ArrayList<E> newArrayList(E... items) {
    return new ArrayList<>(Arrays.asList(items));
  }

  public static <E> ArrayList<E> newArrayList(Iterable<? extends E> items) {
    ArrayList<E> list = new ArrayList<>();
    items.forEach(list::add);
    return list;
  }
}
