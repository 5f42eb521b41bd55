part: beyond
title: {en: The lock that nobody holds, zh: 没人持有的锁}
asks:
  en: Every sale unlocked. So why is the lock still there?
  zh: 每笔业务都解锁了，锁怎么还在？
intro:
  en: You are on call. Step through the run, then point to the guilty line.
  zh: 今天你值班。一步步看完这次运行，再指出哪一行是元凶。
mystery:
  symptom:
    en: |
      **03:12, checkout is down.** Every request is waiting for `lock`. No thread is selling, and the last sale logged no error. The key has a TTL, yet it is still there an hour later.
    zh: |
      **03:12，下单全部超时**。所有请求都在等 `lock`。没有线程在处理业务，最后一笔也没报错。key 明明有过期时间，一个小时过去却还在。
  suspects:
    - id: rearm
      file: lock.go
      code: "if ours || err != nil {"
      java: "if (!run(RENEW)) {"
      reply:
        en: The timer goes on only because Redis says that the lock is still A's. Why does Redis say so?
        zh: 定时器之所以不停，是因为 Redis 说锁还是 A 的。Redis 为什么这么说？
    - id: count-down
      file: release.lua
      code: "if redis.call('HINCRBY', key, id, -1) == 0 then"
      reply:
        en: One unlock takes off one hold, as a nested call needs. Go back and see what the count was before it.
        zh: 解锁一次减一层，可重入锁就该这样。退回去看看，解锁之前计数是多少。
    - id: count-up
      file: acquire.lua
      code: "redis.call('HINCRBY', key, id, 1)"
      guilty: true
      reply:
        en: The reply was lost, and the client sent the script again. This line took the repeat for a nested call, so one `Lock` counted 2.
        zh: 回复丢了，客户端重发了脚本。这一行把重发当成了重入，一次 `Lock` 记了 2 层。
    - id: extend
      file: renew.lua
      code: "return redis.call('PEXPIRE', key, ms)"
      reply:
        en: It keeps the key alive, but only while A's field is in it. That field should have been gone.
        zh: 是它在给 key 续命，但前提是 A 的字段还在。那个字段本来早该没了。
