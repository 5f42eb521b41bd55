part: beyond
title: {en: "A perfect lock, a wrong count", zh: 锁没问题，账却不对}
asks:
  en: There were never two holders. So how was an update lost?
  zh: 从来没有两个线程同时持锁，扣减怎么还会丢？
intro:
  en: The warehouse has written in. Step through the run, then point to the guilty line.
  zh: 仓库找上门来了。一步步看完这次运行，再指出哪一行是元凶。
mystery:
  symptom:
    en: |
      **The stock is too high after every rush.** We shipped 212, and it fell by 187. The lock's log is spotless: one holder at a time, no lease ran out, and every unlock succeeded.
    zh: |
      **每次抢购之后库存都偏多**。发货 212 件，库存只减了 187。锁的日志挑不出毛病：同一时刻只有一个持锁者，没有锁过期，每次解锁都成功。
  suspects:
    - id: deferred
      file: transactional.go
      code: "defer unlock(ctx, lock, &err)"
      java: "lock.unlock()"
      guilty: true
      reply:
        en: It runs when `reserve` returns, and the caller commits after that. The next holder reads the stock in between.
        zh: "`reserve` 一返回它就执行，而调用方在那之后才提交。下一个持锁者正好在这个空当里读了库存。"
    - id: read
      file: transactional.go
      code: "s.Redis.Get(held, StockKey)"
      java: "get(STOCK)"
      reply:
        en: B read under the lock, and got just what Redis had. Why did Redis still have that number?
        zh: B 是持锁时读的，读到的也正是 Redis 里的值。可 Redis 里为什么还是那个数？
    - id: commit-time
      file: transactional.go
      code: "s.Work(commitTime)"
      java: "work(COMMIT_TIME)"
      reply:
        en: Every commit takes time. A quicker one would make this rarer, and would not cure it.
        zh: 提交总是要花时间的。快一点只会让问题更少见，治不了根。
    - id: acquire
      file: lock.go
      code: "l.Redis.SetNX("
      java: "setIfAbsent("
      reply:
        en: It refused B for as long as A's key was there. The lock kept its promise. What did it cover?
        zh: 只要 A 的 key 还在，它就一直挡着 B。锁尽到了本分，问题是它锁住了哪些操作？
