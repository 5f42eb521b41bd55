part: core
title: {en: "Who is the watchdog?", zh: 看门狗是谁？}
topic: {en: The watchdog's thread id, zh: 看门狗的线程 ID}
asks:
  en: The renewal code looks right and raises no error. Does it work?
  zh: 续期代码看着没问题，也不报错，它真的生效了吗？
intro:
  en: |
    Someone tidied up the watchdog. Why store the id in a field, when `ThreadID(ctx)` can work it out whenever it is needed? The change passed review, and every test.

    **Buggy** is the tidy version. **Fixed** is the lock from the last lesson.
  zh: |
    有人重构了看门狗：既然 `ThreadID(ctx)` 随时都能算出 ID，何必专门存一个字段？这次改动通过了代码评审，测试也全绿。

    **有 Bug** 的版本是重构之后的代码。**已修复**的版本就是上一课的锁。
  en.java: |
    Someone tidied up the watchdog. Why store the id in a field, when `Thread.currentThread().getId()` can work it out whenever it is needed? The change passed review, and every test.

    **Buggy** is the tidy version. **Fixed** is the lock from the last lesson.
  zh.java: |
    有人重构了看门狗：既然 `Thread.currentThread().getId()` 随时都能算出 ID，何必专门存一个字段？这次改动通过了代码评审，测试也全绿。

    **有 Bug** 的版本是重构之后的代码。**已修复**的版本就是上一课的锁。
closing:
  en: |
    A timer runs on another thread, so an id worked out there is the timer's. Renewal gets 0, takes that to mean "unlocked", and stops without a word. No test that is shorter than the TTL will notice.

    **Fixed:** capture the id once, when the lock is made.

    **Still broken:** this is now the core of Redisson's lock, and it is still a lease. Freeze the holder for longer than the TTL, and two will hold it. Replication is asynchronous, so a failover can lose the key; waiting for the replica, with the command `WAIT`, narrows that window without closing it.
  zh: |
    定时器跑在另一个线程上，在那里算出的 ID 是定时器自己的。续期得到 0，它以为锁已释放，便一声不响地停了。只要测试跑得比 TTL 短，就发现不了。

    **修好了什么**：创建锁的时候就把 ID 记下来，之后一直用它。

    **还差什么**：到这里，这把锁已经具备了 Redisson 的核心，但它终究是一份租约。把持锁者冻结得比 TTL 还久，照样两个线程同时持锁。主从复制是异步的，主从切换可能丢掉 key；就算用 `WAIT` 命令等从节点确认，也只能缩小这个窗口，不能消除它。
change:
  text:
    en: "The id is now worked out once, when the lock is made, and kept in a field."
    zh: ID 现在只在创建锁时取一次，存进字段。
  lines: [func New(, "func (l *lock) run(", boolean run(, id, send-id]
challenge: wrong-thread
java:
  en: |
    Inside a `TimerTask` or a scheduled executor, `Thread.currentThread().getId()` is the timer's thread. Redisson reads the id once, on the thread that calls `lock()`, and hands that `threadId` to its renewal.

    **The trap:** `unlock()` also uses the current thread. Call it from a `CompletableFuture` callback on another one, and it throws `IllegalMonitorStateException`. Keep the id, and use `unlockAsync(threadId)`.
  zh: |
    在 `TimerTask` 或定时线程池里，`Thread.currentThread().getId()` 拿到的是定时器线程。Redisson 的做法是在调用 `lock()` 的线程上取一次 ID，再把这个 `threadId` 传给续期任务。

    **坑**：`unlock()` 用的也是当前线程。在别的线程上的 `CompletableFuture` 回调里调用它，会抛 `IllegalMonitorStateException`。请把 ID 存下来，改用 `unlockAsync(threadId)`。
sources:
  - title: "Redisson: RedissonLock.java"
    url: https://github.com/redisson/redisson/blob/66863978b4a92093b97c1f8c96f182a77e81d50e/redisson/src/main/java/org/redisson/RedissonLock.java
  - title: "Redisson: LockTask.java"
    url: https://github.com/redisson/redisson/blob/66863978b4a92093b97c1f8c96f182a77e81d50e/redisson/src/main/java/org/redisson/renewal/LockTask.java
  - {title: "Redis: Distributed locks", url: "https://redis.io/docs/latest/develop/clients/patterns/distributed-locks/"}
  - title: "Redis: WAIT"
    url: https://github.com/redis/redis-doc/blob/1e785363969ab86cfad455ae9621a5576c896235/commands/wait.md
buggy: timerid
fixed: renewal

scenarios:
  - id: wrong-thread
    title: {en: The slow payment again, zh: 又是那笔慢支付}
    story:
      en: The TTL is 30 s, A works for 45 s, and B arrives at 5 s. A's sale runs on thread 31, and its timer on thread 54.
      zh: 过期时间 30 秒，A 的业务要 45 秒，B 在第 5 秒到达。A 的业务跑在 31 号线程，定时器跑在 54 号线程。
    ttl: 30s
    clients: [{work: 45s}, {arrive: 5s}]
  - id: calm
    title: {en: The test that passed, zh: 那个通过了的测试}
    story:
      en: Each sale takes 1 s of its 30 s lease, as in the test suite. Can you spot any difference between the versions?
      zh: 和测试用例里一样：过期时间 30 秒，每笔业务只用 1 秒。你看得出两个版本的区别吗？
    ttl: 30s
    clients: [{}, {arrive: 0.5s}]
  - id: key-lost
    new-case: true
    title: {en: Redis forgets the key, zh: Redis 丢了 key}
    story:
      en: A works for 25 s. At 5 s the lock's Redis restarts with no data.
      zh: A 的业务要 25 秒。第 5 秒，存锁的 Redis 重启，数据全丢。
    ttl: 30s
    clients: [{work: 25s}]
    faults:
      - {do: node-restart, target: n1, thread: A, at: read, delay: 5s}

notes:
  - when: {event: took, rivals: none}
    passing: true
    head: {en: "{thread} takes the lock as `{id}`.", zh: "{thread} 以 `{id}` 的身份拿到了锁。"}
    text:
      en: "The key has {left} to live, and a timer is set for {renew} from now."
      zh: "key 的有效期是 {left}，定时器将在 {renew}后触发。"
  - when: {event: timer-fired, holder-is: self, has-ttl: "yes"}
    head: {en: "{thread}'s timer fires.", zh: "{thread} 的定时器触发了。"}
    text: {en: "The key is down to {left}. Time to renew it.", zh: "key 只剩 {left}，该续期了。"}
  - when: {event: not-renewed, sent-id: timer, owner-is: self, reply: "0"}
    head: {en: The watchdog is a stranger to its own lock., zh: 看门狗被自家的锁当成了外人。}
    text:
      en: "It asks as `{timer-id}`, but the key says `{id}`. The script returns 0, and the TTL stays at {left}."
      zh: "它报的是 `{timer-id}`，key 里记的却是 `{id}`。脚本返回 0，TTL 仍是 {left}。"
  - when: {event: not-renewed, sent-id: timer, status: done, reply: "0"}
    passing: true
    head: {en: "The right answer, by luck.", zh: 结果碰巧是对的。}
    text:
      en: "{thread}'s timer asks as `{timer-id}` and gets 0. The sale is over, so the right id would get 0 too, and nothing looks wrong."
      zh: "{thread} 的定时器报的是 `{timer-id}`，得到 0。业务已经结束，用对了 ID 也是 0，看不出任何异常。"
  - when: {event: not-renewed, sent-id: worker, status: done, reply: "0"}
    passing: true
    head: {en: "{thread}'s watchdog stops.", zh: "{thread} 的看门狗停了。"}
    text:
      en: "It asks as `{id}` and gets 0. This time the 0 is right: the lock is no longer {thread}'s."
      zh: "它报的是 `{id}`，得到 0。这一次的 0 没有错：锁确实已经不属于 {thread}。"
  - when: {event: renewed, sent-id: worker, had-ttl: "yes"}
    head: {en: "The timer renews in the holder's name.", zh: 定时器以持锁者的名义续期。}
    text:
      en: "It runs as `{timer-id}`, but sends the stored `{id}`. The TTL goes from {was-left} back to {left}."
      zh: "它自己是 `{timer-id}`，发的却是存好的 `{id}`。TTL 从 {was-left}回到 {left}。"
  - when: {event: expired, key: lock, stage: timerid, owner-state: holding, last-renewal: not-renewed}
    head: {en: "{owner}'s lease runs out, unrenewed.", zh: "{owner} 的锁没续上，过期了。"}
    text:
      en: "The watchdog took its 0 to mean that the lock was released, and stopped. No error was raised, so {owner} works on."
      zh: "看门狗把那个 0 当成“锁已释放”，早就停了。全程没有任何报错，{owner} 还在干活。"

questions:
  - id: whose-id
    before: {event: renewed|not-renewed, owner-is: self, rejected: "no"}
    ask:
      en: "{thread}'s timer is about to run `renew.lua`. Which id does it send?"
      zh: "{thread} 的定时器马上要执行 `renew.lua`。它会带上哪个 ID？"
    lines: [id, send-id]
    choices:
      - id: worker
        right-if: {sent-id: worker}
        text: {en: "`{id}`, the thread that locked", zh: "`{id}`，加锁的那个线程"}
        wrong:
          en: "`ThreadID` names whichever thread calls it. The sale set the timer, but the timer's own thread runs it: `{timer-id}`."
          zh: "`ThreadID` 返回的是当前调用它的线程。定时器虽是业务线程设的，执行它的却是定时器线程：`{timer-id}`。"
          en.java: "`currentThread()` names whichever thread calls it. The sale set the timer, but the timer's own thread runs it: `{timer-id}`."
          zh.java: "`currentThread()` 返回的是当前调用它的线程。定时器虽是业务线程设的，执行它的却是定时器线程：`{timer-id}`。"
        misconception: {en: The timer runs as me., zh: 我设的定时器，就跑在我的线程上。}
      - id: timer
        right-if: {sent-id: timer}
        text: {en: "`{timer-id}`, the timer's thread", zh: "`{timer-id}`，定时器线程"}
        wrong:
          en: "The timer does run on that thread, but it never asks who it is. It sends `l.id`, stored when the lock was made."
          zh: "定时器确实跑在那个线程上，但它不问自己是谁，直接用创建锁时存下的 `l.id`。"
          en.java: The timer does run on that thread, but it never asks who it is. It sends the field `id`, stored when the lock was made.
          zh.java: 定时器确实跑在那个线程上，但它不问自己是谁，直接用创建锁时存下的 字段 `id`。
  - id: after-renewal
    before: {event: expired|timer-fired, key: lock, owner-state: holding, last-renewal: renewed|not-renewed}
    ask:
      en: "{owner}'s timer has had its answer, and there is {work-left} of work to go. What comes next?"
      zh: "{owner} 的定时器拿到了返回值，业务还要 {work-left}。接下来会怎样？"
    lines: [keep-alive]
    choices:
      - id: again
        right-if: {event: timer-fired, owner-is: self}
        text: {en: The timer fires again, zh: 定时器再次触发}
        wrong:
          en: "`keepAlive` sets no new timer after a 0. One wrong answer ends renewal for good."
          zh: "得到 0 之后，`keepAlive` 就不再设新的定时器。错一次，续期就彻底停了。"
      - id: error
        right-if: never
        text: {en: "{owner}'s sale gets an error, and stops", zh: "{owner} 的业务收到报错，停下来"}
        wrong:
          en: "`Lock` returned long ago. Whatever the timer hears, it has no way to tell the sale."
          zh: "`Lock` 早就返回了。定时器不管得到什么结果，都没有办法告诉业务线程。"
      - id: silence
        right-if: {event: expired, last-renewal: not-renewed}
        text: {en: "Nothing, until the key expires", zh: 什么也不发生，直到 key 过期}
        wrong:
          en: "The script answered 1, and on a 1 `keepAlive` sets the next timer. It has just fired."
          zh: "脚本返回了 1，`keepAlive` 得到 1 就会设下一个定时器。它刚刚触发了。"
  - id: late-write
    before: {event: wrote|overwrote, thread: A}
    ask:
      en: "{thread} has seen no error so far. It read {last-read}, and now writes one less. Is that the right number?"
      zh: "到目前为止，{thread} 没见到任何报错。它之前读到 {last-read}，现在要写回减一后的值。这个数对吗？"
    lines: [read, work, write]
    retired-in: [renewal]
    choices:
      - id: stale
        right-if: {event: overwrote}
        text: {en: "No: it wipes out another sale", zh: 不对：会抹掉别人的扣减}
        wrong:
          en: "The stock was still {was-stock}, just as {thread} had read it."
          zh: "库存仍然是 {was-stock}，和 {thread} 读到的一样。"
      - id: right
        right-if: {event: wrote}
        text: {en: "Yes", zh: 对}
        wrong:
          en: "No error does not mean no problem. The stock moved to {was-stock} while {thread} worked."
          zh: "没报错不等于没问题。{thread} 做业务期间，库存已经变成了 {was-stock}。"
  - id: unlock
    before: {event: released|released-nothing, thread: A, rejected: "no"}
    ask:
      en: "{thread} calls `Unlock`, on the very thread that called `Lock`. What does it return?"
      zh: "{thread} 调用 `Unlock`，用的正是当初调用 `Lock` 的那个线程。结果是？"
    lines: ["'HEXISTS', key, id) == 0 … end", not-held]
    retired-in: [renewal]
    choices:
      - id: success
        right-if: {event: released}
        text: {en: "Success: the id is right", zh: 成功：ID 是对的}
        wrong:
          en: "The id is right, but the key that held it is gone. This error is the first that {thread} hears of it, and it comes too late."
          zh: "ID 没错，可记着它的 key 已经没了。这是 {thread} 第一次得知出了问题，但为时已晚。"
      - id: not-held
        right-if: {event: released-nothing}
        text: {en: "An error: the lock is not held", zh: 报错：没有持有锁}
        wrong:
          en: "The key still held `{id}`, so the script released it."
          zh: "key 里仍然是 `{id}`，所以脚本正常释放了锁。"

  - id: key-lost
    new-case: true
    before: {event: renewed|not-renewed}
    ask:
      en: "Redis has lost the key. {thread}'s timer is about to run, with the right id. What happens?"
      zh: "Redis 把 key 弄丢了。{thread} 的定时器马上要执行，带的 ID 是对的。会怎样？"
    lines: [renew, keep-alive]
    choices:
      - id: restored
        right-if: {event: renewed}
        text: {en: It puts the key back, zh: 它把 key 恢复回来}
        wrong:
          en: The script only lengthens a key that has our id. It never makes one.
          zh: 脚本只给带有自己 ID 的 key 续期，不会创建 key。
      - id: told
        right-if: {told: "yes"}
        text: {en: It stops the sale, zh: 它叫停业务}
        wrong:
          en: "The timer has no way to tell the sale, which goes on with no lock."
          zh: 定时器没有办法通知业务，业务就这样在没有锁的情况下继续。
      - id: silent
        right-if: {event: not-renewed, told: "no"}
        text: {en: "It stops, and says nothing", zh: 它自己停下，一声不响}
        wrong:
          en: It did not stop.
          zh: 它没有停下。
