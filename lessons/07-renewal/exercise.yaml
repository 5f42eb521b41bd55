title: {en: Keep the lock while you work, zh: 业务没做完，锁就不能丢}
brief:
  en: Work can take any length of time. Keep the lock for as long as its holder is alive, and still free it soon after a crash.
  zh: 业务要跑多久谁也说不准。请做到：持锁者活着，锁就一直在；它一宕机，锁很快就释放。
keeps: [rivals, crash, own-release, nested]
withstands: [try-lock, timed-try-lock, lease-length, renewal-stops, renews-own, renews-after-error, errors, error-cleanup, late-release, pause, nested-crash, sales, unsubscribes, threads, renews-each-sale, threads-release, sale-after-error, fresh-start]
goals:
  - id: slow-work
    title: {en: Slow work keeps the lock to its end, zh: 业务再慢，也能持锁到最后}
    properties: [slow-work, nested-slow]
    hints:
      - en: No one TTL is right. A short one is fine, if something pushes it back for as long as the holder lives.
        zh: 不存在“刚好合适”的过期时间。短一点没关系，只要持锁者活着的时候，一直有人把它往后推。
      - en: A timer in the holder's service dies with that service. Let it reset the TTL and start itself again, until Redis says that the lock is no longer ours. An error does not say that.
        zh: 持锁服务里的定时器会随服务一起消失。让它重置过期时间，再启动下一次；直到 Redis 明确说锁不是自己的为止。命令出错不算。
      - en: After taking the lock, call `l.AfterFunc(l.RenewEvery, l.keepAlive)`. There, run a script that does `PEXPIRE` only if `HEXISTS key id`, with the id that you saved in `New`. Start the next timer `if ours || err != nil`.
        zh: 加锁成功后调用 `l.AfterFunc(l.RenewEvery, l.keepAlive)`。在里面执行脚本：`HEXISTS key id` 成立才 `PEXPIRE`，id 要用在 `New` 里存下的那个。`ours || err != nil` 时再启动下一个定时器。
        en.java: After taking the lock, have a `ScheduledExecutorService` run `keepAlive` after `renewEvery`. There, run a script that does `PEXPIRE` only if `HEXISTS key id`, with the id that you saved in the constructor. Catch `DataAccessException`, and schedule the next one unless the script said no.
        zh.java: 加锁成功后，用 `ScheduledExecutorService` 在 `renewEvery` 之后执行 `keepAlive`。在里面执行脚本：`HEXISTS key id` 成立才 `PEXPIRE`，id 要用构造方法里存下的那个。捕获 `DataAccessException`；只要脚本没说“不”，就再安排下一次。
puzzle:
  gaps:
    - func: Lock
      about:
        en: "`l.run` runs a script with the key, the holder's id and the TTL, and is true if it returns 1."
        zh: "`l.run` 带着 key、持锁者标识和过期时间执行脚本，脚本返回 1 时为 true。"
      lines: |
        for {
          took, err := l.run(ctx, acquire)
          if took { l.AfterFunc(l.RenewEvery, l.keepAlive) }
          if took || err != nil { return ctx, err }
          l.Sleep(l.Retry)
        }
      wrong: |
        if took { l.AfterFunc(l.TTL, l.keepAlive) }
    - func: keepAlive
      lines: |
        ours, err := l.run(ctx, renew)
        if !ours && err == nil { return }
        l.AfterFunc(l.RenewEvery, l.keepAlive)
      wrong: |
        ours, err := l.run(ctx, acquire)
        if ours && err == nil { return }
    - file: renew.lua
      lines: |
        local key, id, ms = KEYS[1], ARGV[1], ARGV[2]
        if redis.call('HEXISTS', key, id) == 0 then return 0 end
        return redis.call('PEXPIRE', key, ms)
      wrong: |
        if redis.call('EXISTS', key) == 0 then return 0 end
        return redis.call('PERSIST', key)

java-puzzle:
  gaps:
    - func: tryLock
      about:
        en: "`run` runs a script with the key, the holder's id and the TTL, and is true if it returns 1."
        zh: "`run` 带着 key、持锁者标识和过期时间执行脚本，脚本返回 1 时为 true。"
      lines: |
        if (!run(ACQUIRE)) return false;
        TIMER.schedule(this::keepAlive, renewEvery.toMillis(), MILLISECONDS);
        return true;
      wrong: |
        TIMER.schedule(this::keepAlive, ttl.toMillis(), MILLISECONDS);
    - func: keepAlive
      lines: |
        try { if (!run(RENEW)) return; } catch (DataAccessException e) { }
        TIMER.schedule(this::keepAlive, renewEvery.toMillis(), MILLISECONDS);
      wrong: |
        if (!run(RENEW)) return;
        try { if (!run(ACQUIRE)) return; } catch (DataAccessException e) { }
        try { if (run(RENEW)) return; } catch (DataAccessException e) { }