closing:
  en: |
    A client that hears nothing cannot know whether its command ran, and go-redis by default sends it again. Adding 1 twice leaves a hold that nobody will release, and the timer renews it for ever.

    **Fixed:** the caller counts its holds, and the script *sets* that number. Twice is the same as once.

    **Still awkward:** a repeated release finds no key, and reports "not held" although it worked. Log that error, and do not undo the sale.

    From the field: [one `tryLock`, a hold count of 2, in Redisson's replicated mode](https://github.com/redisson/redisson/issues/7367).
  zh: |
    收不到回复，客户端就无从知道命令有没有执行，而 go-redis 默认会重发。加 1 做了两次，就多出一层没人释放的锁，看门狗还会给它永远续期。

    **修好了什么**：重入层数由调用方自己记，脚本直接把它写进去。执行两次和一次效果相同，这就是幂等。

    **还差什么**：解锁被重发时，第二次找不到 key，明明成功了却报“未持有锁”。这个错误记日志就好，别因此回滚业务。

    真实案例：[Redisson 在 replicated 模式下一次 `tryLock`，重入计数却是 2](https://github.com/redisson/redisson/issues/7367)。
  en.java: |
    A client that hears nothing cannot know whether its command ran, and Lettuce by default sends it again once it has reconnected. Adding 1 twice leaves a hold that nobody will release, and the timer renews it for ever.

    **Fixed:** the caller counts its holds, and the script *sets* that number. Twice is the same as once.

    **Still awkward:** a repeated release finds no key, and reports "not held" although it worked. Log that error, and do not undo the sale.

    From the field: [one `tryLock`, a hold count of 2, in Redisson's replicated mode](https://github.com/redisson/redisson/issues/7367).
  zh.java: |
    收不到回复，客户端就无从知道命令有没有执行，而 Lettuce 默认会在重连后重发。加 1 做了两次，就多出一层没人释放的锁，看门狗还会给它永远续期。

    **修好了什么**：重入层数由调用方自己记，脚本直接把它写进去。执行两次和一次效果相同，这就是幂等。

    **还差什么**：解锁被重发时，第二次找不到 key，明明成功了却报“未持有锁”。这个错误记日志就好，别因此回滚业务。

    真实案例：[Redisson 在 replicated 模式下一次 `tryLock`，重入计数却是 2](https://github.com/redisson/redisson/issues/7367)。
change:
  text:
    en: "The caller counts its holds, and the script sets that number and no longer adds to it."
    zh: 重入层数由调用方自己记，脚本直接写入，不再累加。
  lines: ["'HINCRBY', key, id, 1", "'HSET', key, id, depth)"]
challenge: counted-twice
java:
  en: |
    Redisson's acquire script counts with `hincrby` too, so since 3.37.0 it is not resent to a single server. In replicated mode it still can be: one report, on 3.52.0, has a resend after a timeout, and `getHoldCount()` at 2 after one `tryLock`.

    **The trap:** a timeout does not mean that the command failed. If you catch one and lock again on the same thread, you may be re-entering.
  zh: |
    Redisson 的加锁脚本同样用 `hincrby` 计数，所以从 3.37.0 起，单机模式下它不会被重发。replicated 模式下仍有可能：有人报告，3.52.0 在超时后重发了脚本，一次 `tryLock` 之后 `getHoldCount()` 就成了 2。

    **坑**：超时不等于没执行。捕获超时异常后在同一个线程里再次加锁，很可能就变成了重入。
sources:
  - {title: "Redisson: the acquire script is resent after a timeout", url: "https://github.com/redisson/redisson/issues/7367"}
  - {title: "go-redis: a retried SetNX returns false for a new key", url: "https://github.com/redis/go-redis/issues/2985"}
  - {title: "go-redis: MaxRetries, in options.go", url: "https://github.com/redis/go-redis/blob/v9.24.0/options.go"}
  - title: "Redisson: RedissonLock.java"
    url: https://github.com/redisson/redisson/blob/66863978b4a92093b97c1f8c96f182a77e81d50e/redisson/src/main/java/org/redisson/RedissonLock.java
  - title: "Redisson: syncedEval, in CommandAsyncService.java"
    url: https://github.com/redisson/redisson/blob/66863978b4a92093b97c1f8c96f182a77e81d50e/redisson/src/main/java/org/redisson/command/CommandAsyncService.java
  - title: "Redisson: the commit, first in 3.37.0, that stops the resend"
    url: https://github.com/redisson/redisson/commit/85be4d67afa36c793fecbe4362e57b4a99343d23
buggy: renewal
fixed: idempotent

scenarios:
  - id: resent-acquire
    title: {en: The night of the alert, zh: 告警的那一晚}
    story:
      en: The TTL is 30 s. A makes one sale of 1 s, and B arrives at 15 s.
      zh: 过期时间 30 秒。A 处理一笔 1 秒的业务，B 在第 15 秒到达。
    ttl: 30s
    clients: [{}, {arrive: 15s}]
    faults:
      - {do: lost-reply, target: A, at: arrived}
  - id: calm
    title: {en: Any other night, zh: 平常的夜晚}
    story:
      en: The same two sales, on a night with no alert. What is different in the log?
      zh: 同样的两笔业务，这一晚没有告警。日志里有什么不一样？
    ttl: 30s
    clients: [{}, {arrive: 15s}]

notes:
  - when: {event: reply-doomed, stage: renewal}
    head: {en: "{thread}'s network is about to hiccup.", zh: "{thread} 的网络马上要抖一下。"}
  - when: {event: resent, stage: renewal}
    head: {en: "{thread}'s network hiccups.", zh: "{thread} 的网络抖了一下。"}
    text: {en: Its code is told nothing of it. The log has what Redis saw., zh: 它的代码对此毫不知情。Redis 那边看到了什么，都在日志里。}
  - when: {event: resent, stage: idempotent, believed: "no", believes: "yes", value: "1"}
    head: {en: "The script runs twice, and the count is 1.", zh: 脚本执行了两次，计数仍然是 1。}
    text:
      en: "The reply was lost, so the client sent it again. `HSET` writes 1 both times, where `HINCRBY` made it 2."
      zh: "回复丢了，客户端自动重发。`HSET` 两次写的都是 1，换成 `HINCRBY` 就是 2 了。"
  - when: {event: lowered, stage: renewal, reply: "1"}
    head: {en: "{thread} unlocks, with no error.", zh: "{thread} 解锁了，没有报错。"}
    text: {en: Yet the key is still there., zh: 可是 key 还在。}
  - when: {event: renewed, stage: renewal, status: done}
    head: {en: "The TTL is back at {left}.", zh: "TTL 又回到了 {left}。"}
    text: {en: "{thread} has finished selling, and Redis still says that the lock is its own.", zh: "{thread} 的业务早已结束，Redis 却说锁还是它的。"}
  - when: {event: broke, verdict: progress, holder-state: done, has-ttl: "yes"}
    head: {en: "{thread} will wait for ever.", zh: "{thread} 将永远等下去。"}
    text: {en: "The key names {holder}, which has nothing left to do.", zh: "key 上写的是 {holder}，而它已经无事可做了。"}
  - when: {event: released, stage: idempotent}
    head: {en: "{thread} releases the lock.", zh: "{thread} 释放了锁。"}
    text:
      en: "It knows that this is its outermost hold, so the script deletes the key without counting."
      zh: 它自己知道这是最外层的锁，所以脚本不用计数，直接删掉 key。

questions:
  - id: hiccup
    before: {event: resent, believed: "no", believes: "yes"}
    ask:
      en: "{thread} calls `Lock` just as its network hiccups. What does its code see?"
      zh: "{thread} 调用 `Lock` 时，正好赶上网络抖动。它的代码会看到什么？"
    lines: [take]
    again: true
    choices:
      - id: error
        right-if: {believes: "no"}
        text: {en: An error, zh: 报错}
        wrong:
          en: "The client library dealt with it, and passed nothing on."
          zh: 客户端库自己处理掉了，没有往上报。
        misconception: {en: No error means that nothing went wrong., zh: 没报错就是没出事。}
      - id: success
        right-if: {believes: "yes"}
        text: {en: An ordinary success, zh: 和平时一样，加锁成功}
        wrong: {en: "`Lock` has not succeeded.", zh: "`Lock` 并没有成功。"}
  - id: unlock
    before: {event: lowered|released, rejected: "no"}
    ask:
      en: "{thread} called `Lock` once, and now calls `Unlock` once. What becomes of the key?"
      zh: "{thread} 调用过一次 `Lock`，现在调用一次 `Unlock`。key 会怎样？"
    lines: [release]
    choices:
      - id: deleted
        right-if: {event: released}
        text: {en: It is deleted, zh: 被删除}
        wrong: {en: It should be. Step back and look at what was in it., zh: 按理说是这样。后退一步，看看 key 里存的是什么。}
      - id: stays
        right-if: {event: lowered}
        text: {en: It stays, zh: 还在}
        wrong: {en: "That was {thread}'s last hold, so the script deleted the key.", zh: "这是 {thread} 的最后一层锁，所以脚本删掉了 key。"}
  - id: late-timer
    before: {event: renewed|not-renewed, status: done, rejected: "no"}
    ask:
      en: "{thread}'s sale is over. What does Redis answer its timer?"
      zh: "{thread} 的业务已经结束。Redis 会怎么回复它的定时器？"
    lines: [renew]
    choices:
      - id: renewed
        right-if: {event: renewed}
        text: {en: "1: renewed", zh: 1，续期成功}
        wrong: {en: "{thread}'s field is not there, so there is nothing to renew.", zh: "{thread} 的字段已经不在了，没什么可续的。"}
      - id: stops
        right-if: {event: not-renewed}
        text: {en: "0: not yours", zh: 0，锁不是你的}
        wrong: {en: "Redis knows nothing of sales. It only looks for {thread}'s field.", zh: "Redis 不知道业务结没结束，它只看 {thread} 的字段在不在。"}
  - id: newcomer
    before: {event: took|refused, thread: B, rivals: none, rejected: "no"}
    ask: {en: "Nobody is selling. When does {thread} get the lock?", zh: "现在没人在卖。{thread} 什么时候能拿到锁？"}
    lines: [take-if, renew]
    choices:
      - id: now
        right-if: {event: took}
        text: {en: At once, zh: 马上}
        wrong: {en: "The script asks whether the key exists, and it does.", zh: 脚本只看 key 在不在，而它还在。}
      - id: later
        right-if: {event: refused, progress: holds}
        text: {en: When a TTL has run out, zh: 等 key 过期之后}
        wrong: {en: "That needs a key to wait for, and one that nobody renews.", zh: 得有 key 在，而且没人给它续期，等过期才有意义。}
      - id: stuck
        right-if: {event: refused, progress: broken}
        text: {en: Never, zh: 永远拿不到}
        wrong: {en: "Nothing keeps {thread} out for good.", zh: "没有什么会一直挡着 {thread}。"}
