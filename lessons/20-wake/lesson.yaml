part: designs
title: {en: Call me when it is free, zh: 锁空了叫我一声}
topic: {en: Waking by Pub/Sub, zh: 发布订阅唤醒}
asks:
  en: Can a waiter sleep until the lock is free, and not miss it?
  zh: 等锁的线程能不能一觉睡到锁释放，又不睡过头？
intro:
  en: |
    A waiter that polls asks the same question again and again. Here the release script also publishes a message, and a waiter subscribes to that channel.

    **Buggy** is refused, subscribes, and sleeps until the message comes. **Fixed** trusts the message less. Watch what is published, and who is listening just then.
  zh: |
    轮询的线程，同一句话要问上一遍又一遍。这一课的释放脚本会顺便发布一条消息，等锁的线程订阅这个频道就行了。

    **有 Bug** 的版本加锁失败就订阅，一直睡到消息来。**已修复**的版本没那么相信消息。请留意消息发布的那一刻，有谁在听。
closing:
  en: |
    Redis hands a message to those who are subscribed at that moment, and then forgets it. So a message can come too early, get lost, or never be sent, as when the holder dies. Each has a scenario here.

    **Fixed:** subscribe, and *then* try again, so that no release falls in the gap. Sleep no longer than the key's TTL. The message is only a hint to try sooner, and the key decides.

    **Still broken:** one message wakes every waiter, and only one can win. With a crowd, that costs more commands than polling: see [the load lab](/load?version=wake&stock=500&work=2).
  zh: |
    Redis 只把消息交给当时正在订阅的人，发完就忘。所以消息可能来得太早，可能半路丢掉，持锁者宕机时更是压根不会发。这三种情况各有一个场景。

    **修好了什么**：先订阅，*然后*再试一次，释放就不会落在空档里。睡觉最多睡到 key 过期。消息只是提醒你早点再试，说了算的还是 key。

    **还差什么**：一条消息会叫醒所有等待者，抢得到的却只有一个，这叫惊群。人一多，命令反而比轮询还多，去[压测实验室](/load?version=wake&stock=500&work=2)看看。
change:
  text:
    en: It tries again after it subscribes, and sleeps no longer than the key's TTL.
    zh: 订阅之后先再试一次；睡觉最多睡到 key 过期。
  lines: [listen]
challenge: overslept
java:
  en: |
    Fixed is the loop of `lock()` in Redisson 4.7.0. A refusal returns the key's `PTTL`, the thread subscribes to the lock's `redisson_lock__channel`, tries again, and sleeps until a message or that TTL. Ours is simpler: each waiter has a connection of its own, where Redisson's threads share one subscription. Our `subscribe` stands in for a `RedisMessageListenerContainer` and a `Semaphore`.

    **The trap:** a lost message costs up to the rest of the lease, 30 s by default. A `tryLock` that waits less than that can run out of time on a lock that is free.
  zh: |
    已修复的版本，就是 Redisson 4.7.0 里 `lock()` 的那个循环：加锁失败时返回 key 的 `PTTL`，线程订阅这把锁的 `redisson_lock__channel` 频道，再试一次，然后睡到消息来或者 TTL 走完。我们的更简单：每个等待者独占一条连接，而 Redisson 的各个线程共用一个订阅。这里的 `subscribe` 相当于 `RedisMessageListenerContainer` 加一个 `Semaphore`。

    **坑**：丢一条消息，最多要白等锁剩下的全部时间，默认是 30 秒。`tryLock` 的等待时间要是比这短，锁明明空着也可能等到超时。
sources:
  - {title: "Redis: Pub/Sub", url: "https://redis.io/topics/pubsub"}
  - title: "Redisson: RedissonLock.java"
    url: https://github.com/redisson/redisson/blob/66863978b4a92093b97c1f8c96f182a77e81d50e/redisson/src/main/java/org/redisson/RedissonLock.java
measures: [sent, waited]
buggy: listen
fixed: wake

