package locklab.run;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Tells a whole sale's commands on its stock from those on its lock, as package goeval does. */
public record Stock(String key) {
  static final String NODE = "stock";

  private static final String KEY = "stock";
  private static final Pattern USUAL_KEY = Pattern.compile("stock|inventory|库存");

  private boolean matches(String bytes) {
    String name = Bytes.toText(bytes);
    String lower = name.toLowerCase(Locale.ROOT);
    return key.isEmpty() ? USUAL_KEY.matcher(lower).find() && !lower.contains("lock") : name.equals(key);
  }

  /** Returns the command as the shop's Redis takes it, or null if it is not on the stock. */
  List<String> translate(List<String> command) {
    boolean script = command.get(0).equals("EVAL");
    int first = script ? 3 : 1;
    int end = Math.min(script ? first + Integer.parseInt(command.get(2)) : first + 1, command.size());
    String[] words = command.toArray(new String[0]);
    int found = 0;
    for (int i = first; i < end; i++) {
      if (matches(words[i])) {
        words[i] = KEY;
        found++;
      }
    }
    if (found > 0 && found < end - first) {
      throw Service.current().lacks("a script on both the stock and another key");
    }
    return found == 0 ? null : List.of(words);
  }
}
