part: trip
title: {en: The price of waiting, zh: 等锁的代价}
topic: {en: Spinning and retries, zh: 自旋与重试}
asks:
  en: Refused. What is the right way to try again?
  zh: 加锁失败了，该怎么重试？
intro:
  en: |
    Both versions sell correctly here. They differ in what a wait costs, so watch the three figures under the scene.

    In the first scenario, **Buggy** retries by calling itself, and **Fixed** uses a loop. The second has two loops that differ by one line.
  zh: |
    这一课的两个版本都不会卖错，区别在于等锁要花多大代价。请留意图下方的三个指标。

    第一个场景里，**有 Bug** 的版本靠递归重试，**已修复**的版本用循环。第二个场景里两边都是循环，只差一行。
closing:
  en: |
    Recursion and a loop send the same commands. But recursion keeps a call open for every failed try, so a long wait can overflow the stack.

    Dropping the sleep saves at most one retry interval of waiting, and floods the Redis that the holder needs in order to unlock.

    **Fixed:** a loop with a sleep. Turn the retry knob to trade commands against delay.

    **Still missing:** a deadline for giving up, and a random sleep, so that waiters do not all wake together.
  zh: |
    递归和循环发出的命令一模一样。但递归每失败一次，栈上就多压一层调用，等久了会栈溢出。

    去掉休眠，最多只能少等一个重试间隔，却会用请求淹没 Redis，而持锁者还要靠它来解锁。

    **修好了什么**：循环加休眠。调一调重试间隔，看看命令数和等待时间怎样此消彼长。

    **还差什么**：一个等不到就放弃的超时；再给休眠加点随机抖动，免得大家同时醒来。
change:
  text:
    en: "It retries in a loop, and no longer calls itself."
    zh: 重试改成了循环，不再递归调用自己。
  lines: ["for {", return l.Lock(ctx), "!tryLock()", "      lock();"]
java:
  en: |
    Write `while (!tryLock()) Thread.sleep(50)`, since a method that calls itself ends in `StackOverflowError`. Redisson's `lock()` does not poll: it subscribes to a channel, and sleeps until an unlock is published or the key's TTL is up. [Lesson 20](/lessons/wake) builds that.

    **The trap:** `lock()` waits without limit. `tryLock(waitTime, unit)` gives up, and returns `false`, which you must check.
  zh: |
    要写成 `while (!tryLock()) Thread.sleep(50)`，递归调用自己，等久了就是 `StackOverflowError`。Redisson 的 `lock()` 不轮询：它订阅一个频道，一直睡到收到解锁消息，或者 key 的 TTL 走完。[第 20 课](/lessons/wake)会把它写出来。

    **坑**：`lock()` 会无限期地等。`tryLock(waitTime, unit)` 超时就放弃并返回 `false`，这个返回值一定要判断。
sources:
  - {title: "Redis: SET", url: "https://redis.io/commands/set/"}
  - {title: "Redisson: Locks and synchronizers", url: "https://github.com/redisson/redisson/blob/66863978b4a92093b97c1f8c96f182a77e81d50e/docs/data-and-services/locks-and-synchronizers.md"}
  - title: "Redisson: RedissonLock.java"
    url: https://github.com/redisson/redisson/blob/66863978b4a92093b97c1f8c96f182a77e81d50e/redisson/src/main/java/org/redisson/RedissonLock.java
measures: [depth, sent, waited]
buggy: recursive
fixed: atomic

scenarios:
  - id: recursion
    title: {en: Recursion or a loop, zh: 递归还是循环}
    story:
      en: A works for about 2.5 s. B arrives at 0.5 s, and has to wait.
      zh: A 的业务大约要 2.5 秒。B 在第 0.5 秒到达，只能等着。
    clients: [{work: 2.52s}, {arrive: 0.5s}]
  - id: no-sleep
    title: {en: "Two loops, one line apart", zh: 只差一行的两个循环}
    story:
      en: B waits about 2 s for A. This time both versions loop, and a round trip to Redis takes 1 ms.
      zh: B 要等 A 大约 2 秒。这次两个版本都用循环，访问一次 Redis 耗时 1 毫秒。
    buggy: spin
    clients: [{work: 2.52s}, {arrive: 0.5s}]

notes:
  - when: {event: worked, stage: recursive, waiting: one|many}
    head: {en: "{thread} finishes its work.", zh: "{thread} 做完了业务。"}
    text:
      en: "Each failed try leaves a call to `Lock` open. Stack depth: {deepest}. Commands so far: {sent}."
      zh: "每失败一次，就有一层 `Lock` 调用留在栈上。现在栈深 {deepest} 层，共发出 {sent} 条命令。"
  - when: {event: worked, stage: atomic, waiting: one|many}
    head: {en: "{thread} finishes its work.", zh: "{thread} 做完了业务。"}
    text:
      en: "A loop makes every try inside one call to `Lock`. Stack depth: {deepest}. Commands so far: {sent}."
      zh: "循环里的每次重试都在同一次 `Lock` 调用里。现在栈深 {deepest} 层，共发出 {sent} 条命令。"
  - when: {event: worked, stage: spin, waiting: one|many}
    head: {en: "{thread} finishes its work.", zh: "{thread} 做完了业务。"}
    text:
      en: "Only the network slows a waiter down, and Redis must answer every try. Commands so far: {sent}."
      zh: "除了网络，没有什么能让等锁的一方慢下来，而每次重试 Redis 都得回复。目前共发出 {sent} 条命令。"
  - when: {event: took, thread: B|C|D|E, rivals: none}
    head: {en: "{thread} gets the lock.", zh: "{thread} 拿到了锁。"}
    text:
      en: "The bill so far: {waited} of waiting, and a command count of {sent}."
      zh: "算算账：到现在一共等了 {waited}，发了 {sent} 条命令。"

