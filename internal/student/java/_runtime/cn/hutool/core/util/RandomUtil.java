package cn.hutool.core.util;

import java.util.SplittableRandom;
import locklab.jdk.Random;
import locklab.run.Service;

/** Hutool's random numbers and ids. An id is drawn as a UUID is. */
public final class RandomUtil {
  private RandomUtil() {}

  public static int randomInt(int bound) {
    return new Random().nextInt(bound);
  }

  public static int randomInt(int from, int to) {
    return new Random().nextInt(from, to);
  }

  public static String randomString(int length) {
    return digits(length, Character.MAX_RADIX);
  }

  public static String randomNumbers(int length) {
    return digits(length, 10);
  }

  private static String digits(int length, int radix) {
    SplittableRandom sequence = new SplittableRandom(Service.current().draw());
    StringBuilder text = new StringBuilder(length);
    while (text.length() < length) {
      text.append(Character.forDigit(sequence.nextInt(radix), radix));
    }
    return text.toString();
  }
}
