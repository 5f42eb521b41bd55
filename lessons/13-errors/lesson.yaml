part: beyond
title: {en: "Yes, no, or no answer", zh: 成功、失败，还是不知道}
topic: {en: Time-outs and errors, zh: 超时与异常}
asks:
  en: A command has timed out. Did it run?
  zh: 命令超时了，它到底执行了没有？
intro:
  en: |
    So far Redis has said yes or no. A command has a third outcome: an error, and no answer.

    Both versions have an owner token and a watchdog. **Buggy** was written by someone who did not want a hiccup of Redis to stop the shop. **Fixed** differs only in what it does after an error.
  zh: |
    到目前为止，Redis 的回答不是“行”就是“不行”。其实命令还有第三种结局：报错，没有回答。

    两个版本都有唯一标识和看门狗。写**有 Bug** 那一版的人，不想让 Redis 抖一下就影响下单。**已修复**的版本，只是出错之后的处理不同。
closing:
  en: |
    A time-out looks the same whether the command was lost or its reply was. It means "I don't know", and each of the three commands needs its own plan. The other scenarios show each.

    **Taking:** look at the key. If that fails too, return the error, and do no work.

    **Renewing:** keep the timer. Only a 0 means that the lock is lost.

    **Releasing:** stop the timer, and send the script again. The TTL is the last resort.

    **Still broken:** errors that last a whole TTL lose the lease, and this holder is never told.
  zh: |
    丢的是命令还是回复，超时看上去都一样。它的意思是“不知道”，三条命令各得有各的对策。其余几个场景会逐一演示。

    **加锁**：去查一下 key。要是连查都失败，就返回错误，不做业务。

    **续期**：定时器不能停。只有返回 0 才说明锁丢了。

    **释放**：先停定时器，再把脚本重发一遍。实在不行，还有 TTL 兜底。

    **还差什么**：错误持续满一个 TTL，锁就丢了，而持锁者毫不知情。
change:
  text:
    en: After an error, it looks at the key in place of guessing.
    zh: 出错之后不再靠猜，而是去查一下 key。
  lines: [after-error]
challenge: no-answer
java:
  en: |
    Spring throws `QueryTimeoutException`, which is a `DataAccessException`. Redisson 4.7.0 throws a `RedisException` from `lock()`, and never takes it for a yes. Its watchdog logs a failed renewal and goes on, and `unlock()` stops the watchdog even if the release fails. It does not look at the key as ours does, so a key that was set lasts out its lease.

    **The trap:** one uncaught exception ends a `scheduleAtFixedRate` task for good, and prints nothing. Catch inside the task.
  zh: |
    Spring 抛的是 `QueryTimeoutException`，属于 `DataAccessException`。Redisson 4.7.0 的 `lock()` 会抛 `RedisException`，绝不会把它当成加锁成功。它的看门狗续期失败时只记日志，下次照续；`unlock()` 即使释放失败，也会停掉看门狗。它不像我们这样回头查 key，所以已经写入的 key 要留到过期。

    **坑**：`scheduleAtFixedRate` 的任务只要漏出一个异常，就再也不会执行，而且什么都不打印。异常要在任务里面 catch 住。
sources:
  - title: "Redisson: RenewalTask.java"
    url: https://github.com/redisson/redisson/blob/66863978b4a92093b97c1f8c96f182a77e81d50e/redisson/src/main/java/org/redisson/renewal/RenewalTask.java
  - title: "Redisson: RedissonBaseLock.java"
    url: https://github.com/redisson/redisson/blob/66863978b4a92093b97c1f8c96f182a77e81d50e/redisson/src/main/java/org/redisson/RedissonBaseLock.java
  - {title: "Redisson: a report of renewal that stopped after one time-out", url: "https://github.com/redisson/redisson/issues/2515"}
measures: [waited]
buggy: hopeful
fixed: careful

