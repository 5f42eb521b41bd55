title: {en: Let one in at a time, zh: 一次只放一个人进来}
brief:
  en: This `Lock` lets everyone in. Make it wait until nobody else holds the lock, and make `Unlock` give it back.
  zh: 现在的 `Lock` 谁都放行。请让它等到没人持锁才返回，再让 `Unlock` 把锁还回去。
withstands: [pause, sales, threads, errors]
goals:
  - id: rivals
    title: {en: "Rivals take turns, and each makes its sale", zh: 大家轮流持锁，人人都能下单}
    properties: [rivals]
    hints:
      - en: The services share nothing but Redis, so the sign that says "taken" has to be a key.
        zh: 各个服务之间只有 Redis 是共享的，所以“有人了”这个标记只能是一个 key。
      - en: If you look first and write afterwards, two services can both see it free. One command must do both. Whoever loses sleeps, and tries again.
        zh: 先查再写，两个服务可能都看到“没人”。必须用一条命令同时完成这两件事。没抢到的睡一会儿再试。
      - en: '`l.Redis.Do(ctx, "SETNX", l.Key, "111").Bool()` is true only for the one that made the key. Call it in a loop with `l.Sleep(l.Retry)`, and use `Del` in `Unlock`.'
        zh: '`l.Redis.Do(ctx, "SETNX", l.Key, "111").Bool()` 只对创建了 key 的那一方返回 true。把它和 `l.Sleep(l.Retry)` 放进循环，再在 `Unlock` 里 `Del`。'
        en.java: '`redis.opsForValue().setIfAbsent(key, "111")` is true only for the one that made the key. Call it in a loop with `sleep(retry)`, and use `redis.delete(key)` in `unlock`.'
        zh.java: '`redis.opsForValue().setIfAbsent(key, "111")` 只对创建了 key 的那一方返回 true。把它和 `sleep(retry)` 放进循环，再在 `unlock` 里 `redis.delete(key)`。'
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
