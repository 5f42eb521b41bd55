title: {en: Leave no gap, zh: 不留空当}
brief:
  en: A crash at one exact moment still leaves a key that never expires. Make the lock survive a crash at any moment.
  zh: 只要宕机的时机够巧，还是会留下一个永不过期的 key。请让这把锁在任何时刻宕机都没事。
keeps: [rivals]
withstands: [try-lock, timed-try-lock, lease-length, renewal-stops, errors, error-cleanup, error-frees, lost-reply, pause, renews-own, sales, unsubscribes, threads, sale-after-error, fresh-start]
goals:
  - id: crash
    title: {en: A crash at any moment does not block the others, zh: 任何时刻宕机，都不会堵住别人}
    properties: [crash]
    hints:
      - en: A service can die between any two of its commands. Is there a moment when the key exists with no TTL?
        zh: 服务可能死在任意两条命令之间。有没有哪一刻，key 已经存在却还没有过期时间？
      - en: Redis runs each command whole. Find one that makes the key and its TTL together.
        zh: Redis 的单条命令是不可分割的。找一条能同时创建 key 和过期时间的命令。
      - en: '`l.Redis.SetNX(ctx, l.Key, "111", l.TTL)` sends one `SET` with both `NX` and the TTL.'
        zh: '`l.Redis.SetNX(ctx, l.Key, "111", l.TTL)` 只发一条 `SET`，同时带上 `NX` 和过期时间。'
        en.java: '`setIfAbsent(key, "111", ttl)` sends one `SET` with both `NX` and the TTL.'
        zh.java: '`setIfAbsent(key, "111", ttl)` 只发一条 `SET`，同时带上 `NX` 和过期时间。'
puzzle:
  gaps:
    - func: Lock
      lines: |
        for {
          took, err := l.Redis.SetNX(ctx, l.Key, "111", l.TTL).Result()
          if took || err != nil { return ctx, err }
          l.Sleep(l.Retry)
        }
      wrong: |
        took, err := l.Redis.Do(ctx, "SETNX", l.Key, "111").Bool()
        if took { err = l.Redis.Expire(ctx, l.Key, l.TTL).Err() }
        defer l.Redis.Expire(ctx, l.Key, l.TTL)
        took, err := true, l.Redis.Set(ctx, l.Key, "111", l.TTL).Err()

java-puzzle:
  gaps:
    - func: tryLock
      about:
        en: "`lock` calls this until it returns true, with a sleep between two tries."
        zh: "`lock` 会反复调用它，每次之间睡一会儿，直到返回 true。"
      lines: |
        boolean took = redis.opsForValue().setIfAbsent(key, "111", ttl);
        return took;
      wrong: |
        boolean took = redis.opsForValue().setIfAbsent(key, "111");
        if (took) redis.expire(key, ttl);
        boolean took = !redis.hasKey(key);
        if (took) redis.opsForValue().set(key, "111", ttl);
