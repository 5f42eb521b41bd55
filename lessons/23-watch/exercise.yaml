title: {en: A safe release with no Lua, zh: 不用 Lua，也能安全释放}
brief:
  en: Some servers forbid scripts. This `Unlock` checks the owner and then deletes. Make it safe against any freeze, with a transaction in place of Lua.
  zh: 有的服务器禁用脚本。现在的 `Unlock` 先判断再删除，请用事务代替 Lua，做到冻结在哪里都不会误删。
start: token
solution: watched
keeps: [rivals, crash]
withstands: [try-lock, timed-try-lock, lease-length, renewal-stops, errors, error-cleanup, late-release, error-frees, lost-reply, pause, renews-own, sales, unsubscribes, threads, threads-release, sale-after-error, fresh-start]
goals:
  - id: watched-release
    title: {en: No pause makes a holder delete another's key, zh: 无论冻结在哪里，都不会删掉别人的 key}
    properties: [own-release]
    hints:
      - en: "The check need not be in the same step as the delete, if Redis will refuse the delete once the check is out of date. When must the watching begin?"
        zh: 判断和删除不一定要同一步完成，只要判断一过时，Redis 就拒绝删除。那么监视得从什么时候开始？
      - en: "`WATCH` the key, `GET` it and compare, and then send `MULTI`, `DEL` and `EXEC`, all on one connection."
        zh: "先 `WATCH` 这个 key，再 `GET` 出来比较，然后发 `MULTI`、`DEL`、`EXEC`。这几条必须走同一条连接。"
      - en: In `l.Redis.Watch(ctx, func(tx *redis.Tx) error { … }, l.Key)`, check with `tx.Get`, and delete in `tx.TxPipelined`. It must be `tx`, and not `l.Redis`.
        zh: 在 `l.Redis.Watch(ctx, func(tx *redis.Tx) error { … }, l.Key)` 里用 `tx.Get` 判断，在 `tx.TxPipelined` 里删除。一定要用 `tx`，不能用 `l.Redis`。
        en.java: In `redis.execute(new SessionCallback<>() { … })`, call `watch(key)`, check the owner, and then call `multi()`, `delete(key)` and `exec()`.
        zh.java: 在 `redis.execute(new SessionCallback<>() { … })` 里先 `watch(key)`，核对持锁者，再依次调用 `multi()`、`delete(key)`、`exec()`。
  - id: no-script
    title: {en: It sends no script, zh: 不发送任何脚本}
    verdicts: [no-script]
    searches: [{faults: [freeze]}]
    hints:
      - en: A script is lesson 5's answer. Here `WATCH` does its job.
        zh: 用脚本是第 5 课的答案。这一次请让 `WATCH` 来干这件事。
puzzle:
  gaps:
    - func: release
      about:
        en: "`Unlock` has sent `WATCH` for the key on `tx`, which is one connection."
        zh: "`Unlock` 已经在 `tx` 上对 key 发过 `WATCH`。`tx` 就是一条连接。"
      lines: |
        if tx.Get(ctx, l.Key).Val() != l.id { return stages.ErrNotHeld }
        pipe := tx.TxPipeline()
        pipe.Del(ctx, l.Key)
        _, err := pipe.Exec(ctx)
        return err
      wrong: |
        pipe := l.Redis.TxPipeline()
        pipe := tx.Pipeline()
        tx.Del(ctx, l.Key)

java-puzzle:
  gaps:
    - func: release
      about:
        en: "`unlock` calls this in a session, so every command goes on one connection."
        zh: "`unlock` 在一个 session 里调用它，所以每条命令都走同一条连接。"
      lines: |
        redis.watch(key);
        if (!id.equals(redis.opsForValue().get(key))) { redis.unwatch(); return false; }
        redis.multi();
        redis.delete(key);
        return !redis.exec().isEmpty();
      wrong: |
        if (!redis.hasKey(key)) { redis.unwatch(); return false; }
        return redis.delete(key);
