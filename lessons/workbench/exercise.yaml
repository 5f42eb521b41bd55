id: from-scratch
title: {en: A whole lock from an empty file, zh: 从空文件写出一整把锁}
brief:
  en: |
    Write `func New(ctx context.Context, env stages.Env) stages.Lock`. What it returns has `Lock(ctx) (context.Context, error)` and `Unlock(ctx) error`. Then climb the goals, one at a time.
  zh: |
    写出 `func New(ctx context.Context, env stages.Env) stages.Lock`，它返回的对象要有 `Lock(ctx) (context.Context, error)` 和 `Unlock(ctx) error`。然后一级一级达成目标。
  en.java: Write a public class that `extends BaseLock`, with `lock()`, `tryLock()` and `unlock()`. Its constructor takes `(StringRedisTemplate redis, String key, String uuid)`, and passes them to `super`. Then climb the goals, one at a time.
  zh.java: 写一个 `extends BaseLock` 的 public 类，实现 `lock()`、`tryLock()` 和 `unlock()`。构造方法的参数是 `(StringRedisTemplate redis, String key, String uuid)`，原样传给 `super`。然后一级一级达成目标。
start: nolock
solution: idempotent
blank: true
withstands: [try-lock, timed-try-lock, lease-length, renewal-stops, renews-own, renews-after-error, errors, error-cleanup, late-release, pause, nested-crash, lost-reply, sales, unsubscribes, threads, renews-each-sale, threads-release, sale-after-error, fresh-start]
goals:
  - id: climb-rivals
    title: {en: "No fault: rivals take turns", zh: 没有故障：大家轮流持锁}
    properties: [calm-waits, rivals]
    hints:
      - en: Begin with a lock that does nothing. **Start again** offers one. Then make one Redis command decide who gets in.
        zh: 先写一把什么都不做的锁，“重新开始”里就有。然后让一条 Redis 命令来决定谁能进。
      - en: Loop on `l.Redis.SetNX` with `l.Sleep(l.Retry)`, return its error if it has one, and `Del` the key in `Unlock`.
        zh: 循环调用 `l.Redis.SetNX`，中间 `l.Sleep(l.Retry)`，出错就把错误返回；`Unlock` 里 `Del` 掉 key。
        en.java: Call `setIfAbsent` in `tryLock`, loop on that with `sleep(retry)` in `lock`, and `delete` the key in `unlock`.
        zh.java: 在 `tryLock` 里调用 `setIfAbsent`；`lock` 里循环调用它，中间 `sleep(retry)`；`unlock` 里 `delete` 掉 key。
  - id: climb-crash
    title: {en: "A crash: the lock comes free", zh: 宕机：锁会自己释放}
    properties: [crash]
    hints:
      - en: The key must never exist without a time at which it goes.
        zh: key 只要存在，就必须带着过期时间。
      - en: Give `l.TTL` in the same command or script that makes the key.
        zh: 在创建 key 的同一条命令或脚本里设置 `l.TTL`。
        en.java: Give `ttl` in the same command or script that makes the key.
        zh.java: 在创建 key 的同一条命令或脚本里设置 `ttl`。
  - id: climb-slow
    title: {en: "Slow work: the lock lasts, and is released only by its holder", zh: 业务很慢：锁不会丢，也只有持锁者能释放}
    properties: [slow-work, own-release]
    hints:
      - en: Something must push the TTL back while the holder lives. A frozen holder can still lose the lock, so neither that nor `Unlock` may touch another's key.
        zh: 持锁者活着，就得有人不断把过期时间往后推。被冻结的持锁者仍然可能丢锁，所以续期和 `Unlock` 都不能碰别人的 key。
      - en: Save `stages.ThreadID(ctx)` in `New`, and store it in the key. Renew from `l.AfterFunc`, and go on after an error. Renew and release with scripts that compare it first.
        zh: 在 `New` 里存下 `stages.ThreadID(ctx)`，写进 key。用 `l.AfterFunc` 续期，命令出错也要继续。续期和释放都用脚本，先比较标识。
        en.java: Save `uuid + ":" + Thread.currentThread().getId()` in the constructor, and store it in the key. Renew from a scheduled executor, and catch `DataAccessException` there, or one time-out ends the task. Renew and release with scripts that compare it first.
        zh.java: 在构造方法里存下 `uuid + ":" + Thread.currentThread().getId()`，写进 key。用定时线程池续期，并在任务里捕获 `DataAccessException`，否则一次超时任务就停了。续期和释放都用脚本，先比较标识。
  - id: climb-nested
    title: {en: "A nested call: the holder gets in again", zh: 嵌套调用：持锁者可以再次进入}
    properties: [nested, nested-slow]
    hints:
      - en: The inner `Lock` must get in, and the inner `Unlock` must free nothing and stop no renewal.
        zh: 内层的 `Lock` 要进得来；内层的 `Unlock` 既不能释放锁，也不能停掉续期。
      - en: Count the holds in a hash, with `HINCRBY`. Or mark the context that `Lock` returns, since the inner call is given it.
        zh: 用 hash 和 `HINCRBY` 记录重入次数；或者在 `Lock` 返回的 context 上做个记号，内层调用拿到的正是它。
        en.java: Count the holds in a hash, with `HINCRBY`. Or count them in a static `ThreadLocal`, since the inner call is on the same thread.
        zh.java: 用 hash 和 `HINCRBY` 记录重入次数；或者记在一个 static 的 `ThreadLocal` 里，内层调用正是在同一个线程上。
  - id: climb-lost-reply
    title: {en: "A lost reply: a command that runs twice does no harm", zh: 响应丢失：命令执行两次也没事}
    properties: [nested-lost-reply]
    hints:
      - en: When a reply is lost, the client sends the command again. Which of yours does something else the second time?
        zh: 响应丢了，客户端会把命令重发一遍。你的哪条命令执行第二遍，结果会不一样？
      - en: Adding one twice is not adding one. Keep the depth in the context, with `context.WithValue`, and have Redis only store it, with `HSET`.
        zh: 加一做两遍就不是加一了。用 `context.WithValue` 把重入深度放在 context 里，Redis 只用 `HSET` 把它存下来。
        en.java: Adding one twice is not adding one. Keep the depth in a static `ThreadLocal`, and have Redis only store it, with `HSET`.
        zh.java: 加一做两遍就不是加一了。把重入深度放在 static 的 `ThreadLocal` 里，Redis 只用 `HSET` 把它存下来。
