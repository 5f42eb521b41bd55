part: trip
title: {en: It works on my machine, zh: 我本地测没问题啊}
topic: {en: Local locks, zh: 本地锁}
asks:
  en: The language has a lock already. Why put one in Redis?
  zh: 语言自带锁，为什么还要把锁放进 Redis？
intro:
  en: |
    Before anyone reaches for Redis, they try this. **Buggy** locks a `sync.Mutex`. **Fixed** is the Redis lock of lesson 5.

    A and A2 are two threads of one service. B and B2 run the very same program on a second server. Watch who waits for whom.
  zh: |
    想到用 Redis 之前，人人都会先试这一招。**有 Bug** 的版本锁的是 `sync.Mutex`，**已修复**的版本是第 5 课的 Redis 锁。

    A 和 A2 是同一个服务的两个线程。B 和 B2 跑的是同一份程序，只是在另一台服务器上。请留意谁在等谁。
  en.java: |
    Before anyone reaches for Redis, they try this. **Buggy** locks a `static` `ReentrantLock`, which does what `synchronized` does. **Fixed** is the Redis lock of lesson 5.

    A and A2 are two threads of one JVM. B and B2 run the very same jar on a second server. Watch who waits for whom.
  zh.java: |
    想到用 Redis 之前，人人都会先试这一招。**有 Bug** 的版本锁的是一个 `static` 的 `ReentrantLock`，效果和 `synchronized` 一样。**已修复**的版本是第 5 课的 Redis 锁。

    A 和 A2 是同一个 JVM 里的两个线程。B 和 B2 跑的是同一个 jar 包，只是在另一台服务器上。请留意谁在等谁。
closing:
  en: |
    A mutex is a few bytes in one process's memory. Start a second process, and there are two mutexes and still one stock. No test on one machine can show that, however many threads it runs.

    **Fixed:** the lock lives where the data does, in a place that every service can see.

    **The price:** each try is a round trip, and a key outlives a holder that dies. A mutex has neither trouble, so keep it for data that only one process has.
  zh: |
    互斥锁只是某个进程内存里的几个字节。再启动一个进程，锁就有了两把，库存却还是那一份。单机测试开再多线程，也测不出这个问题。

    **修好了什么**：数据是大家共用的，锁就得放在所有服务都看得见的地方。

    **代价**：每试一次都要走一趟网络，持锁者死了 key 还会留着。本地锁没有这两样麻烦，所以只属于一个进程的数据，还是该用它。
change:
  text:
    en: The lock moves out of the process, into a key that every service sees.
    zh: 锁从进程里搬了出来，变成所有服务都看得见的一个 key。
  lines: [mutex, take]
challenge: first-race
java:
  en: |
    `synchronized` and `ReentrantLock` guard one JVM, and `static` does not widen that. Redisson's `redisson.getLock("lock")` is a `java.util.concurrent.locks.Lock` too, so the code around it stays as it is. In Redisson 4.7.0 it keeps out other threads and other JVMs alike. Ours is simpler: it is not re-entrant, and has no watchdog.

    **The trap:** even a service with one instance has two for a moment, during a rolling deployment. Test with two processes.
  zh: |
    `synchronized` 和 `ReentrantLock` 只管得住一个 JVM，加上 `static` 也一样。Redisson 的 `redisson.getLock("lock")` 同样实现了 `java.util.concurrent.locks.Lock`，换上去，周围的代码不用改。在 Redisson 4.7.0 里，别的线程和别的 JVM 它都拦得住。我们这把更简单：不可重入，也没有看门狗。

    **坑**：就算服务只部署一个实例，滚动发布的那一会儿也会有两个。测试时请起两个进程。
sources:
  - {title: "Redis: Distributed locks", url: "https://redis.io/docs/latest/develop/clients/patterns/distributed-locks/"}
  - title: "Redisson: Locks and synchronizers"
    url: https://github.com/redisson/redisson/blob/66863978b4a92093b97c1f8c96f182a77e81d50e/docs/data-and-services/locks-and-synchronizers.md
measures: [sent]
buggy: local
fixed: lua

scenarios:
  - id: second-server
    title: {en: A second server, zh: 加了一台服务器}
    story:
      en: A's two threads each get a request at once. At 1.5 s, so do B's. A sale takes 1 s.
      zh: A 的两个线程同时各收到一个请求。第 1.5 秒，B 的两个线程也收到了。每笔业务耗时 1 秒。
    threads: 2
    retry: 200ms
    clients: [{}, {arrive: 1.5s}]
  - id: calm
    title: {en: The test on a laptop, zh: 在自己电脑上测}
    story:
      en: There is one service, and its four threads all get a request at once.
      zh: 只有一个服务，它的四个线程同时收到请求。
    threads: 4
    retry: 200ms
    clients: [{}]
  - id: next-door
    new-case: true
    title: {en: The thread next door, zh: 隔壁的线程}
    story:
      en: There is one service again, with two threads. They share one client of Redis.
      zh: 又只剩一个服务，两个线程。它们共用一个 Redis 客户端。
    threads: 2
    retry: 200ms
    clients: [{}]

