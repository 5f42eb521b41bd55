title: {en: Let one in at a time, zh: 一次只放一个人进来}
brief:
  en: This `Lock` lets everyone in. Make it wait until nobody else holds the lock, and make `Unlock` give it back.
  zh: 现在的 `Lock` 谁都放行。请让它等到没人持锁才返回，再让 `Unlock` 把锁还回去。
  en.java: This lock lets everyone in. Make `tryLock` try once and say whether it got the lock, `lock` wait until it has it, and `unlock` give it back.
  zh.java: 现在的锁谁都放行。请让 `tryLock` 试一次并回答有没有抢到，让 `lock` 一直等到抢到为止，再让 `unlock` 把锁还回去。
withstands: [try-lock, timed-try-lock, renewal-stops, errors, error-cleanup, pause, sales, unsubscribes, threads, sale-after-error, fresh-start]
goals:
  - id: rivals
    title: {en: "Rivals take turns, and each makes its sale", zh: 大家轮流持锁，人人都能下单}
    properties: [calm-waits, rivals]
    hints:
      - en: The services share nothing but Redis, so the sign that says "taken" has to be a key.
        zh: 各个服务之间只有 Redis 是共享的，所以“有人了”这个标记只能是一个 key。
      - en: If you look first and write afterwards, two services can both see it free. One command must do both. Whoever loses sleeps, and tries again.
        zh: 先查再写，两个服务可能都看到“没人”。必须用一条命令同时完成这两件事。没抢到的睡一会儿再试。
      - en: 'In `took, err := l.Redis.Do(ctx, "SETNX", l.Key, "111").Bool()`, `took` is true only for the one that made the key. Return `ctx, err` if `took || err != nil`, or else `l.Sleep(l.Retry)` and try again. Use `Del` in `Unlock`.'
        zh: '`took, err := l.Redis.Do(ctx, "SETNX", l.Key, "111").Bool()` 里，只有创建了 key 的那一方 `took` 才是 true。`took || err != nil` 就返回 `ctx, err`，否则 `l.Sleep(l.Retry)` 之后再试。最后在 `Unlock` 里 `Del`。'
        en.java: '`redis.opsForValue().setIfAbsent(key, "111")` is true only for the one that made the key. Return that from `tryLock`, write `while (!tryLock()) sleep(retry);` in `lock`, and use `redis.delete(key)` in `unlock`.'
        zh.java: '`redis.opsForValue().setIfAbsent(key, "111")` 只对创建了 key 的那一方返回 true。让 `tryLock` 返回它，在 `lock` 里写 `while (!tryLock()) sleep(retry);`，再在 `unlock` 里 `redis.delete(key)`。'
puzzle:
  gaps:
    - func: Lock
      lines: |
        for {
          took, err := l.Redis.Do(ctx, "SETNX", l.Key, "111").Bool()
          if took || err != nil { return ctx, err }
          l.Sleep(l.Retry)
        }
      wrong: |
        took := l.Redis.Exists(ctx, l.Key).Val() == 0
        if took { return ctx, l.Redis.Set(ctx, l.Key, "111", 0).Err() }
        return ctx, nil
    - func: Unlock
      lines: return l.Redis.Del(ctx, l.Key).Err()
      wrong: |
        return l.Redis.Set(ctx, l.Key, "0", 0).Err()
        return nil

java-puzzle:
  gaps:
    - func: lock
      lines: |
        while (!tryLock()) {
          sleep(retry);
        }
      wrong: |
        if (!tryLock()) {
        while (tryLock()) {
    - func: tryLock
      lines: |
        return redis.opsForValue().setIfAbsent(key, "111");
      wrong: |
        if (redis.hasKey(key)) return false;
        redis.opsForValue().set(key, "111");
        return true;
    - func: unlock
      lines: |
        redis.delete(key);
      wrong: |
        redis.opsForValue().set(key, "0");