scenarios:
  - id: too-early
    title: {en: The message comes first, zh: 消息比订阅先到}
    story:
      en: A's sale takes 1 s. B is refused at 0.9 s, and is then held up for 0.2 s before its next command.
      zh: A 的业务耗时 1 秒。B 在第 0.9 秒加锁失败，发下一条命令之前停顿了 0.2 秒。
    clients: [{}, {arrive: 0.9s}]
    faults: [{do: pause, target: B, for: 0.2s, at: arrived, commands: 1}]
  - id: lost-message
    title: {en: The message is lost, zh: 消息丢了}
    story:
      en: B subscribes in good time. The message that A's release publishes never reaches it. The TTL is 3 s.
      zh: B 早早就订阅了。A 释放时发布的消息却没有送到。过期时间是 3 秒。
    clients: [{}, {arrive: 0.5s}]
    faults: [{do: lost-message, target: B, thread: A, at: deleting, commands: 1}]
  - id: dead-holder
    title: {en: The holder dies, zh: 持锁者宕机}
    story:
      en: B subscribes at 0.5 s. A is killed at 0.8 s, in the middle of its sale. The TTL is 3 s.
      zh: B 在第 0.5 秒订阅。第 0.8 秒，A 的业务做到一半就被杀掉了。过期时间是 3 秒。
    clients: [{}, {arrive: 0.5s}]
    faults: [{do: crash, target: A, at: read, delay: 0.8s}]
  - id: polling
    title: {en: Beside polling, zh: 和轮询比一比}
    story:
      en: Buggy is lesson 5's lock here, which tries every 50 ms. B waits for a sale of 2.5 s. Compare the commands sent.
      zh: 这里有 Bug 的一方是第 5 课的锁，每 50 毫秒试一次。B 要等一笔 2.5 秒的业务。比一比两边发出的命令数。
    buggy: lua
    clients: [{work: 2.5s}, {arrive: 0.12s}]
  - id: calm
    title: {en: The message arrives, zh: 消息如期而至}
    story:
      en: B subscribes at 0.5 s, and A releases at 1 s.
      zh: B 在第 0.5 秒订阅，A 在第 1 秒释放。
    clients: [{}, {arrive: 0.5s}]
  - id: herd
    new-case: true
    title: {en: "One message, three sleepers", zh: 一条消息，三个人在睡}
    story:
      en: B, C and D all subscribe during A's sale.
      zh: A 处理业务期间，B、C、D 都订阅了。
    clients: [{}, {arrive: 0.2s, work: 0.5s}, {arrive: 0.4s, work: 0.5s}, {arrive: 0.6s, work: 0.5s}]

notes:
  - when: {event: broke, verdict: progress, cause: prepared, stage: listen, has-ttl: no-key}
    head: {en: "{thread} will sleep for ever, beside a free lock.", zh: "锁空着，{thread} 却要永远睡下去。"}
    text: {en: "It subscribed after the release, and Redis keeps no old messages.", zh: 它订阅时锁已经释放了，而 Redis 不保存旧消息。}
  - when: {event: broke, verdict: progress, cause: message-lost, stage: listen}
    head: {en: "The message is lost, and {thread} will sleep for ever.", zh: "消息丢了，{thread} 将永远睡下去。"}
    text: {en: "Redis sends it once, and does not ask whether it arrived.", zh: Redis 只发一次，也不管对方收没收到。}
  - when: {event: broke, verdict: progress, cause: crashed, stage: listen, holder-state: crashed, has-ttl: "yes"}
    head: {en: "{thread} will sleep for ever.", zh: "{thread} 将永远睡下去。"}
    text: {en: "The dead {holder}'s key will expire, but only a release publishes.", zh: "已宕机的 {holder} 留下的 key 会过期，可只有释放才会发消息。"}
  - when: {event: refused, next: SUBSCRIBE, owner-is: other}
    head: {en: "{thread} is refused, and will subscribe.", zh: "{thread} 加锁失败，准备订阅。"}
    text: {en: "That is a second command. Until Redis has run it, {thread} hears nothing.", zh: "订阅是另一条命令。Redis 执行它之前，{thread} 什么也听不到。"}
  - when: {event: prepared, command: SUBSCRIBE, stage: wake}
    head: {en: "{thread} subscribes, and will try again at once.", zh: "{thread} 订阅好了，马上再试一次。"}
    text: {en: "From now on it hears any release. The try covers one that is past.", zh: 从现在起的释放，它都听得到；此前的释放，就靠这一试来发现。}
  - when: {event: prepared, command: SUBSCRIBE, stage: listen}
    head: {en: "{thread} subscribes, and goes to sleep.", zh: "{thread} 订阅之后就睡了。"}
    text: {en: It has set no alarm. Only a message can wake it., zh: 它没有定闹钟，只有消息叫得醒它。}
  - when: {event: refused, stage: wake, blocked: "yes", owner-is: other, had-ttl: "yes"}
    head: {en: "{thread} is refused, and told the TTL: {reply} ms.", zh: "{thread} 加锁失败，得知 key 还剩 {reply} 毫秒。"}
    text: {en: "It sleeps until a message comes, or for that long.", zh: 它一直睡到消息来，最多睡这么久。}
  - when: {event: message-lost, stage: wake}
    head: {en: "The message for {thread} is lost.", zh: "发给 {thread} 的消息丢了。"}
    text: {en: "Its alarm is still set, for {wakes-in} from now.", zh: "好在它定了闹钟，{wakes-in}后会响。"}
  - when: {event: delivered, phase: locking}
    head: {en: "The message wakes {thread}.", zh: "消息叫醒了 {thread}。"}
    text: {en: It holds nothing yet. It still has to take the key., zh: 这还不算拿到锁，它仍然得去抢 key。}
  - when: {event: took, stage: lua|wake, sold: "1", believes: "yes", rivals: none}
    head: {en: "{thread} takes the key.", zh: "{thread} 抢到了 key。"}
    text: {en: "Commands so far: {sent}. Time spent waiting: {waited}.", zh: "目前共发出 {sent} 条命令，累计等待 {waited}。"}

