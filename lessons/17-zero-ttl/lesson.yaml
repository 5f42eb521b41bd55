part: beyond
title: {en: Everyone gets the lock, zh: 人人都能拿到锁}
asks:
  en: The code passed every test. Why does it lock nobody out?
  zh: 测试全都通过了，这把锁怎么谁也挡不住？
intro:
  en: A ticket lands on your desk. Step through the run, then point to the guilty line.
  zh: 一张工单转到了你手上。一步步看完这次运行，再指出哪一行是元凶。
mystery:
  symptom:
    en: |
      **Oversold since Tuesday.** No code was deployed, only new settings. No request ever waits for the lock now, and every sale logs `the lock is not held by this thread`. Staging is fine.
    zh: |
      **周二起持续超卖**。没有发过版，只改了配置。现在没有一个请求需要等锁，每笔业务却都打印 `the lock is not held by this thread`。测试环境一切正常。
  suspects:
    - id: exists
      file: acquire.lua
      code: "if redis.call('EXISTS', key) == 0"
      reply:
        en: It told B the truth, since there was no key. What became of the one that A wrote?
        zh: 它对 B 说的是实话，当时确实没有 key。那 A 写的 key 去哪儿了？
    - id: whole-seconds
      file: lock.go
      code: "ttl := int(l.TTL.Seconds())"
      java: "ttl.toSeconds()"
      guilty: true
      reply:
        en: "`int` drops the fraction, so half a second becomes 0. `EXPIRE` with 0 deletes the key at once, and the script still answers 1."
        zh: "`int` 丢掉了小数部分，半秒就成了 0。`EXPIRE` 收到 0 会立刻删除 key，而脚本照样返回 1。"
    - id: expire
      file: acquire.lua
      code: "redis.call('EXPIRE', key, seconds)"
      reply:
        en: Close, but it does exactly as it is told. Read the script's last argument in the log. Who worked that out?
        zh: 很接近了，但它只是照吩咐办事。看看日志里脚本的最后一个参数，那是谁算出来的？
    - id: delete
      file: release.lua
      code: "redis.call('DEL', key)"
      reply:
        en: It has an alibi. B was inside before anyone began to unlock.
        zh: 它有不在场证明：还没有人解锁，B 就已经进来了。
