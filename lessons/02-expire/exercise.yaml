title: {en: Outlive a crash, zh: 持锁的服务宕机了}
brief:
  en: A holder that crashes in the middle of a sale never calls `Unlock`. Make the lock come free by itself, in about `l.TTL`.
  zh: 持锁的服务下单到一半宕机，就再也不会调用 `Unlock`。请让锁在大约 `l.TTL` 之后自己释放。
  en.java: A holder that crashes in the middle of a sale never calls `unlock`. Make the lock come free by itself, in about `ttl`.
  zh.java: 持锁的服务下单到一半宕机，就再也不会调用 `unlock`。请让锁在大约 `ttl` 之后自己释放。
keeps: [rivals]
withstands: [try-lock, timed-try-lock, lease-length, renewal-stops, errors, error-cleanup, pause, renews-own, sales, unsubscribes, threads, sale-after-error, fresh-start]
goals:
  - id: crash-in-sale
    title: {en: A crash during a sale does not block the others, zh: 下单途中宕机，不会堵住别人}
    properties: [crash-in-sale]
    hints:
      - en: Dead code cleans nothing up, not even with `defer`. Who is still running when the holder is gone?
        zh: 进程死了，什么清理代码都不会执行，`defer` 也一样。持锁者没了，还有谁在运行？
        en.java: Dead code cleans nothing up, not even with `finally`. Who is still running when the holder is gone?
        zh.java: 进程死了，什么清理代码都不会执行，`finally` 也一样。持锁者没了，还有谁在运行？
      - en: Redis can delete a key by itself, after a time. Only the one that took the key should set that time, or each waiter would push it back.
        zh: Redis 能在一段时间后自己删掉 key。这个时间只该由抢到锁的一方设置，否则每个等待者都会把它往后推。
      - en: Once `took` is true, set `err = l.Redis.Expire(ctx, l.Key, l.TTL).Err()`.
        zh: "`took` 为 true 之后，执行 `err = l.Redis.Expire(ctx, l.Key, l.TTL).Err()`。"
        en.java: Once `setIfAbsent` is true, call `redis.expire(key, ttl)`.
        zh.java: "`setIfAbsent` 为 true 之后，调用 `redis.expire(key, ttl)`。"
puzzle:
  gaps:
    - func: Lock
      lines: |
        for {
          took, err := l.Redis.Do(ctx, "SETNX", l.Key, "111").Bool()
          if took { err = l.Redis.Expire(ctx, l.Key, l.TTL).Err() }
          if took || err != nil { return ctx, err }
          l.Sleep(l.Retry)
        }
      wrong: |
        l.Redis.Expire(ctx, l.Key, l.TTL)
        if took { defer l.Redis.Del(ctx, l.Key) }
        if took { err = l.Redis.Expire(ctx, l.Key, time.Hour).Err() }

java-puzzle:
  gaps:
    - func: tryLock
      about:
        en: "`lock` calls this until it returns true, with a sleep between two tries."
        zh: "`lock` 会反复调用它，每次之间睡一会儿，直到返回 true。"
      lines: |
        boolean took = redis.opsForValue().setIfAbsent(key, "111");
        if (took) redis.expire(key, ttl);
        return took;
      wrong: |
        redis.expire(key, ttl);
        if (took) redis.expire(key, Duration.ofHours(1));
        if (took) redis.delete(key);