questions:
  - id: refused
    before: {event: refused, thread: B, stage: listen, owner-is: other}
    ask:
      en: "{holder} has the key. What will {thread} send after it is refused?"
      zh: "key 在 {holder} 手里。{thread} 加锁失败之后，会发什么命令？"
    lines: [first-try]
    choices:
      - id: again
        right-if: {status: waiting}
        text: {en: "The same again, after a sleep", zh: 休眠一会儿，再发同一条}
        wrong: {en: This lock never polls. It asks to be told., zh: 这把锁不轮询，它要等别人来通知。}
      - id: subscribe
        right-if: {next: SUBSCRIBE}
        text: {en: "`SUBSCRIBE`", zh: "`SUBSCRIBE`"}
        wrong: {en: It does not subscribe here., zh: 它这时不会订阅。}
  - id: who-hears
    before: {event: released, waiting: one, status: done, stage: listen}
    ask:
      en: "{waiters} wants the lock. {thread}'s release publishes a message now. What does Redis do with it?"
      zh: "{waiters} 想要锁。{thread} 现在释放，会发布一条消息。Redis 会怎么处理它？"
    lines: [release.lua]
    choices:
      - id: heard
        right-if: {listeners: one|many}
        text: {en: It sends it to the waiter, zh: 发给等锁的线程}
        wrong: {en: "{waiters} has not subscribed yet, so Redis does not know of it.", zh: "{waiters} 还没订阅，Redis 不知道有这么个人。"}
      - id: kept
        right-if: never
        text: {en: It keeps it until someone subscribes, zh: 先存着，等有人订阅再发}
        wrong: {en: A channel is no queue. Redis stores nothing that is published., zh: 频道不是队列。发布的消息，Redis 一条也不存。}
        misconception: {en: Pub/Sub is a message queue., zh: 发布订阅就是消息队列。}
      - id: gone
        right-if: {listeners: none}
        text: {en: It drops it, zh: 直接丢掉}
        wrong: {en: "{waiters} has subscribed, so Redis sends it on.", zh: "{waiters} 已经订阅了，Redis 会发给它。"}
  - id: late
    before: {event: prepared, command: SUBSCRIBE, has-ttl: no-key}
    settled-by: {event: broke|took}
    ask:
      en: "The lock is free, and {thread} subscribes only now. When does it get the lock?"
      zh: "锁已经空了，{thread} 这时才订阅。它什么时候拿到锁？"
    lines: [listen]
    choices:
      - id: at-once
        right-if: {event: took}
        text: {en: At once, zh: 马上}
        wrong: {en: "It would have to ask. It only listens, and nobody is left to publish.", zh: 那得它自己去问。可它只是在听，而再也没有人会发消息了。}
        misconception: {en: A subscriber is told how things stand., zh: 一订阅就能知道当前的状态。}
      - id: never
        right-if: {event: broke}
        text: {en: Never, zh: 永远拿不到}
        wrong: {en: "It tries once more before it sleeps, and finds the lock free.", zh: 它睡觉之前会再试一次，正好发现锁空着。}
  - id: no-message
    before: {event: crashed, holder-is: self, waiting: one}
    settled-by: {event: broke|took}
    ask:
      en: "{thread} is about to be killed, and its key has {left} to live. What wakes {waiters}?"
      zh: "{thread} 马上要被杀掉，它的 key 还剩 {left}。什么能叫醒 {waiters}？"
    lines: [listen]
    choices:
      - id: expiry
        right-if: never
        text: {en: A message when the key expires, zh: key 过期时的消息}
        wrong: {en: Only the release script publishes on this channel. An expiry runs no script., zh: 只有释放脚本会往这个频道发消息，过期可不会执行脚本。}
        misconception: {en: An expiry is a release., zh: 过期和释放是一回事。}
      - id: alarm
        right-if: {event: took}
        text: {en: Its own alarm, zh: 它自己的闹钟}
        wrong: {en: It sleeps with no deadline., zh: 它睡觉没有设时限。}
      - id: nothing
        right-if: {event: broke}
        text: {en: Nothing, zh: 什么也叫不醒}
        wrong: {en: "The refusal told it the TTL, and it slept no longer than that.", zh: 加锁失败时它得知了 TTL，最多只睡那么久。}

  - id: herd
    new-case: true
    before: {event: released, waiting: many, status: done}
    settled-by: {event: delivered, thread: D}
    ask:
      en: "{waiters} are asleep, and only one can have the lock. Whom does {thread}'s release wake?"
      zh: "{waiters} 都在睡，锁却只能给一个人。{thread} 释放时会叫醒谁？"
    lines: [release.lua]
    choices:
      - id: first
        right-if: {sold: "2|3"}
        text: {en: The one who came first, zh: 最先来的那个}
        wrong: {en: "Every subscriber gets every message. All wake and try, and all but one go back to sleep.", zh: 每个订阅者都会收到每条消息。大家全醒过来抢，一个抢到，其余的回去接着睡。}
        misconception: {en: Waiters form a queue., zh: 等锁的线程是排着队的。}
      - id: all
        right-if: {sold: "1"}
        text: {en: All of them, zh: 全部叫醒}
        wrong: {en: "{thread} slept through it.", zh: "{thread} 没有被叫醒。"}
