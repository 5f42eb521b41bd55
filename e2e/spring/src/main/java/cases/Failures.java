package cases;

import java.util.List;
import java.util.concurrent.TimeUnit;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.dao.InvalidDataAccessApiUsageException;
import org.springframework.dao.NonTransientDataAccessException;
import org.springframework.dao.QueryTimeoutException;
import org.springframework.dao.TransientDataAccessException;
import org.springframework.data.redis.RedisConnectionFailureException;
import org.springframework.data.redis.RedisSystemException;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.script.RedisScript;
import org.springframework.data.redis.listener.adapter.RedisListenerExecutionFailedException;

/** Time-outs, interrupts, and what catches them. */
public class Failures extends Cases {
  private static final RedisScript<Long> COUNT = RedisScript.of("return redis.call('INCR', KEYS[1])", Long.class);

  public Failures(StringRedisTemplate redis) {
    super(redis);
  }

  private Object take() {
    return redis.opsForValue().setIfAbsent(KEY, "v", 30, TimeUnit.SECONDS);
  }

  private Object count() {
    return redis.execute(COUNT, List.of(KEY));
  }

  @Override
  public void run() {
    check("a command that is lost", () -> {
      dropCommand("SET");
      return all(outcome(this::take), redis.hasKey(KEY));
    });
    check("a reply that is lost", () -> {
      dropReply("SET");
      return all(outcome(this::take), redis.hasKey(KEY));
    });
    check("a script's reply that is lost", () -> {
      count();
      dropReply("EVAL");
      return all(outcome(this::count), redis.opsForValue().get(KEY));
    });
    // The reply is held back, or now and then it would come before the thread began to wait.
    check("a command on an interrupted thread", () -> {
      dropReply("SET");
      Thread.currentThread().interrupt();
      return all(outcome(this::take), Thread.interrupted(), redis.hasKey(KEY));
    });
    check("a script on an interrupted thread", () -> {
      count();
      dropReply("EVAL");
      Thread.currentThread().interrupt();
      return all(outcome(this::count), Thread.interrupted(), redis.opsForValue().get(KEY));
    });
    check("what catches each exception", () -> all(
        kinds(new QueryTimeoutException("a")), kinds(new RedisConnectionFailureException("b")),
        kinds(new RedisSystemException("c", null)), kinds(new InvalidDataAccessApiUsageException("d")),
        kinds(new DataAccessResourceFailureException("e")), kinds(new RedisListenerExecutionFailedException("i")),
        kinds(new DataAccessException("f") {}),
        kinds(new TransientDataAccessException("g") {}), kinds(new NonTransientDataAccessException("h") {})));
  }

  private static Object kinds(DataAccessException e) {
    return all(e.getMessage(), e instanceof TransientDataAccessException, e instanceof NonTransientDataAccessException,
        e instanceof DataAccessResourceFailureException);
  }
}
