package twins;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import locklab.BaseLock;
import org.springframework.data.redis.core.StringRedisTemplate;
import real.Redis;
import real.Timeouts;

/**
 * One service on real Spring, which does what each line of its input says. Its arguments are
 * Redis's port, its UUID and the stages' folder.
 *
 * <p>A line is a thread's name and an order. The thread answers with a line when it is done.
 * Only "interrupt" is carried out at once, and has no answer.
 */
public final class Service {
  private static final List<StringRedisTemplate> NODES = new ArrayList<>();
  private static String[] settings;

  private final BlockingQueue<String[]> orders = new LinkedBlockingQueue<>();
  private final Thread thread = new Thread(this::serve);
  private Lock lock;

  private Service() {
    thread.start();
  }

  public static void main(String[] args) throws Exception {
    settings = args;
    Map<String, Service> threads = new HashMap<>();
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
    for (String line; (line = input.readLine()) != null; ) {
      String[] words = line.split(" ");
      Service named = threads.computeIfAbsent(words[0], unused -> new Service());
      if (words[1].equals("interrupt")) {
        named.thread.interrupt();
      } else {
        named.orders.add(words);
      }
    }
    System.exit(0);
  }

  private void serve() {
    while (true) {
      String outcome;
      try {
        outcome = carryOut(orders.take());
      } catch (Exception e) {
        outcome = "throws " + e.getClass().getSimpleName();
      }
      System.out.println(outcome + (Thread.interrupted() ? ", interrupted" : ""));
    }
  }

  private String carryOut(String[] words) throws Exception {
    if (words[words.length - 1].equals("interrupted")) {
      thread.interrupt();
    }
    switch (words[1]) {
      case "make" -> make(words[2], words[3], Integer.parseInt(words[4]));
      case "expectDrop" -> Timeouts.SHARED.expectDrop("EVAL");
      case "lock" -> lock.lock();
      case "lockInterruptibly" -> lock.lockInterruptibly();
      case "unlock" -> lock.unlock();
      case "sell" -> sell(Integer.parseInt(words[2]));
      case "tryLock" -> {
        return String.valueOf(lock.tryLock());
      }
      case "tryLockFor" -> {
        return String.valueOf(lock.tryLock(Long.parseLong(words[2]), TimeUnit.MILLISECONDS));
      }
      default -> throw new IllegalArgumentException(words[1]);
    }
    return "done";
  }

  /** Each node is a database of the one Redis. */
  private void make(String stage, String key, int nodes) throws ReflectiveOperationException {
    while (NODES.size() < nodes) {
      NODES.add(Redis.connect(settings[0], NODES.size()));
    }
    BaseLock.folder = Path.of(settings[2], stage);
    BaseLock.allNodes = List.copyOf(NODES.subList(0, nodes));
    lock = (Lock) Class.forName("twins." + stage + ".RedisLock")
        .getConstructor(StringRedisTemplate.class, String.class, String.class).newInstance(NODES.get(0), key, settings[1]);
  }

  private void sell(int items) throws InterruptedException {
    for (int i = 0; i < items; i++) {
      lock.lock();
      try {
        int stock = Integer.parseInt(NODES.get(0).opsForValue().get("stock"));
        Thread.sleep(2);
        NODES.get(0).opsForValue().set("stock", String.valueOf(stock - 1));
      } finally {
        lock.unlock();
      }
    }
  }
}
