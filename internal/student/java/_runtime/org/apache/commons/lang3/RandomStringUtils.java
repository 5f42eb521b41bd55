package org.apache.commons.lang3;

import cn.hutool.core.util.RandomUtil;

/** Commons Lang's random ids. */
public final class RandomStringUtils {
  private RandomStringUtils() {}

  public static String randomAlphanumeric(int length) {
    return RandomUtil.randomString(length);
  }

  public static String randomNumeric(int length) {
    return RandomUtil.randomNumbers(length);
  }
}
