package locklab.run;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The places of the calls that a thread is in, innermost first and each once. Equal stacks are one object. */
public final class Stack {
  final List<Integer> places;

  private final Map<List<Integer>, Stack> all; // of its launch
  private final Map<Integer, Stack> deeper = new HashMap<>();

  /** Makes a launch's empty stack. */
  Stack() {
    this(List.of(), new HashMap<>());
  }

  private Stack(List<Integer> places, Map<List<Integer>, Stack> all) {
    this.places = places;
    this.all = all;
  }

  /** Returns the stack after one more call. */
  Stack with(Integer place) {
    Stack known = deeper.get(place);
    if (known == null) {
      List<Integer> calls = new ArrayList<>(places);
      calls.remove(place);
      calls.add(0, place);
      all.putIfAbsent(calls, new Stack(calls, all));
      known = all.get(calls);
      deeper.put(place, known);
    }
    return known;
  }
}