closing:
  en: |
    Cut to whole seconds, any lease under one second is 0. To `EXPIRE`, 0 means "delete now", and it is not an error. The script wrote the key, removed it, and reported success.

    **Fixed:** the lease goes in milliseconds, to `PEXPIRE`. Set the TTL to 1.9 s to see the quieter form: Buggy holds for only 1 s.

    Carry durations as durations, refuse a lease that comes to 0, and test with production's settings.

    From the field: [a task lock that cut its TTL to zero](https://github.com/kent8192/reinhardt-web/issues/2719).
  zh: |
    截断成整秒之后，不足一秒的过期时间都成了 0。对 `EXPIRE` 来说，0 就是“立即删除”，而且不算错误。于是脚本写入 key，删掉 key，然后报告加锁成功。

    **修好了什么**：过期时间按毫秒传，交给 `PEXPIRE`。把 TTL 调成 1.9 秒，还能看到更隐蔽的情形：有 Bug 的版本只锁 1 秒。

    时长就用时长类型来传；算出来是 0 就直接报错；测试要用线上的配置。

    真实案例：[一把任务锁把 TTL 截断成了 0](https://github.com/kent8192/reinhardt-web/issues/2719)。
change:
  text:
    en: The TTL is now passed in milliseconds.
    zh: 过期时间现在按毫秒传。
  lines: [set-ttl, l.TTL., ttl.to]
java:
  en: |
    Hand over the `Duration` itself. `setIfAbsent(key, value, duration)` uses milliseconds when there is a fraction of a second, and Redisson turns every lease into milliseconds for `pexpire`.

    **The trap:** your own conversion, on the way to a script. `Duration.ofMillis(500).getSeconds()`, `TimeUnit.MILLISECONDS.toSeconds(500)` and `500 / 1000` are all 0.
  zh: |
    直接传 `Duration`。只要不是整秒，`setIfAbsent(key, value, duration)` 就会改用毫秒；Redisson 则一律换算成毫秒，交给 `pexpire`。

    **坑**：给脚本传参时自己换算单位。`Duration.ofMillis(500).getSeconds()`、`TimeUnit.MILLISECONDS.toSeconds(500)` 和 `500 / 1000`，结果都是 0。
sources:
  - {title: "Redis: EXPIRE", url: "https://redis.io/commands/expire/"}
  - {title: "Reinhardt: RedisTaskLock truncates a sub-second TTL to zero", url: "https://github.com/kent8192/reinhardt-web/issues/2719"}
  - title: "Spring Data Redis: ValueOperations.java"
    url: https://github.com/spring-projects/spring-data-redis/blob/01034949d2de4ee359170da300c64553b16c572b/src/main/java/org/springframework/data/redis/core/ValueOperations.java
  - title: "Redisson: RedissonLock.java"
    url: https://github.com/redisson/redisson/blob/66863978b4a92093b97c1f8c96f182a77e81d50e/redisson/src/main/java/org/redisson/RedissonLock.java
buggy: seconds
fixed: reentrant

scenarios:
  - id: short-lease
    title: {en: In production, zh: 线上环境}
    story:
      en: Each sale takes 0.3 s, well inside the TTL of 0.5 s. B arrives 0.1 s after A.
      zh: 每笔业务 0.3 秒，过期时间 0.5 秒，绰绰有余。B 比 A 晚到 0.1 秒。
    ttl: 0.5s
    clients: [{arrive: 0.1s, work: 0.3s}, {arrive: 0.2s, work: 0.3s}]
  - id: calm
    title: {en: In staging, zh: 测试环境}
    story:
      en: Each sale takes 0.3 s, and the TTL is 3 s. B arrives 0.1 s after A.
      zh: 每笔业务 0.3 秒，过期时间 3 秒。B 比 A 晚到 0.1 秒。
    clients: [{arrive: 0.1s, work: 0.3s}, {arrive: 0.2s, work: 0.3s}]

notes:
  - when: {event: vanished, believes: "yes"}
    head: {en: "`Lock` succeeds for {thread}.", zh: "{thread} 加锁成功。"}
    text: {en: "The script answered {reply}. Now look for the key.", zh: "脚本返回了 {reply}。再找找 key 在哪儿。"}
  - when: {event: broke, verdict: exclusion, cause: vanished}
    head: {en: "{thread} walks in too.", zh: "{thread} 也大摇大摆地进来了。"}
    text: {en: "{believers} were each told yes, and Redis has no key for any of them.", zh: "{believers} 都加锁成功了，Redis 里却没有任何一方的 key。"}
  - when: {event: released-nothing, stage: seconds, owner-is: nobody}
    head: {en: "{thread} finds no key to release.", zh: "{thread} 想释放锁，却找不到 key。"}
    text: {en: "`Unlock` returns the error from the ticket.", zh: "`Unlock` 返回的正是工单里的那个错误。"}
  - when: {event: took, stage: reentrant, rivals: none, thread: A}
    head: {en: "{thread} takes the key for {left}.", zh: "{thread} 抢到了 key，有效期 {left}。"}
    text:
      en: "The lease is sent in milliseconds. Cut to seconds, anything under 1 is 0, and `EXPIRE` with 0 deletes the key."
      zh: "过期时间按毫秒传。要是截断成秒，不足 1 秒就是 0，而 `EXPIRE` 收到 0 会直接删除 key。"

questions:
  - id: first-lock
    before: {event: vanished|took, rivals: none}
    ask:
      en: "The lock is free, and {thread} asks for it. What is in Redis once the script has run?"
      zh: "锁是空闲的，{thread} 来加锁。脚本执行完，Redis 里有什么？"
    lines: [set-ttl, l.TTL., ttl.to, "'HINCRBY', key, id, 1"]
    choices:
      - id: lease
        right-if: {has-ttl: "yes"}
        text: {en: A key with a TTL, zh: 一个带过期时间的 key}
        wrong: {en: "So {thread} believes. The reply says one thing, and the keys another.", zh: "{thread} 也是这么以为的。可回复是一回事，key 是另一回事。"}
        misconception: {en: "If Lock succeeded, there is a key.", zh: 加锁成功，就一定有 key。}
      - id: endless
        right-if: {has-ttl: "no"}
        text: {en: A key that never expires, zh: 一个永不过期的 key}
        wrong: {en: The script never leaves a key without a TTL., zh: 这个脚本不会留下没有过期时间的 key。}
      - id: nothing
        right-if: {has-ttl: no-key}
        text: {en: No key, zh: 没有 key}
        wrong: {en: "The key is there, with {left} to live.", zh: "key 在，还剩 {left}。"}
  - id: second-lock
    before: {event: vanished|took|refused, rivals: one, rejected: "no"}
    ask: {en: "{others} is still selling. Does {thread} get in?", zh: "{others} 的业务还没做完。{thread} 进得来吗？"}
    lines: [take-if]
    choices:
      - id: waits
        right-if: {event: refused}
        text: {en: "No, it has to wait", zh: 进不来，得等}
        wrong: {en: "Only a key can keep {thread} out, and it found none.", zh: "能挡住 {thread} 的只有 key，而它没碰到 key。"}
      - id: enters
        right-if: {event: vanished|took}
        text: {en: "Yes, at once", zh: 进得来，一次就成功}
        wrong: {en: "{owner}'s key is there, so the script answers {reply}.", zh: "{owner} 的 key 还在，所以脚本返回 {reply}。"}
  - id: unlock
    before: {event: released|released-nothing, rejected: "no"}
    ask: {en: "{thread} calls `Unlock`. What does it get?", zh: "{thread} 调用 `Unlock`，结果如何？"}
    lines: ["'HEXISTS', key, id) == 0 … end", not-held]
    choices:
      - id: clean
        right-if: {event: released}
        text: {en: A clean release, zh: 正常释放}
        wrong: {en: "The script looks for {thread}'s field, and there is none.", zh: "脚本要找 {thread} 的字段，可是没找到。"}
      - id: not-held
        right-if: {event: released-nothing}
        text: {en: "An error: not held", zh: 报错：未持有锁}
        wrong: {en: "The key was still {thread}'s, so the script deleted it.", zh: "key 仍然是 {thread} 的，脚本把它删掉了。"}
