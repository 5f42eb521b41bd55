title: {en: Hand out fencing tokens, zh: 发放 fencing 令牌}
brief:
  en: The stock now refuses a token lower than one that it has seen. Return each holder's with `stages.WithToken(ctx, token)`, so that a frozen holder's late write is refused.
  zh: 库存现在会拒绝比它见过的更小的 token。请用 `stages.WithToken(ctx, token)` 把 token 交给每个持锁者，让冻结过的持锁者迟到的写入被拒绝。
  en.java: The stock now refuses a token lower than one that it has seen. Implement `FencedLock`, and return each holder's from `long token()`, so that a frozen holder's late write is refused.
  zh.java: 库存现在会拒绝比它见过的更小的 token。请实现 `FencedLock`，用 `long token()` 把 token 交给每个持锁者，让冻结过的持锁者迟到的写入被拒绝。
keeps: [rivals, crash, own-release, nested, slow-work]
withstands: [try-lock, timed-try-lock, lease-length, renewal-stops, renews-own, renews-after-error, errors, error-cleanup, late-release, pause, nested-crash, tokens-rise, sales, unsubscribes, threads, renews-each-sale, threads-release, sale-after-error, fresh-start]
goals:
  - id: fenced
    title: {en: A holder that has lost its lease cannot spoil the stock, zh: 持锁者丢了锁，库存也不会出错}
    properties: [fenced]
    hints:
      - en: You cannot stop a frozen holder from writing. You can let the stock see that a later holder has come.
        zh: 你拦不住被冻结的持锁者去写，但可以让库存看出“后面已经有人拿过锁了”。
      - en: Each new holder needs a higher number than the last. So the counter must outlive the lock, in a key of its own.
        zh: 每个新的持锁者都要拿到比上一个更大的数。所以计数器必须比锁活得久，得单独用一个 key。
      - en: In `acquire.lua`, `INCR` a second key such as `l.Key + ":token"` when the lock was free, and return its value. Read it with `.Int64()`.
        zh: 在 `acquire.lua` 里，锁空闲时对第二个 key（比如 `l.Key + ":token"`）执行 `INCR`，并返回它的值。Go 里用 `.Int64()` 读取。
        en.java: In `acquire.lua`, `INCR` a second key such as `key + ":token"` when the lock was free, and return its value. Keep it in a field, for `token()`.
        zh.java: 在 `acquire.lua` 里，锁空闲时对第二个 key（比如 `key + ":token"`）执行 `INCR`，并返回它的值。把它存进字段，供 `token()` 返回。
puzzle:
  gaps:
    - file: acquire.lua
      about:
        en: It returns the token, or 0 if the lock is someone else's.
        zh: 返回 token；锁是别人的就返回 0。
      lines: |
        local key, counter, id, ms = KEYS[1], KEYS[2], ARGV[1], ARGV[2]
        if redis.call('EXISTS', key) == 0 then
          redis.call('INCR', counter)
        elseif redis.call('HEXISTS', key, id) == 0 then
          return 0
        end
        redis.call('HINCRBY', key, id, 1)
        redis.call('PEXPIRE', key, ms)
        return tonumber(redis.call('GET', counter))
      wrong: |
        redis.call('PEXPIRE', counter, ms)
        return tonumber(redis.call('HGET', key, id))
    - func: Lock
      lines: |
        for {
          token, err := l.run(ctx, acquire)
          if token > 0 { l.AfterFunc(l.RenewEvery, l.keepAlive) }
          if token > 0 || err != nil { return stages.WithToken(ctx, token), err }
          l.Sleep(l.Retry)
        }
      wrong: |
        if token > 0 || err != nil { return ctx, err }

java-puzzle:
  gaps:
    - func: tryLock
      about:
        en: "`token()` returns the field `token`. `run` returns what the script does."
        zh: "`token()` 返回字段 `token`。`run` 返回脚本的返回值。"
      lines: |
        token = run(ACQUIRE);
        if (token == 0) return false;
        TIMER.schedule(this::keepAlive, renewEvery.toMillis(), MILLISECONDS);
        return true;
      wrong: |
        long token = run(ACQUIRE);
        token = 1;