puzzle:
  gaps:
    - func: Lock
      about:
        en: "`l.run` runs a script with the key, the holder's id, the TTL and `l.depth`, and is true if it returns 1. `New` sets `l.depth` to one more than the context's."
        zh: "`l.run` 带着 key、持锁者标识、过期时间和 `l.depth` 执行脚本，返回 1 时为 true。`New` 把 `l.depth` 设为 context 里的深度加一。"
      lines: |
        ctx = context.WithValue(ctx, depthKey{}, l.depth)
        for {
          took, err := l.run(ctx, acquire)
          if took { l.AfterFunc(l.RenewEvery, l.keepAlive) }
          if took || err != nil { return ctx, err }
          l.Sleep(l.Retry)
        }
      wrong: |
        if took { l.AfterFunc(l.TTL, l.keepAlive) }
    - file: acquire.lua
      lines: |
        local key, id, ms, depth = KEYS[1], ARGV[1], ARGV[2], ARGV[3]
        if redis.call('EXISTS', key) == 0 or redis.call('HEXISTS', key, id) == 1 then
          redis.call('HSET', key, id, depth)
          redis.call('PEXPIRE', key, ms)
          return 1
        end
        return 0
      wrong: |
        if redis.call('EXISTS', key) == 0 then
        redis.call('HINCRBY', key, id, 1)
    - file: release.lua
      about:
        en: "`Unlock` runs this once. It returns 0 if the lock is not ours."
        zh: "`Unlock` 执行它一次。锁不是自己的就返回 0。"
      lines: |
        local key, id, depth = KEYS[1], ARGV[1], tonumber(ARGV[3])
        if redis.call('HEXISTS', key, id) == 0 then return 0 end
        redis.call('HSET', key, id, depth - 1)
        if depth == 1 then redis.call('DEL', key) end
        return 1
      wrong: |
        if redis.call('HINCRBY', key, id, -1) == 0 then redis.call('DEL', key) end
        redis.call('DEL', key)
    - func: keepAlive
      lines: |
        ours, err := l.run(ctx, renew)
        if !ours && err == nil { return }
        l.AfterFunc(l.RenewEvery, l.keepAlive)
      wrong: |
        if ours && err == nil { return }
    - file: renew.lua
      lines: |
        local key, id, ms = KEYS[1], ARGV[1], ARGV[2]
        if redis.call('HEXISTS', key, id) == 0 then return 0 end
        return redis.call('PEXPIRE', key, ms)
      wrong: |
        return redis.call('PERSIST', key)

java-puzzle:
  gaps:
    - func: tryLock
      about:
        en: "`run` runs a script with the key, the holder's id, the TTL and `depth`, and is true if it returns 1. The constructor sets `depth` to one more than the thread's `HOLDS`."
        zh: "`run` 带着 key、持锁者标识、过期时间和 `depth` 执行脚本，返回 1 时为 true。构造方法把 `depth` 设为当前线程的 `HOLDS` 加一。"
      lines: |
        if (!run(ACQUIRE)) return false;
        HOLDS.set(depth);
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
