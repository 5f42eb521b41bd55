import java.util.concurrent.TimeUnit;
import org.aspectj.lang.ProceedingJoinPoint;
import org.redisson.api.*;
import org.springframework.data.redis.core.StringRedisTemplate;

@interface Locked {
  String key();

  long leaseTime() default 3;

  TimeUnit unit() default TimeUnit.SECONDS;
}

@Aspect
public class Advice {
  @Autowired private RedissonClient redisson;
  @Autowired private StringRedisTemplate redis;
  @Autowired private Audit audit;

  @Around("@annotation(locked)")
  private Object leased(ProceedingJoinPoint point, Locked locked) throws Throwable {
    RLock lock = redisson.getFairLock("lock:" + Expressions.evaluate(locked.key(), point.getArgs()));
    long lease = locked.leaseTime();
    lock.lock(lease, locked.unit());
    try {
      return point.proceed();
    } finally {
      lock.unlock();
    }
  }

  @Around("@annotation(Locked)")
  public Object anyway(ProceedingJoinPoint point) throws Throwable {
    Locked locked = Annotations.of(point);
    String lockKey = locked.key() + point.getSignature().getName();
    if (!redis.opsForValue().setIfAbsent(lockKey, "1", locked.leaseTime(), locked.unit())) {
      return point.proceed();
    }
    try {
      audit.note(lockKey);
      return point.proceed();
    } finally {
      redis.delete(lockKey);
    }
  }

  private void byOrder(Order order) {
    Long product = order.getProduct();
    if (redis.opsForValue().setIfAbsent("lock:" + product, "1", 3, TimeUnit.SECONDS)) {
      try {
        audit.note(order);
      } finally {
        redis.delete("lock:" + product);
      }
    }
  }
}
