part: core
title: {en: "Two sellers, one shelf", zh: 两个服务，一份库存}
topic: {en: Mutual exclusion with SETNX, zh: SETNX 互斥}
asks:
  en: Redis runs one command at a time. Why would you need a lock?
  zh: Redis 一次只执行一条命令，为什么还需要分布式锁？
intro:
  en: |
    Your shop runs as several services that share one number in Redis: `stock`. A sale reads it, charges the card, and writes back one less.

    **Buggy** has no lock. **Fixed** first sends `SETNX`: *set this key if it does not exist*. Press Go on to start with Buggy. Fixed follows.
  zh: |
    你的商城部署了多个服务，共用 Redis 里的一个数：`stock`。每卖一件，都是先读库存、再扣款、最后写回减一后的值。

    **有 Bug** 的版本没有锁。**已修复**的版本先发一条 `SETNX`：key 不存在才写入。点“继续”，先看问题怎么发生，再看怎么修。
closing:
  en: |
    Redis makes each *command* atomic, but a sale is two commands with work in between. A mutex cannot help, since the other seller is another process.

    **Fixed:** `SETNX` tests and sets in one command, so only one caller can create the key. That one holds the lock, and `DEL` gives it back. (`SETNX` has been deprecated since Redis 2.6.12. We will meet its replacement soon.)

    **Still broken:** everything now depends on the holder living long enough to send that `DEL`. Next, we kill it.
  zh: |
    Redis 只保证单条命令的原子性，而一笔业务是两条命令，中间还夹着耗时操作。进程内的互斥锁帮不上忙，因为对手在另一个进程里。

    **修好了什么**：`SETNX` 把判断和写入合成一条命令，只有一个调用者能创建 key。谁创建谁持锁，用完 `DEL` 释放。（`SETNX` 从 Redis 2.6.12 起已不推荐使用，替代写法很快就会讲到。）

    **还差什么**：现在全指望持锁者能活着发出那条 `DEL`。下一课，我们就让它宕机。