questions:
  - id: next-try
    before: {event: refused, owner-is: other, sleeps: "yes", rejected: "no"}
    ask:
      en: "{owner} has the key, so {thread} will be refused. Going by the code, when does it try again?"
      zh: "key 在 {owner} 手里，{thread} 这次会失败。看看代码，它什么时候再试？"
    lines: [retry]
    again: true
    choices:
      - id: at-once
        right-if: {stage: spin}
        text: {en: At once, zh: 马上}
        wrong: {en: "`Sleep` comes first, for {retry}.", zh: "它会先 `Sleep` {retry}。", en.java: "`sleep` comes first, for {retry}.", zh.java: "它会先 `sleep` {retry}。"}
      - id: after-sleep
        right-if: {stage: recursive|atomic}
        text: {en: "After {retry}", zh: "{retry}之后"}
        wrong: {en: "This loop has no `Sleep` in it.", zh: "这个循环里没有 `Sleep`。", en.java: "This loop has no `sleep` in it.", zh.java: "这个循环里没有 `sleep`。"}
      - id: after-ttl
        right-if: never
        text: {en: When the TTL is up, zh: 等 key 过期之后}
        wrong: {en: "The refusal is a bare nil. It does not say how long to wait.", zh: 失败时只返回一个 nil，并不会告诉它该等多久。}
  - id: rate
    before: {event: retried, stage: spin}
    ask: {en: "How many commands a second does {thread} send while it waits?", zh: "等锁期间，{thread} 每秒会发多少条命令？"}
    lines: [retry]
    choices:
      - id: none
        right-if: never
        text: {en: "None: it is only waiting", zh: 一条不发，它只是在等}
        wrong: {en: "Waiting is asking. Failed tries in this step alone: {count}.", zh: "所谓等，就是不停地问。光这一步就失败了 {count} 次。"}
        misconception: {en: A waiter costs nothing., zh: 等锁没有开销。}
      - id: twenty
        right-if: never
        text: {en: About 20, zh: 大约 20 条}
        wrong: {en: That would take a sleep of 50 ms between tries., zh: 每次休眠 50 毫秒才是这个数。}
      - id: thousand
        right-if: {stage: spin}
        text: {en: "About 1,000", zh: 大约 1000 条}
        wrong: {en: This version sleeps between tries., zh: 这个版本每次重试之间会休眠。}
  - id: stack
    before: {event: retried, stage: recursive|atomic}
    ask:
      en: "{thread} goes on trying, and failing. How many calls to `Lock` will be open on its stack?"
      zh: "{thread} 继续重试，继续失败。它的栈上会有几层 `Lock` 调用？"
    lines: [retry]
    choices:
      - id: one
        right-if: {stage: atomic}
        text: {en: "One, however long it waits", zh: 不管等多久，都只有一层}
        wrong:
          en: "`return l.Lock(ctx)` cannot return until the inner call does. The depth is {depth}."
          zh: "里层的调用不返回，`return l.Lock(ctx)` 就返回不了。现在已经 {depth} 层了。"
          en.java: The outer `lock()` cannot return until the inner call does. The depth is {depth}.
          zh.java: 里层的调用不返回，外层的 `lock()` 就返回不了。现在已经 {depth} 层了。
        misconception: {en: A call in a return statement takes no stack., zh: 写在 return 里的递归不占栈。}
      - id: many
        right-if: {stage: recursive}
        text: {en: One for each try, zh: 试几次就有几层}
        wrong: {en: "A loop goes round inside one call. The depth is {depth}.", zh: "循环始终在同一次调用里打转，栈深是 {depth}。"}
  - id: finds-out
    before: {event: released, waiting: one}
    ask: {en: "{thread} is about to delete the key. How does a waiter find out?", zh: "{thread} 马上要删除 key。等锁的一方怎么知道？"}
    lines: [retry]
    retired-in: [atomic]
    choices:
      - id: woken
        right-if: never
        text: {en: Redis wakes the first in line, zh: Redis 唤醒排在最前面的}
        wrong: {en: "There is no line. Redis forgets a refused `SET` as soon as it has answered.", zh: "根本没有队列。失败的 `SET`，Redis 回复完就忘了。"}
        misconception: {en: Waiters queue up in Redis., zh: 等锁的线程在 Redis 里排队。}
      - id: polls
        right-if: {event: released}
        text: {en: Only by trying again, zh: 只能自己再试一次}
        wrong: {en: The key was not released., zh: key 并没有被释放。}
  - id: unwinds
    before: {event: took, thread: B, stage: recursive|atomic, sold: "1"}
    ask:
      en: "{thread}'s stack depth in `Lock` is {depth}. If this try wins, what is it while {thread} sells?"
      zh: "{thread} 的栈上有 {depth} 层 `Lock`。如果这次成功了，它做业务时还剩几层？"
    lines: [retry]
    retired-in: [atomic]
    choices:
      - id: stays
        right-if: never
        text: {en: "Still {depth}, until `Unlock`", zh: "还是 {depth} 层，直到 `Unlock`"}
        wrong: {en: "`Lock` returns before the sale begins. Holding is a key in Redis, and takes no stack.", zh: "`Lock` 返回之后业务才开始。持锁只是 Redis 里的一个 key，不占栈。"}
      - id: zero
        right-if: {depth: "0"}
        text: {en: "0: every open call returns", zh: 0 层，调用全部返回}
        wrong: {en: "The depth is {depth}.", zh: "栈深是 {depth}。"}
