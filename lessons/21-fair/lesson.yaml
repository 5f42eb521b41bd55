part: designs
title: {en: "First come, first served", zh: 总得讲个先来后到}
topic: {en: A fair lock, zh: 公平锁}
asks:
  en: What does it cost to let waiters in by the order in which they came?
  zh: 让等锁的线程按先来后到进门，要付出什么代价？
intro:
  en: |
    No lock so far has promised any order. First see [a waiter who is passed over again and again](/lessons/fair?scenario=passed-over).

    The cure is a queue. In **Buggy** a waiter adds its id to a list, and only the head of the list may take the key. **Fixed** has one more key. A fifth verdict checks the order.
  zh: |
    到目前为止，没有哪把锁保证过顺序。先去看看[一个屡屡被插队的线程](/lessons/fair?scenario=passed-over)。

    办法就是排队。**有 Bug** 的版本里，等锁的线程把自己的 ID 加进一个 list，只有队头才能拿 key。**已修复**的版本多用了一个 key。这一课多了第五个检查项，专查顺序。
closing:
  en: |
    A place in the queue is a claim on the lock, so it needs a TTL just as the lock does. Without one, a waiter that dies, or gives up, blocks all who are behind it. This is lesson 2 again.

    **Fixed:** once the lock is free, the head of the queue is called, and its turn expires if it does not come.

    **The price:** the lock stands idle until the right waiter asks, and for a whole turn after each dead one. And Redis cannot tell slow from dead, so a live waiter can lose its place.
  zh: |
    队列里的位置也是对锁的一种占用，所以和锁一样得有过期时间。否则排队的线程一宕机，或者中途放弃，后面的人就全被堵死。这正是第 2 课的老问题。

    **修好了什么**：锁一空出来就给队头叫号，过时不来，号就作废。

    **代价**：该来的人没来问之前，锁只能空着；每死一个，还要白等一轮。而且 Redis 分不清是慢还是死，活着的线程也可能过号。
change:
  text:
    en: The head of the queue is called to its turn, and a turn has a TTL.
    zh: 给队头叫号，而这个号是有过期时间的。
  lines: [whose-turn]
challenge: queue-jumper
java:
  en: |
    In Redisson 4.7.0, `getFairLock("lock")` keeps its waiters in a list, and their deadlines in a sorted set, by the clients' clocks. A release wakes only the head. Ours is simpler: its waiters poll, and only the head has a deadline, which is a TTL.

    **The trap:** each waiter in `lock()` is allowed `fairLockWaitTimeout`, five minutes by default. Kill a service that has three threads in the queue, and a free lock can stand idle for a quarter of an hour. Use a fair lock only where order matters.
  zh: |
    在 Redisson 4.7.0 里，`getFairLock("lock")` 用一个 list 存等待者，用一个 zset 存他们的截止时间，时间以客户端的时钟为准。释放时只唤醒队头。我们的更简单：等待者靠轮询，只有队头有截止时间，用的就是 TTL。

    **坑**：每个在 `lock()` 里排队的线程都有 `fairLockWaitTimeout` 的宽限，默认五分钟。杀掉一个有三个线程在排队的服务，锁可能白白空上一刻钟。只有顺序真的重要时，才用公平锁。
sources:
  - title: "Redisson: RedissonFairLock.java"
    url: https://github.com/redisson/redisson/blob/66863978b4a92093b97c1f8c96f182a77e81d50e/redisson/src/main/java/org/redisson/RedissonFairLock.java
  - {title: "Redisson: a report of a dead waiter that blocks the queue", url: "https://github.com/redisson/redisson/issues/2099"}
  - {title: "Redisson: a report of live waiters that lose their places", url: "https://github.com/redisson/redisson/issues/3004"}
measures: [waited]
buggy: queue
fixed: fair