change:
  text:
    en: "`Lock` now creates a key with `SETNX`, and waits while someone else has it."
    zh: "`Lock` 现在用 `SETNX` 创建一个 key，别人占着就等。"
  lines: [take, l.Sleep(, sleep(retry), ".Del(ctx,", redis.delete(]
challenge: first-race
java:
  en: |
    With `StringRedisTemplate`, this lock is `opsForValue().setIfAbsent("lock", "111")`, and `delete("lock")` releases it. Spring sends `SETNX`, or in its latest releases `SET … NX`, which does the same. `synchronized` is no substitute: it guards one JVM, so it passes every test until you deploy a second instance, as [lesson 9](/lessons/local) shows.

    **The trap:** `setIfAbsent` returns a `Boolean`, which is `null` inside a pipeline or a Redis transaction. Unboxing that throws, so test it with `Boolean.TRUE.equals(…)`.
  zh: |
    用 `StringRedisTemplate`，加锁是 `opsForValue().setIfAbsent("lock", "111")`，解锁是 `delete("lock")`。Spring 发出的是 `SETNX`，最新的版本则是效果相同的 `SET … NX`。`synchronized` 代替不了它：那只管得住一个 JVM，单机测试全过，一部署第二个实例就超卖，见[第 9 课](/lessons/local)。

    **坑**：`setIfAbsent` 返回的是 `Boolean`，在 pipeline 或 Redis 事务里为 `null`，直接拆箱会抛空指针。请用 `Boolean.TRUE.equals(…)` 判断。
sources:
  - {title: "Redis: SETNX", url: "https://redis.io/commands/setnx/"}
  - title: "Spring Data Redis: ValueOperations.java"
    url: https://github.com/spring-projects/spring-data-redis/blob/01034949d2de4ee359170da300c64553b16c572b/src/main/java/org/springframework/data/redis/core/ValueOperations.java
buggy: nolock
fixed: setnx

scenarios:
  - id: race
    title: {en: Two sales overlap, zh: 两笔业务重叠}
    story:
      en: There are 10 in stock, and a sale takes 1 s. A starts now, and B half a second later.
      zh: 库存 10 件，一笔业务耗时 1 秒。A 现在开始，B 晚半秒到。
    clients: [{}, {arrive: 0.5s}]
  - id: calm
    title: {en: A quiet day, zh: 风平浪静}
    story:
      en: A sale takes 1 s, and B arrives at 1.5 s. This is the shop as you would test it on your laptop.
      zh: 一笔业务耗时 1 秒，B 在第 1.5 秒才到。在自己电脑上测试，多半就是这个样子。
    clients: [{}, {arrive: 1.5s}]
  - id: flash-sale
    new-case: true
    title: {en: A flash sale, zh: 秒杀}
    story:
      en: "Three items are left, and five requests arrive in the same millisecond."
      zh: 库存只剩 3 件，五个请求在同一毫秒到达。
    stock: 3
    clients: [{}, {}, {}, {}, {}]

notes:
  - when: {event: broke, verdict: exclusion, stage: nolock}
    head: {en: "{thread} walks straight in.", zh: "{thread} 直接闯了进来。"}
    text:
      en: "This `Lock` says yes to everyone, so {believers} are now in the middle of a sale together."
      zh: "这个 `Lock` 来者不拒，于是 {believers} 同时在卖货。"
  - when: {event: read, stage: nolock, status: working, rivals: one|many}
    head: {en: "{thread} reads the stock: {reply}.", zh: "{thread} 读到库存 {reply}。"}
    text:
      en: "That number knows nothing of the sale that {others} started and has yet to write."
      zh: "{others} 的业务还没写回，这个数里自然没算上它。"
  - when: {event: wrote, stage: nolock, rivals: one|many}
    passing: true
    head: {en: "{thread} writes the stock: {stock}.", zh: "{thread} 把库存写成 {stock}。"}
    text: {en: "Nobody tells {others}.", zh: "没有人通知 {others}。"}
  - when: {event: wrote, stage: nolock, sold: "2", stock-adds: holds, exclusion: holds}
    head: {en: "{sold} sold, {stock} left: correct.", zh: "卖出 {sold} 件，还剩 {stock} 件，没错。"}
    text:
      en: But only because the sales did not overlap. A run that ends well does not show that the code is safe.
      zh: 但这只是因为两笔业务恰好没有重叠。跑一次没出错，不代表代码是安全的。
  - when: {event: took, stage: setnx, rivals: none}
    head: {en: "{thread} has the lock.", zh: "{thread} 拿到了锁。"}
    text:
      en: "`SETNX` answers 1: there was no such key, and now there is. That key is all there is to the lock."
      zh: "`SETNX` 返回 1：key 原本不存在，现在有了。所谓的锁，就是这个 key。"
  - when: {event: refused, stage: setnx, status: waiting, owner-is: other, sleeps: "yes"}
    head: {en: "{thread} is turned away.", zh: "{thread} 被挡在了门外。"}
    text:
      en: "`SETNX` answers 0, since {owner}'s key exists. Redis keeps no queue, so {thread} sleeps for {retry} and asks again."
      zh: "{owner} 的 key 还在，`SETNX` 返回 0。Redis 不负责排队，{thread} 只能休眠 {retry}再来问。"
  - when: {event: wrote, stage: setnx, sold: "2", stock-adds: holds, exclusion: holds}
    head: {en: "{sold} sold, {stock} left: it adds up.", zh: "卖出 {sold} 件，还剩 {stock} 件，对得上。"}
    text:
      en: "No other sale got between {thread}'s read and its write."
      zh: "{thread} 的读和写之间，没有别的业务插进来。"

questions:
  - id: second-seller
    before: {event: arrived, rivals: one}
    settled-by: {event: locked|refused, same-thread: "yes"}
    ask:
      en: "{others} is in the middle of a sale. Now a request reaches {thread}, which calls `Lock`. What happens?"
      zh: "{others} 的业务才做到一半，{thread} 也收到请求，调用了 `Lock`。会怎样？"
    lines: [no-lock, take, lock-call]
    choices:
      - id: queued
        right-if: never
        text: {en: "Redis queues {thread} until that sale is over", zh: "Redis 让 {thread} 排队，等那笔业务做完"}
        wrong:
          en: Redis puts commands in order, and not sales. Between two commands of one sale, it serves anyone who asks.
          zh: Redis 排的是命令，不是业务。一笔业务的两条命令之间，谁来它都照常处理。
        misconception: &single-threaded
          en: Redis is single-threaded, so my code is safe.
          zh: Redis 是单线程的，所以我的代码是安全的。
      - id: walks-in
        right-if: {event: locked, rivals: one|many}
        text: {en: "{thread} starts selling too", zh: "{thread} 也开始卖"}
        wrong:
          en: "`SETNX` sets only a key that is missing. {owner}'s was there, so {thread} got {reply}."
          zh: "`SETNX` 只在 key 不存在时才写入。{owner} 的 key 还在，所以 {thread} 得到 {reply}。"
      - id: refused
        right-if: {event: refused, status: waiting}
        text: {en: "{thread} is refused, and has to try again", zh: "{thread} 加锁失败，只能重试"}
        wrong:
          en: "Only a key in Redis could have refused {thread}, and there was none in its way."
          zh: "能拦住 {thread} 的只有 Redis 里的 key，可当时并没有这样的 key。"
  - id: second-read
    before: {event: read, thread: B, status: working, stock-adds: holds}
    ask:
      en: "{thread} is about to send `GET stock`. What does Redis answer?"
      zh: "{thread} 马上要发 `GET stock`。Redis 会返回什么？"
    lines: [read, work, write]
    choices:
      - id: untouched
        right-if: {sold: "0"}
        text: {en: "{start-stock}, as if nothing had been sold", zh: "{start-stock}，就像一件都没卖过"}
        wrong:
          en: "An earlier sale had written its result before {thread} read, so {thread} got {reply}."
          zh: "{thread} 读之前，上一笔业务已经写回了，所以读到的是 {reply}。"
      - id: counted
        right-if: {sold: "1"}
        text: {en: "One less: the first sale is counted", zh: 少了一件：第一笔已经算上了}
        wrong:
          en: "A sale lives only in its service's memory until it writes. None had written, so {thread} got {reply}."
          zh: "写回之前，一笔业务只存在于服务自己的内存里。此时还没人写回，所以 {thread} 读到 {reply}。"
      - id: held-back
        right-if: never
        text: {en: Nothing until every other sale is over, zh: 先不返回，等别的业务都做完}
        wrong:
          en: "`GET` never waits for a sale: Redis does not know what a sale is. It answered {reply} at once."
          zh: "`GET` 从不等待业务，Redis 根本不知道什么叫一笔业务。它立刻返回了 {reply}。"
        misconception: *single-threaded
  - id: second-write
    before: {event: wrote|overwrote, sold: "2"}
    ask:
      en: "{thread} is about to write, which makes two sold out of {start-stock}. What will the stock say?"
      zh: "{thread} 马上写回库存，这样 {start-stock} 件就卖出了两件。库存会是多少？"
    lines: [read, work, write]
    retired-in: [setnx]
    choices:
      - id: two-less
        right-if: {stock-drop: "2"}
        text: {en: "Two less than {start-stock}", zh: "比 {start-stock} 少两件"}
        wrong:
          en: "`SET` does not subtract. {thread} read {last-read}, took one off in its own memory, and wrote {stock}."
          zh: "`SET` 不会做减法。{thread} 读到 {last-read}，在自己内存里减一，然后写入 {stock}。"
      - id: one-less
        right-if: {stock-drop: "1"}
        text: {en: "Only one less than {start-stock}", zh: "只比 {start-stock} 少一件"}
        wrong:
          en: "That takes two sales starting from the same number. {thread} started from {last-read}, and wrote {stock}."
          zh: "两笔业务读到同一个数才会这样。{thread} 读到的是 {last-read}，写入了 {stock}。"
      - id: conflict
        right-if: never
        text: {en: Redis rejects the write as a conflict, zh: Redis 发现冲突，拒绝写入}
        wrong:
          en: "Redis does not remember who read what. A plain `SET` replaces whatever is there."
          zh: "Redis 不会记得谁读过什么。普通的 `SET` 不管原值是多少，一律覆盖。"

  - id: flash-sale
    new-case: true
    before: {event: read}
    settled-by: {event: finished, is-last-step: "yes"}
    ask:
      en: "Five requests want three items, and all arrived at once. How many are sold?"
      zh: 五个请求同时来抢 3 件库存。最后会卖出几件？
    lines: [take, l.Sleep(, sleep(retry), read]
    choices:
      - id: one
        right-if: {sold: "1"}
        text: {en: "One: the others are refused", zh: 1 件：其余的都加锁失败了}
        wrong:
          en: "A refusal only means wait. Each sleeps, and tries again until it has the key."
          zh: 加锁失败只是要等。它们会休眠后重试，直到抢到 key。
      - id: three
        right-if: {sold: "3"}
        text: {en: Three, zh: 3 件}
        wrong:
          en: "{sold} were sold."
          zh: "卖出了 {sold} 件。"
      - id: five
        right-if: {sold: "5"}
        text: {en: "Five: they all saw the item in stock", zh: 5 件：大家都看到有货}
        wrong:
          en: "Each reads the stock only once it holds the lock, so the last two find none."
          zh: 每个请求都是拿到锁之后才读库存的，最后两个读到的是 0。