closing:
  en: |
    A lock protects only what happens inside it. Here the read was inside and the commit was not, so the next holder read a stock that was about to change. No better lock could have helped.

    **Fixed:** lock, read, commit, and only then unlock. The lock goes around the whole transaction.

    Look for this wherever something else commits for you: a caller, a framework's transaction, or a buffered write.

    From the field: [`@Transactional` around `RLock.unlock()`, in Chinese and English](https://github.com/redisson/redisson/issues/2183).
  zh: |
    锁只保护发生在锁里面的事。这里读库存在锁内，提交却在锁外，于是下一个持锁者读到了一个马上就要变的值。换再好的锁也没用。

    **修好了什么**：加锁、读取、提交，最后才解锁。锁要包在整个事务的外面。

    凡是由别人替你提交的地方都要当心：调用方、框架的声明式事务、带缓冲的写入。

    真实案例：[在 `@Transactional` 方法里调用 `RLock.unlock()`](https://github.com/redisson/redisson/issues/2183)。
change:
  text:
    en: The lock now goes around the commit too.
    zh: 提交现在也在锁里面了。
  lines: [clean-up, commit, write, "reserve(ctx, s)", = reserve()]
challenge: before-commit
java:
  en: |
    A `@Transactional` method is committed by its proxy, after it returns, so `unlock()` in its `finally` comes too soon. Lock in a caller that has no transaction, and call `transactionTemplate.execute(…)` or another bean inside the lock.

    **The trap:** moving the body to a `@Transactional` method of the same class. A call on `this` skips the proxy, and starts no transaction at all.
  zh: |
    `@Transactional` 方法是返回之后才由代理提交的，写在它 `finally` 里的 `unlock()` 就早了一步。应当在没有事务的外层加锁，在锁里面调用 `transactionTemplate.execute(…)` 或者另一个 Bean。

    **坑**：把业务挪到同一个类的另一个 `@Transactional` 方法里。通过 `this` 自调用不经过代理，事务根本不会生效。
sources:
  - {title: "Redisson: @Transactional and RLock.unlock()", url: "https://github.com/redisson/redisson/issues/2183"}
  - {title: "BuckPal: locks released before the commit", url: "https://github.com/thombergs/buckpal/issues/24"}
  - {title: "Spring: Using @Transactional", url: "https://docs.spring.io/spring/reference/data-access/transaction/declarative/annotations.html"}
  - title: "Spring: TransactionAspectSupport.java"
    url: https://github.com/spring-projects/spring-framework/blob/00d2606b000f9bdafbd7f4a16b6599fb51b53fa4/spring-tx/src/main/java/org/springframework/transaction/interceptor/TransactionAspectSupport.java
buggy: lua+early-unlock
fixed: lua+late-unlock

scenarios:
  - id: slow-commit
    title: {en: In the rush, zh: 抢购高峰}
    story:
      en: The TTL is 3 s, and a whole sale takes 1.2 s. B arrives half a second after A.
      zh: 过期时间 3 秒，一笔业务从头到尾 1.2 秒。B 比 A 晚半秒到。
    clients: [{}, {arrive: 0.5s}]
  - id: calm
    title: {en: After the rush, zh: 高峰过后}
    story:
      en: The TTL is 3 s, and a whole sale takes 1.2 s. B arrives at 1.5 s.
      zh: 过期时间 3 秒，一笔业务从头到尾 1.2 秒。B 在第 1.5 秒到达。
    clients: [{}, {arrive: 1.5s}]

notes:
  - when: {event: worked, next: release.lua}
    head: {en: "{thread} has charged the card.", zh: "{thread} 扣款完成。"}
  - when: {event: worked, version: lua+late-unlock, status: working}
    head: {en: "{thread} has charged the card.", zh: "{thread} 扣款完成。"}
    text: {en: "Its commit takes {wakes-in}, and `Unlock` has to wait for it.", zh: "提交还要 {wakes-in}，`Unlock` 得排在它后面。"}
  - when: {event: worked, next: SET}
    head: {en: "{thread} is ready to write.", zh: "{thread} 准备写库存。"}
  - when: {event: wrote, version: lua+late-unlock, holder-is: self, rivals: none}
    head: {en: "{thread} commits inside the lock: {stock}.", zh: "{thread} 在锁内提交，库存变成 {stock}。"}
    text:
      en: Buggy unlocks before this write, so the next holder can read the old number.
      zh: 有 Bug 的版本在这次写入之前就解锁了，下一个持锁者便可能读到旧值。
  - when: {event: broke, cause: overwrote, exclusion: holds}
    head: {en: "An update is lost, with never two holders.", zh: 从没有两个线程同时持锁，扣减却丢了。}
    text:
      en: "{thread} read {last-read}, but the stock had moved to {was-stock}. It writes {stock}, with {sold} sold out of {start-stock}."
      zh: "{thread} 当初读到 {last-read}，库存却已经变成 {was-stock}。它写入 {stock}，而 {start-stock} 件已经卖出 {sold} 件。"

questions:
  - id: newcomer
    before: {event: refused|took, rivals: one, rejected: "no"}
    ask: {en: "{others} is in the middle of a sale. Does {thread} get in?", zh: "{others} 的业务正做到一半。{thread} 进得来吗？"}
    lines: [take]
    retired-in: [lua+late-unlock]
    choices:
      - id: enters
        right-if: {event: took}
        text: {en: "Yes: that must be the bug", zh: 进得来，问题肯定出在这儿}
        wrong: {en: "{owner}'s key is there, and keeps {thread} out, just as it should.", zh: "{owner} 的 key 还在，规规矩矩地挡住了 {thread}。"}
      - id: waits
        right-if: {event: refused}
        text: {en: "No, it has to wait", zh: 进不来，得等}
        wrong: {en: "There was no key to keep {thread} out.", zh: "没有 key 挡着 {thread}。"}
  - id: next-read
    before: {event: worked, holder-is: self, waiting: one|many, stock-drop: "0"}
    settled-by: {event: read, same-thread: "no", rejected: "no"}
    ask:
      en: "{thread} is selling one of {stock}. What stock will the next holder read?"
      zh: "库存 {stock} 件，{thread} 正在卖其中一件。下一个持锁者会读到多少？"
    lines: [clean-up, commit, write, "reserve(ctx, s)", func reserve(, = reserve(), int reserve()]
    choices:
      - id: fresh
        right-if: {stock-drop: "1"}
        text: {en: One less, zh: 少一件}
        wrong: {en: "{thread} took the lock fairly, and still read {reply}.", zh: "{thread} 是正常拿到锁的，读到的却还是 {reply}。"}
        misconception: {en: The next holder always sees the last one's work., zh: 下一个持锁者一定看得到上一个的结果。}
      - id: stale
        right-if: {stock-drop: "0"}
        text: {en: "Still {stock}", zh: "还是 {stock}"}
        wrong: {en: "The write had landed by then, so {thread} read {reply}.", zh: "那时写入已经生效，所以 {thread} 读到 {reply}。"}
  - id: adds-up
    before: {event: wrote|overwrote, thread: B, exclusion: holds}
    ask:
      en: "There have never been two holders. Will the stock add up after {thread}'s write?"
      zh: "到现在都没有出现过两个持锁者。{thread} 写完之后，库存对得上吗？"
    lines: [read, commit, write]
    choices:
      - id: right
        right-if: {event: wrote, stock-adds: holds}
        text: {en: "Yes", zh: 对得上}
        wrong: {en: "{sold} sold out of {start-stock}, and the stock says {stock}.", zh: "{start-stock} 件卖出 {sold} 件，库存却是 {stock}。"}
        misconception: {en: A correct lock makes correct code., zh: 锁是对的，业务就是对的。}
      - id: lost
        right-if: {event: overwrote, stock-adds: broken}
        text: {en: "No", zh: 对不上}
        wrong: {en: "The stock was still {was-stock}, as {thread} had read it.", zh: "库存仍是 {thread} 读到的 {was-stock}。"}