scenarios:
  - id: dead-waiter
    title: {en: A death in the queue, zh: 队列里有人宕机}
    story:
      en: A makes two sales of 1 s. B and C come during the first, and ask every 0.5 s. B is killed at 0.8 s, while it waits.
      zh: A 要处理两笔业务，每笔 1 秒。B 和 C 在第一笔期间到达，每 0.5 秒问一次。第 0.8 秒，还在等锁的 B 被杀掉了。
    retry: 500ms
    clients: [{sales: 2}, {arrive: 0.2s}, {arrive: 0.4s}]
    faults: [{do: crash, target: B, at: arrived, delay: 0.6s}]
  - id: passed-over
    title: {en: Passed over again and again, zh: 一次又一次被插队}
    story:
      en: Buggy has no queue here. It is lesson 5's lock. A makes four sales back to back. B comes at 0.2 s, and asks every 0.5 s.
      zh: 这里有 Bug 的一方没有队列，就是第 5 课的锁。A 连续处理四笔业务。B 在第 0.2 秒到达，每 0.5 秒问一次。
    buggy: polling
    retry: 500ms
    clients: [{sales: 4}, {arrive: 0.2s}]
  - id: calm
    title: {en: Everyone waits in turn, zh: 大家依次排队}
    story:
      en: B and then C come during A's sale. Each asks every 0.5 s, and C happens to ask first after the release.
      zh: A 处理业务期间，B 和 C 先后到达。它们每 0.5 秒问一次，释放之后碰巧是 C 先来问。
    retry: 500ms
    clients: [{}, {arrive: 0.3s}, {arrive: 0.6s}]
  - id: slow-waiter
    new-case: true
    title: {en: "Slow, and not dead", zh: 只是慢，没有死}
    story:
      en: B is ahead of C in the queue. At 0.8 s it freezes for 4.5 s, and then carries on. A turn lasts 3.5 s.
      zh: B 排在 C 前面。第 0.8 秒它被冻结 4.5 秒，之后照常运行。一个号的有效期是 3.5 秒。
    retry: 500ms
    clients: [{}, {arrive: 0.2s}, {arrive: 0.4s}]
    faults: [{do: freeze, target: B, for: 4.5s, at: arrived, delay: 0.6s}]

notes:
  - when: {event: broke, verdict: order, version: polling}
    head: {en: "{thread} gets in ahead of {waiters}.", zh: "{thread} 抢在了 {waiters} 前面。"}
    text: {en: "Redis keeps no record of a refusal. The lock goes to whoever asks while it is free.", zh: Redis 不记得拒绝过谁。锁空着的时候谁来问，就归谁。}
  - when: {event: took, version: polling, order: broken, waiting: one|many}
    head: {en: "{thread} gets in, and {waiters} waits on.", zh: "{thread} 进去了，{waiters} 还得等。"}
    text: {en: "Time spent waiting so far: {waited}.", zh: "累计已经等了 {waited}。"}
  - when: {event: broke, verdict: order, stage: fair, last-loss: released|expired}
    head: {en: "{thread} gets in out of turn.", zh: "{thread} 排到了别人前面。"}
    text: {en: "A live waiter has lost its place, and must join the queue again at the back.", zh: 有个还活着的线程过号了，只能到队尾重新排。}
  - when: {event: broke, verdict: progress, stage: queue, next-up-state: crashed}
    head: {en: "{thread} will wait for ever.", zh: "{thread} 将永远等下去。"}
    text: {en: "The dead {next-up} is at the head of the queue, and only {next-up} itself would take its id off.", zh: "已宕机的 {next-up} 占着队头，而它的 ID 只有 {next-up} 自己才会取走。"}
  - when: {event: refused, changed-keys: "yes", owner-is: other, stage: queue|fair}
    head: {en: "{thread} is refused, and joins the queue.", zh: "{thread} 加锁失败，排进了队列。"}
    text: {en: "In the queue: {queue}.", zh: "队列里有：{queue}。"}
  - when: {event: refused, changed-keys: "yes", owner-is: nobody, stage: queue}
    head: {en: "The lock is free, and {thread} has to queue.", zh: "锁空着，{thread} 也得排队。"}
    text: {en: "Only the head may take it, and that is {next-up}.", zh: "只有队头才能拿，而队头是 {next-up}。"}
  - when: {event: refused, changed-keys: "yes", owner-is: nobody, stage: fair, next-up-is: other}
    head: {en: "The lock is free, and it is {next-up}'s turn.", zh: "锁空着，现在叫到的是 {next-up}。"}
    text: {en: "That turn has {turn-left} to live. In the queue: {queue}.", zh: "这个号还有 {turn-left}有效。队列里有：{queue}。"}
  - when: {event: expired, key: "lock:turn"}
    head: {en: "The turn expires, unused.", zh: 没人应号，这个号作废了。}
    text: {en: "The next try will call the head of the queue: {next-up}.", zh: "下次有人来问，就会叫现在的队头：{next-up}。"}
  - when: {event: retried, stage: queue, has-ttl: no-key, next-up-state: crashed}
    head: {en: "The lock is free, and nobody may take it.", zh: 锁空着，可谁也不能拿。}
    text: {en: "In the queue: {queue}. The list has no TTL.", zh: "队列里有：{queue}。这个 list 没有过期时间。"}