scenarios:
  - id: never-arrived
    title: {en: "Taking: the command is lost", zh: 加锁：命令丢了}
    story:
      en: A is in the middle of a sale of 1.8 s. B arrives at 0.5 s, and its `SET` never reaches Redis.
      zh: A 正在处理一笔 1.8 秒的业务。B 在第 0.5 秒到达，它的 `SET` 根本没到 Redis。
    retry: 200ms
    clients: [{work: 1.8s}, {arrive: 0.5s, work: 1.8s}]
    faults: [{do: error, target: B, at: arrived}]
  - id: ran-anyway
    title: {en: "Taking: the reply is lost", zh: 加锁：回复丢了}
    story:
      en: The lock is free. Redis runs A's `SET`, and the reply never comes back. B arrives at 0.5 s.
      zh: 锁是空闲的。Redis 执行了 A 的 `SET`，回复却没能送回来。B 在第 0.5 秒到达。
    retry: 200ms
    clients: [{arrive: 0.2s, work: 0.8s}, {arrive: 0.5s, work: 0.8s}]
    faults: [{do: error-after, target: A, at: arrived}]
  - id: failed-renewal
    title: {en: "Renewing: one time-out", zh: 续期：超时了一次}
    story:
      en: The TTL is 3 s, and A's sale takes 4.5 s. Its first renewal times out. B arrives at 1.5 s.
      zh: 过期时间 3 秒，A 的业务要 4.5 秒。它的第一次续期超时了。B 在第 1.5 秒到达。
    retry: 200ms
    clients: [{work: 4.5s}, {arrive: 1.5s, work: 0.8s}]
    faults: [{do: error, target: A-timer, at: took, delay: 1s}]
  - id: failed-release
    title: {en: "Releasing: the command is lost", zh: 释放：命令丢了}
    story:
      en: A's release never reaches Redis. B has been waiting since 0.5 s.
      zh: A 的释放命令根本没到 Redis。B 从第 0.5 秒起就在等。
    retry: 200ms
    clients: [{work: 0.8s}, {arrive: 0.5s, work: 0.8s}]
    faults: [{do: error, target: A, at: deleting}]
  - id: calm
    title: {en: Every command is answered, zh: 每条命令都有回复}
    story:
      en: A and B overlap, and the network is sound.
      zh: A 和 B 的业务有重叠，网络一切正常。
    retry: 200ms
    clients: [{work: 1.5s}, {arrive: 0.5s, work: 0.8s}]
  - id: long-outage
    new-case: true
    title: {en: No answer for a whole TTL, zh: 整整一个 TTL 都没有回答}
    story:
      en: The TTL is 3 s, and A's sale takes 6 s. The lock's Redis is out of reach from 0.5 s to 4.5 s. B arrives at 4.7 s.
      zh: 过期时间 3 秒，A 的业务要 6 秒。存锁的 Redis 从第 0.5 秒到第 4.5 秒一直连不上。B 在第 4.7 秒到达。
    retry: 200ms
    clients: [{work: 6s}, {arrive: 4.7s, work: 0.8s}]
    faults: [{do: outage, target: n1, for: 4s, thread: A, at: took, delay: 0.5s}]

notes:
  - when: {event: broke, verdict: exclusion, cause: never-ran, stage: hopeful}
    head: {en: "{thread} takes a time-out for a yes.", zh: "{thread} 把超时当成了加锁成功。"}
    text: {en: "Redis never saw its command. Now {believers} each believe that they hold the lock.", zh: "Redis 根本没见过它的命令。现在 {believers} 都以为锁在自己手里。"}
  - when: {event: timed-out, phase: locking, by-timer: "no", stage: hopeful, holder-is: self}
    head: {en: "{thread} gets a time-out, and guesses yes.", zh: "{thread} 超时了，它猜自己成功了。"}
    text: {en: This time the guess is right. The code would have seen the same error if it were wrong., zh: 这次猜对了。可就算猜错，代码看到的也是同一个错误。}
  - when: {event: never-ran|timed-out, phase: locking, by-timer: "no", stage: careful, next: GET}
    head: {en: "{thread}'s `SET` times out.", zh: "{thread} 的 `SET` 超时了。"}
    text: {en: "It cannot tell whether Redis ran it, so it will look at the key.", zh: 它没法知道 Redis 执行了没有，所以要去查一下 key。}
  - when: {event: refused, command: GET, owner-is: other, rejected: "no"}
    head: {en: "The key is {owner}'s, so the answer was no.", zh: "key 是 {owner} 的，看来刚才没成功。"}
    text: {en: "{thread} waits, as it would after any refusal.", zh: "{thread} 和平常加锁失败一样，接着等。"}
  - when: {event: refused, command: GET, owner-is: self, believes: "yes"}
    head: {en: "The key has {thread}'s id, so the answer was yes.", zh: "key 里是 {thread} 的 ID，看来刚才成功了。"}
    text: {en: "Had it just tried again, its own key would have refused it for {left}.", zh: "要是直接重试，它会被自己的 key 挡住 {left}。"}
  - when: {event: never-ran, by-timer: "yes", stage: hopeful, timers: "0", holder-is: self}
    head: {en: "One renewal fails, and the watchdog is gone.", zh: 一次续期失败，看门狗就没了。}
    text: {en: "Nothing sets the timer again. {thread}'s key has {left} to live.", zh: "再也没有谁去设定时器。{thread} 的 key 还能活 {left}。"}
  - when: {event: never-ran|unanswered, by-timer: "yes", stage: careful, timers: "1"}
    head: {en: "A renewal fails, and {thread} sets its timer again.", zh: "续期失败了，{thread} 照样安排了下一次。"}
    text: {en: "An error is not a no. It will ask again in {renew}.", zh: "报错不等于“不行”。{renew}后它会再问一次。"}
  - when: {event: never-ran, phase: unlocking, by-timer: "no", stage: hopeful, holder-is: self}
    head: {en: "{thread}'s release times out, and `Unlock` reports success.", zh: "{thread} 的释放超时了，`Unlock` 却报告成功。"}
    text: {en: "The key stays for {left}, and no log will say why.", zh: "key 还要再留 {left}，日志里却查不到原因。"}
  - when: {event: never-ran, phase: unlocking, by-timer: "no", next: release.lua}
    head: {en: "{thread}'s release times out, so it will send it again.", zh: "{thread} 的释放超时了，它要再发一遍。"}
    text: {en: "The script deletes only its own key, so twice does no harm.", zh: 脚本只删自己的 key，执行两遍也没关系。}