notes:
  - when: {event: broke, verdict: exclusion, stage: local}
    head: {en: "{thread} walks straight in.", zh: "{thread} 直接走了进去。"}
    text:
      en: "It locked its own process's mutex. The one that {others} locked is in another process."
      zh: "它锁的是自己进程里的那把锁。{others} 锁的那一把，在另一个进程里。"
  - when: {event: read, stage: local, holders: one, waiting: one|many, status: working}
    head: {en: "{thread} has the mutex, and reads {reply}.", zh: "{thread} 拿着互斥锁，读到库存 {reply}。"}
    text: {en: "Blocked on a mutex: {waiters}. Redis has no key for any of this.", zh: "阻塞在互斥锁上的有：{waiters}。Redis 里没有任何与此有关的 key。"}
  - when: {event: unblocked, stage: local, holders: one}
    head: {en: "{thread} gets the mutex.", zh: "{thread} 拿到了互斥锁。"}
    text: {en: Its own process woke it. That took no command and no retry., zh: 是它自己的进程唤醒了它，不用发命令，也不用重试。}
  - when: {event: refused, owner-is: other, status: waiting}
    head: {en: "{thread} is refused.", zh: "{thread} 加锁失败。"}
    text: {en: "The key is {owner}'s. Redis does not care which process a command comes from.", zh: "key 是 {owner} 的。命令来自哪个进程，Redis 并不关心。"}

questions:
  - id: same-process
    before: {event: wrote, thread: A, waiting: one, status: done, stage: local}
    settled-by: {event: read, thread: A2}
    ask:
      en: "{thread} read {last-read}, and is about to write. {waiters} got its request at the same moment. What will it read?"
      zh: "{thread} 读到的是 {last-read}，正要写回。{waiters} 和它同时收到请求，会读到多少？"
    lines: [mutex, lock-call, read]
    choices:
      - id: same
        right-if: {stock-drop: "0"}
        text: {en: The same number, zh: 和它一样}
        wrong: {en: "Threads of one process share the mutex, so {thread} waited, and read {reply}.", zh: "同一个进程的线程共用这把锁，{thread} 等到最后才读，读到的是 {reply}。"}
        misconception: {en: A local lock cannot guard data in Redis., zh: 本地锁保护不了 Redis 里的数据。}
      - id: lower
        right-if: {stock-drop: "1|2|3|4"}
        text: {en: A lower one, zh: 比它少}
        wrong: {en: "The stock had not fallen when {thread} read it.", zh: "{thread} 读的时候，库存还没有减。"}
  - id: other-process
    before: {event: arrived, thread: B, rivals: one}
    settled-by: {event: read|refused, thread: B}
    ask:
      en: "{others} has the lock. A request now reaches {thread}, on the second server. Does it wait?"
      zh: "锁在 {others} 手里。现在另一台服务器上的 {thread} 收到了请求，它会等吗？"
    lines: [mutex, take]
    choices:
      - id: waits
        right-if: {event: refused}
        text: {en: Yes. It runs the same code, zh: 会，它跑的是同一份代码}
        wrong: {en: The same code is not the same memory. Each process has its own mutex., zh: 代码是同一份，内存可不是。每个进程都有自己的一把锁。}
        misconception: {en: A global variable is one for the whole system., zh: 全局变量在整个系统里只有一份。}
      - id: enters
        right-if: {event: read}
        text: {en: No. It goes straight in, zh: 不会，直接进去}
        wrong: {en: "The key is in Redis, where every process sees it, and it is {owner}'s.", zh: "key 在 Redis 里，哪个进程都看得见，它现在是 {owner} 的。"}
  - id: adds-up
    before: {event: wrote|overwrote, thread: B, stage: local}
    ask:
      en: "{thread} read {last-read} under its lock, and now writes one less. Is that the right number?"
      zh: "{thread} 加锁之后读到 {last-read}，现在要减一写回。这个数对吗？"
    lines: [read, work, write]
    choices:
      - id: right
        right-if: {event: wrote}
        text: {en: "Yes", zh: 对}
        wrong: {en: "A sale under the other mutex had moved the stock to {was-stock}.", zh: "另一把锁下面的那笔业务，已经把库存改成了 {was-stock}。"}
      - id: stale
        right-if: {event: overwrote}
        text: {en: "No: an update is lost", zh: 不对，会丢一次扣减}
        wrong: {en: "The stock was still {was-stock}, as {thread} had read it.", zh: "库存仍是 {was-stock}，和 {thread} 读到的一样。"}

  - id: next-door
    new-case: true
    before: {event: took|refused, thread: A2}
    ask:
      en: "{holder} has the key. {thread} is in the same process. Does it need a mutex as well, to be kept out?"
      zh: "key 在 {holder} 手里，{thread} 和它在同一个进程里。要拦住它，还得再加一把本地锁吗？"
    lines: [take]
    choices:
      - id: needed
        right-if: {event: took}
        text: {en: Yes. Redis only tells services apart, zh: 要，Redis 只分得清服务}
        wrong: {en: "`NX` asks only whether the key is there. A mutex in front would save commands, and add no safety.", zh: "`NX` 只看 key 在不在。前面再加一把本地锁，能少发些命令，但不会更安全。"}
        misconception: {en: A Redis lock is held by a whole process., zh: Redis 锁是整个进程一起持有的。}
      - id: enough
        right-if: {event: refused}
        text: {en: No. The key refuses it too, zh: 不用，key 照样拦得住它}
        wrong: {en: The key had gone., zh: key 已经不在了。}
