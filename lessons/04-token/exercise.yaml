title: {en: Release only your own, zh: 只释放自己的锁}
brief:
  en: A slow holder's key expires, and its `Unlock` then deletes the next holder's. Stop that. Two holders at once are allowed for now.
  zh: 业务太慢，key 过期了，它的 `Unlock` 就会删掉下一个人的锁。请堵住这个漏洞。两人同时持锁的问题，这里先不要求解决。
keeps: [rivals, crash]
withstands: [try-lock, timed-try-lock, lease-length, renewal-stops, errors, error-cleanup, late-release, error-frees, lost-reply, pause, renews-own, sales, unsubscribes, threads, threads-release, sale-after-error, fresh-start]
goals:
  - id: slow-release
    title: {en: A holder that is late with its sale leaves the next one's key alone, zh: 下单超时的一方，不会删掉别人的 key}
    properties: [slow-release]
    hints:
      - en: When `Unlock` runs, can it tell whose key is there?
        zh: 执行 `Unlock` 的时候，它分得清眼前的 key 是谁的吗？
      - en: Put something in the key that no other thread has. Before you delete, see whether it is still there.
        zh: 往 key 里写一个别的线程不会有的值。删除之前，先看看它还在不在。
      - en: Store `stages.ThreadID(ctx)` as the value. In `Unlock`, delete only if `l.Redis.Get(ctx, l.Key).Val()` equals it.
        zh: 把 `stages.ThreadID(ctx)` 存为 value。`Unlock` 里只有 `l.Redis.Get(ctx, l.Key).Val()` 与它相等才删除。
        en.java: Store `uuid + ":" + Thread.currentThread().getId()` as the value. In `unlock`, delete only if `redis.opsForValue().get(key)` equals it.
        zh.java: 把 `uuid + ":" + Thread.currentThread().getId()` 存为 value。`unlock` 里只有 `redis.opsForValue().get(key)` 与它相等才删除。
puzzle:
  gaps:
    - func: Lock
      lines: |
        id := stages.ThreadID(ctx)
        for {
          took, err := l.Redis.SetNX(ctx, l.Key, id, l.TTL).Result()
          if took || err != nil { return ctx, err }
          l.Sleep(l.Retry)
        }
      wrong: |
        id := "111"
        took, err := l.Redis.SetNX(ctx, l.Key, id, 0).Result()
    - func: Unlock
      lines: |
        owner := l.Redis.Get(ctx, l.Key).Val()
        if owner != stages.ThreadID(ctx) { return stages.ErrNotHeld }
        return l.Redis.Del(ctx, l.Key).Err()
      wrong: |
        if owner == "" { return stages.ErrNotHeld }
        if owner != "111" { return stages.ErrNotHeld }

java-puzzle:
  gaps:
    - func: tryLock
      about:
        en: "`threadId()` is the service's UUID and the thread's id."
        zh: "`threadId()` 是服务的 UUID 加上线程 id。"
      lines: |
        String id = threadId();
        return redis.opsForValue().setIfAbsent(key, id, ttl);
      wrong: |
        String id = "111";
        return redis.opsForValue().setIfAbsent(key, id);
    - func: unlock
      lines: |
        String owner = redis.opsForValue().get(key);
        if (!threadId().equals(owner)) return;
        redis.delete(key);
      wrong: |
        if (owner == null) return;
        if (!"111".equals(owner)) return;