questions:
  - id: time-out
    before: {event: never-ran, phase: locking, by-timer: "no", rivals: one, command: SET}
    ask:
      en: "{others} has the lock. {thread}'s `SET` is about to time out. What does {thread} do next?"
      zh: "锁在 {others} 手里。{thread} 的 `SET` 马上要超时了，接下来它会做什么？"
    lines: [take, after-error]
    choices:
      - id: sells
        right-if: {believes: "yes"}
        text: {en: It starts to sell, zh: 开始卖}
        wrong: {en: "It has had no yes, so `Lock` does not return.", zh: "它没得到肯定的答复，`Lock` 不会返回。"}
      - id: retries
        right-if: {status: waiting}
        text: {en: "It sleeps, and tries again", zh: 休眠，然后重试}
        wrong: {en: "That is the path for a no. An error takes another.", zh: 那是得到“不行”时走的路，报错走的是另一条。}
        misconception: {en: A command that timed out has failed., zh: 超时就是失败。}
      - id: looks
        right-if: {believes: "no", next: GET}
        text: {en: It reads the key, zh: 去读一下 key}
        wrong: {en: "It asks Redis nothing more, and reports that it has the lock.", zh: 它不再问 Redis，直接报告加锁成功。}
  - id: what-it-finds
    before: {event: refused, command: GET, rejected: "no"}
    ask:
      en: "{thread} reads the key, to learn what became of its `SET`. What then?"
      zh: "{thread} 去读 key，想知道自己的 `SET` 怎么样了。然后呢？"
    lines: [after-error]
    choices:
      - id: holds
        right-if: {believes: "yes"}
        text: {en: It has the lock, zh: 它拿到了锁}
        wrong: {en: "Its own id, `{id}`, is not in the key.", zh: "key 里并不是它的 ID `{id}`。"}
      - id: waits
        right-if: {believes: "no"}
        text: {en: It waits, zh: 它得等}
        wrong: {en: "The key has its own id. The `SET` had run, and only the reply was lost.", zh: "key 里正是它的 ID。`SET` 执行过了，丢的只是回复。"}
        misconception: {en: A command that timed out has failed., zh: 超时就是失败。}
  - id: watchdog-finds-out
    before: {event: not-renewed, believes: "yes", owner-is: other, status: working}
    settled-by: {event: told|wrote|overwrote, same-thread: "yes"}
    ask:
      en: "{thread}'s watchdog is about to get 0, since the key is {holder}'s. Does that stop {thread}'s sale?"
      zh: "key 是 {holder} 的，{thread} 的看门狗马上会得到 0。这能让 {thread} 的业务停下来吗？"
    lines: [keep-alive]
    choices:
      - id: stops
        right-if: {event: told}
        text: {en: "Yes", zh: 能}
        wrong: {en: "Only the timer stops. Nothing tells the worker, and it writes {stock}.", zh: "停下的只是定时器。没有谁通知业务线程，它照样写入了 {stock}。"}
        misconception: {en: A watchdog guards the holder's work., zh: 看门狗会替持锁者盯着业务。}
      - id: goes-on
        right-if: {event: wrote|overwrote}
        text: {en: No. It writes the stock, zh: 不能，它照样写库存}
        wrong: {en: It was told that the lock is lost., zh: 它得知锁已经丢了。}
  - id: whose-key
    before: {event: released|released-nothing, thread: B, exclusion: broken, last-loss: released, stock-adds: broken}
    ask:
      en: "{thread} unlocks now. What does its release find?"
      zh: "{thread} 现在解锁。它的释放脚本会看到什么？"
    lines: [release.lua]
    choices:
      - id: own
        right-if: {event: released}
        text: {en: Its own key, zh: 它自己的 key}
        wrong: {en: "It has none. This error is the first sign of trouble, and the stock is wrong already.", zh: 它并没有 key。到这时才第一次报错，可库存已经错了。}
      - id: none
        right-if: {event: released-nothing}
        text: {en: No key of its own, zh: 没有属于它的 key}
        wrong: {en: The key had its id., zh: key 里是它的 ID。}
  - id: one-renewal
    before: {event: never-ran, by-timer: "yes", holder-is: self, outlasts: "yes"}
    settled-by: {event: renewed|expired}
    ask:
      en: "This renewal will time out. The key has {left} to live, and the work needs {work-left}. Does the lease last?"
      zh: "这次续期会超时。key 还剩 {left}，业务还要 {work-left}。锁撑得住吗？"
    lines: [keep-alive]
    choices:
      - id: lasts
        right-if: {event: renewed}
        text: {en: Yes. The next renewal makes up for it, zh: 撑得住，下一次续期会补上}
        wrong: {en: "No renewal got through, and the key expired.", zh: 之后没有一次续期成功，key 过期了。}
        misconception: {en: A timer goes on after an error., zh: 出了错，定时器也会接着跑。}
      - id: expires
        right-if: {event: expired}
        text: {en: No. It expires, zh: 撑不住，会过期}
        wrong: {en: "The timer was set again, and renewed the key with {was-left} to spare.", zh: "定时器又安排了一次，在 key 还剩 {was-left}时续上了。"}
  - id: one-release
    before: {event: never-ran, phase: unlocking, by-timer: "no", holder-is: self, waiting: one, next-phase: selling|unlocking}
    settled-by: {event: released|expired}
    ask:
      en: "{thread}'s release will time out. What frees the lock for the one who waits?"
      zh: "{thread} 的释放会超时。等锁的人要靠什么才能等到锁？"
    lines: [release-error]
    choices:
      - id: again
        right-if: {event: released}
        text: {en: A second release, zh: 再释放一次}
        wrong: {en: "No release got through, so the key lasted out its TTL.", zh: 没有哪次释放成功，key 一直留到了过期。}
      - id: ttl
        right-if: {event: expired}
        text: {en: The TTL, zh: 过期时间}
        wrong: {en: "The script was sent again, and deleted the key.", zh: 脚本又发了一遍，删掉了 key。}

  - id: long-outage
    new-case: true
    before: {event: unanswered, by-timer: "yes"}
    settled-by: {event: told|wrote|overwrote, same-thread: "yes"}
    ask:
      en: "Every renewal will fail until after the key has expired. What does {thread} do about that?"
      zh: "接下来每次续期都会失败，直到 key 过期以后。{thread} 会怎么办？"
    lines: [keep-alive]
    choices:
      - id: stops
        right-if: {event: told}
        text: {en: It stops selling when the lease is up, zh: 锁一到期就停止业务}
        wrong: {en: "It should. That takes a deadline of its own, counted from the last yes, and this lock has none.", zh: 本该如此。那得从上一次续期成功算起，自己记一个截止时间，而这把锁没有记。}
        misconception: {en: Retrying is all that an error needs., zh: 出了错，重试就行了。}
      - id: goes-on
        right-if: {event: wrote|overwrote}
        text: {en: Nothing. It sells on, zh: 不怎么办，接着卖}
        wrong: {en: It was told that the lock is lost., zh: 它得知锁已经丢了。}