questions:
  - id: remembered
    before: {event: refused, thread: B, stage: queue, owner-is: other}
    ask:
      en: "{holder} has the key, so {thread} will be refused. Does that leave any trace in Redis?"
      zh: "key 在 {holder} 手里，{thread} 会加锁失败。这次失败会在 Redis 里留下痕迹吗？"
    lines: [join-queue]
    choices:
      - id: none
        right-if: {changed-keys: "no"}
        text: {en: No. A refusal changes nothing, zh: 不会，失败了就什么都不变}
        wrong: {en: "That was so until now. This script first adds `{id}` to a list.", zh: "以前是这样。这个脚本会先把 `{id}` 加进一个 list。"}
      - id: queued
        right-if: {changed-keys: "yes"}
        text: {en: Yes. Its id stays there, zh: 会，它的 ID 会留下}
        wrong: {en: The script wrote nothing., zh: 脚本什么也没写。}
  - id: dead-head
    before: {event: crashed, next-up-is: self, waiting: one|many}
    settled-by: {event: broke|expired}
    ask:
      en: "{thread} holds nothing, and is about to be killed. What does that cost those behind it?"
      zh: "{thread} 手里没有锁，它马上要被杀掉。排在后面的人会受什么影响？"
    lines: [whose-turn]
    choices:
      - id: nothing
        right-if: never
        text: {en: Nothing. They move up, zh: 没影响，往前挪一位}
        wrong: {en: Redis does not know that it has died. Its id stays in the list., zh: Redis 不知道它死了，它的 ID 还在 list 里。}
        misconception: {en: Only a holder's death matters., zh: 只有持锁者宕机才要紧。}
      - id: delay
        right-if: {event: expired}
        text: {en: A wait until a TTL runs out, zh: 得等某个 key 过期}
        wrong: {en: Only the lock's key has a TTL. A place in the list has none., zh: 只有锁的 key 有过期时间，list 里的位置没有。}
      - id: for-ever
        right-if: {event: broke}
        text: {en: They wait for ever, zh: 永远等下去}
        wrong: {en: "It is called to its turn, and the turn expires.", zh: 它会被叫号，而号是会过期的。}
  - id: straight-back
    before: {event: took|refused, thread: A, sales: "1", owner-is: nobody, waiting: one|many, stage: queue|lua}
    ask:
      en: "{thread} has just released, and asks again for its next sale. The lock is free. Does it get it?"
      zh: "{thread} 刚释放，马上又为下一笔业务来要锁。锁正空着，它拿得到吗？"
    lines: [take-in-turn]
    choices:
      - id: enters
        right-if: {event: took}
        text: {en: "Yes", zh: 拿得到}
        wrong: {en: "Free is not enough. It goes to the back, and the queue is now {queue}.", zh: "光是空着还不够。它得去队尾，现在队列里有：{queue}。"}
      - id: queues
        right-if: {event: refused}
        text: {en: No. Others came first, zh: 拿不到，别人先来的}
        wrong: {en: "Nothing made it wait for them. They were asleep, and it was not.", zh: 没有什么规矩让它等别人。别人在休眠，它可没有。}
        misconception: {en: Whoever has waited longest is next., zh: 谁等得最久，下一个就是谁。}

  - id: slow-waiter
    new-case: true
    before: {event: expired, key: "lock:turn"}
    settled-by: {event: took}
    ask:
      en: "{next-up} came first, and is alive, but frozen. Its turn has {turn-left} left. Who gets the lock next?"
      zh: "{next-up} 来得最早，也还活着，只是被冻结了。它的号还剩 {turn-left}。下一个拿到锁的是谁？"
    lines: [whose-turn]
    choices:
      - id: first
        right-if: {order: holds}
        text: {en: "It does, once it thaws", zh: 还是它，解冻之后就拿到}
        wrong: {en: "Redis cannot tell slow from dead. The turn expired, and {thread} was called.", zh: "Redis 分不清是慢还是死。号作废了，接着叫到了 {thread}。"}
        misconception: {en: A fair lock always keeps the order., zh: 公平锁在任何情况下都保证顺序。}
      - id: second
        right-if: {order: broken}
        text: {en: The one behind it, zh: 排在它后面的那个}
        wrong: {en: It came back in time., zh: 它及时赶上了。}
