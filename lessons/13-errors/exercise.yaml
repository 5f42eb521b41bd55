title: {en: When Redis does not answer, zh: Redis 不回答的时候}
brief:
  en: Any command may time out, before Redis runs it or after. Let no second holder in. And let no single time-out cost you the lease, or cost a waiter a whole TTL.
  zh: 任何一条命令都可能超时，Redis 也许还没执行，也许已经执行。请做到：绝不放进第二个持锁者；只超时一次的话，既不丢锁，也不让别人白等一个 TTL。
keeps: [rivals, crash, own-release]
withstands: [try-lock, timed-try-lock, lease-length, renewal-stops, renews-own, error-cleanup, late-release, error-frees, lost-reply, pause, sales, unsubscribes, threads, renews-each-sale, threads-release, sale-after-error, fresh-start]
goals:
  - id: no-guess
    title: {en: A time-out is never taken for a yes, zh: 绝不把超时当成成功}
    properties: [errors]
    runs:
      # Whatever B does about its time-out, that times out too.
      - clients: [{}, {arrive: 0.5s}]
        faults: [{do: error, target: B, at: arrived}, {do: error, target: B, at: arrived, commands: 1}]
    hints:
      - en: After a time-out the key may be yours, another's or nobody's. Which of those may `Lock` report as a success?
        zh: 超时之后，key 可能是你的，可能是别人的，也可能不存在。哪一种情况下 `Lock` 才能报告成功？
      - en: Read the key after an error, and compare it with your id. If that fails too, return the error.
        zh: 出错之后读一下 key，和自己的标识比一比。要是这一步也失败，就把错误返回去。
        en.java: In the `catch`, return `id.equals(redis.opsForValue().get(key))`. If that throws too, let it.
        zh.java: 在 `catch` 里返回 `id.equals(redis.opsForValue().get(key))`。要是它也抛异常，就让它抛出去。
  - id: watchdog-lives
    title: {en: One failed renewal stops no later one, zh: 一次续期失败，不影响后面的续期}
    properties: [slow-work, renews-after-error]
    hints:
      - en: A renewal has three outcomes. Only one of them says that the lock is lost.
        zh: 续期有三种结局，只有一种说明锁丢了。
      - en: Set the next timer if `l.stop != nil && (ours || err != nil)`.
        zh: 满足 `l.stop != nil && (ours || err != nil)` 就安排下一次。
        en.java: Put the renewal in `try { … } catch (DataAccessException e) { }`, and schedule the next one after that.
        zh.java: 把续期放进 `try { … } catch (DataAccessException e) { }`，然后再安排下一次。
  - id: no-idle-key
    title: {en: One time-out leaves no key for others to wait out, zh: 超时一次，不会留下让别人白等的 key}
    runs:
      - clients: &pair [{work: 0.1s}, {arrive: 0.5s, work: 0.1s}]
        faults: [{do: error-after, target: A, at: arrived}]
        by: 2.9s
      - clients: *pair
        faults: [{do: error, target: A, at: deleting}]
        by: 2.9s
      # If the second release fails too, nothing may keep the key from its TTL.
      - clients: *pair
        faults: [{do: error, target: A, at: deleting}, {do: error, target: A, at: deleting, commands: 1}]
        by: 10s
    hints:
      - en: A `SET` that timed out may have run, and a release that timed out may not have. Either way your key is there, and nobody is using it.
        zh: 超时的 `SET` 也许已经执行，超时的释放也许没有执行。两种情况下，你的 key 都还在，却没人在用。
      - en: After a failed take, use the key if it is yours, or release it. After a failed release, send the script once more. Stop the timer first, since that may fail too.
        zh: 加锁出错之后，key 是自己的就接着用，或者把它释放掉。释放出错之后，把脚本再发一遍；这一遍也可能失败，所以要先停掉定时器。
puzzle:
  gaps:
    - func: try
      about:
        en: "`Lock` calls this until it returns true or an error."
        zh: "`Lock` 会反复调用它，直到它返回 true 或者出错。"
      lines: |
        took, err := l.Redis.SetNX(ctx, l.Key, l.id, l.TTL).Result()
        if err == nil { return took, nil }
        owner, err := l.Redis.Get(ctx, l.Key).Result()
        if errors.Is(err, redis.Nil) { return false, nil }
        return owner == l.id, err
      wrong: |
        if err != nil { return true, nil }
        return owner != "", err
    - func: keepAlive
      about:
        en: "`l.stop` is nil once `Unlock` has been called."
        zh: "调用过 `Unlock` 之后，`l.stop` 就是 nil。"
      lines: |
        ours, err := l.run(ctx, renew)
        if !ours && err == nil { return }
        l.mu.Lock(); defer l.mu.Unlock()
        if l.stop != nil { l.stop = l.AfterFunc(l.RenewEvery, l.keepAlive) }
      wrong: |
        if !ours || err != nil { return }

java-puzzle:
  gaps:
    - func: take
      about:
        en: "`lock` calls this until it returns true or throws."
        zh: "`lock` 会反复调用它，直到它返回 true 或者抛出异常。"
      lines: |
        try {
          return Boolean.TRUE.equals(redis.opsForValue().setIfAbsent(key, id, ttl));
        } catch (DataAccessException e) {
          return id.equals(redis.opsForValue().get(key));
        }
      wrong: |
        return true;
        return redis.hasKey(key);
    - func: keepAlive
      about:
        en: "`renewal` is null once `unlock` has been called."
        zh: "调用过 `unlock` 之后，`renewal` 就是 null。"
      lines: |
        try { if (!run(RENEW)) return; } catch (DataAccessException e) { }
        synchronized (this) {
          if (renewal != null) renewal = TIMER.schedule(this::keepAlive, renewEvery.toMillis(), MILLISECONDS);
        }
      wrong: |
        if (!run(RENEW)) return;
        try { if (!run(RENEW)) return; } catch (DataAccessException e) { return; }
