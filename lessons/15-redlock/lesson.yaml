part: beyond
title: {en: When Redis itself dies, zh: 如果宕机的是 Redis}
topic: {en: Failover and Redlock, zh: 主从切换与 Redlock}
asks:
  en: Can the lock outlive the server that it is kept on?
  zh: 存锁的那台服务器挂了，锁还保得住吗？
intro:
  en: |
    So far Redis has never failed. Today it does.

    **Buggy** is the watchdog lock on one Redis, which can have a replica to take over. **Fixed** is *Redlock*: five independent nodes, no replicas, and the same `SET … NX` sent to each. A service needs a yes from three.
  zh: |
    到目前为止，Redis 自己从没出过事。今天轮到它了。

    **有 Bug** 的版本是单个 Redis 上带看门狗的锁，可以配一个从节点来接替。**已修复**的版本是 Redlock（红锁）：五个互相独立的节点，没有从节点，向每个节点发同一条 `SET … NX`，至少要拿到三票。
closing:
  en: |
    Replication is asynchronous, so a failover can lose a lock. `WAIT` narrows that window, and does not close it.

    **Fixed:** Redlock asks five nodes and needs a majority. The time spent asking, and an allowance for clock drift, come off the lease. A failed try releases everywhere, then waits a random time. Two nodes can die.

    **Still broken:** a node that restarts empty, or whose clock jumps, can vote twice. A frozen holder outlives its lease as before, and Redlock has no fencing token to stop it.
  zh: |
    主从复制是异步的，所以主从切换可能丢锁。`WAIT` 能缩小这个窗口，但关不上它。

    **修好了什么**：Redlock 向五个节点加锁，过半才算成功。加锁花掉的时间和时钟漂移的余量，都要从有效期里扣掉。失败了就向所有节点释放，随机等一会儿再试。挂掉两个节点也没关系。

    **还差什么**：节点丢了数据重启，或者时钟跳变，就可能把票投两次。被冻结的持锁者照样会在不知情时丢锁，而 Redlock 没有 fencing 令牌来拦它。
essay:
  title: {en: "Is Redlock safe? Both sides", zh: Redlock 安全吗？两方的观点}
  text:
    en: |
      In February 2016 Martin Kleppmann published a critique of Redlock. Redlock's author, Salvatore Sanfilippo (antirez), replied the next day.

      **Kleppmann** makes two charges. First, a pause or a delayed packet can carry any holder past the end of its lease. Only a fencing token makes that harmless, and Redlock's random values have no order.

      Second, Redlock is safe only while clock errors, pauses and delays stay small beside the TTL. Bad timing should cost an algorithm speed, and never safety. So he finds it too heavy where a lock only saves work, and too weak where correctness is at stake. He advises one Redis for the first, and a consensus system with fencing for the second.

      **antirez** answers that a lock matters most where the resource can check nothing. If it can check a token, a unique one will do: mark the resource with it, and write only if the mark is still yours.

      On timing, he says that the nodes need only count at about the same rate, and that operators can keep clocks from jumping. A delay *while acquiring* does no harm, since the client looks at its clock again afterwards. A pause after that hurts every lock that expires. He agrees that Redis should use a monotonic clock. Kleppmann granted some good points, and kept his conclusions.

      **What the scenarios show.** The pause while acquiring is caught, as antirez says. The pause while holding and the clock jump both give two holders, as Kleppmann says. They differ on which faults you may assume away.

      Redis's own page now advises fencing tokens, and warns that expiry still follows the wall clock. Against an empty restart it offers two cures: sync every write to disk, or keep a crashed node away for longer than the longest TTL.

      **What is simplified here.** This code asks the nodes one after another, where the published algorithm asks them at once. A silent node costs no time, where a real client needs a short timeout. The "random" wait is fixed for each service, so that a run can be replayed. The value names the thread, where the algorithm wants a new one for each request. And the lease is never extended.
    zh: |
      2016 年 2 月，Martin Kleppmann 撰文批评 Redlock。第二天，它的作者 Salvatore Sanfilippo（antirez）作了回应。

      **Kleppmann** 提了两点。第一，一次停顿或者一个迟到的数据包，就能让任何持锁者越过有效期。只有 fencing 令牌能让这种情况变得无害，而 Redlock 的随机值没有先后顺序。

      第二，只有时钟误差、进程停顿和网络延迟都远小于 TTL，Redlock 才是安全的。而一个好的算法，时序再糟也只该变慢，不该出错。所以他认为：锁只为省事时，Redlock 太重；锁关系到正确性时，它又不够可靠。前一种情况用单个 Redis 就好，后一种应该用共识系统加 fencing 令牌。

      **antirez** 回应说，最需要锁的，恰恰是资源自己什么都检查不了的场合。如果资源能检查令牌，那么唯一的随机值就够了：先把它标记在资源上，写入时标记还是自己的才写。

      关于时序，他认为各节点只需要计时的快慢大致相同，时钟跳变可以靠运维来避免。**加锁期间**的延迟没有危害，因为客户端事后会再看一次时间；那之后的停顿，则是所有会过期的锁共同的问题。他同意 Redis 应该改用单调时钟。Kleppmann 承认其中有些话有道理，但没有改变结论。

      **这些场景说明了什么**。加锁期间的停顿确实会被发现，antirez 说得没错。持锁期间的停顿和时钟跳变确实会造成两个持锁者，Kleppmann 说得也没错。分歧在于：哪些故障可以假定不会发生。

      Redis 的官方文档现在也建议使用 fencing 令牌，并提醒过期时间仍然依赖系统时间。对于丢数据的重启，它给了两个办法：每次写入都刷盘，或者让宕机的节点延迟重启，等待时间要超过最长的 TTL。

      **这里做了哪些简化**。这份代码是逐个询问节点的，公开的算法则是同时询问。没有响应的节点在这里不耗时间，真实的客户端需要设一个很短的超时。“随机”等待对每个服务是固定的，这样同一次运行才能重放。key 的值标识的是线程，而算法要求每次请求都用新的值。另外，这里的锁不会续期。
change:
  text:
    en: "It now asks five nodes, and needs three of them in time."
    zh: 现在向五个节点加锁，要及时拿到三票才算成功。
  lines: [votes]
challenge: second-vote
java:
  en: |
    Redisson has deprecated its RedLock, and points to `RLock` or `RFencedLock` instead. With replicas, `RLock` waits for them after it takes the key, and by default fails if none has confirmed (`checkLockSyncedSlaves`).

    **The trap:** that is `WAIT`, and Redis says that a write confirmed this way can still be lost in a failover. Nor are five nodes of one Redis Cluster five votes: Redlock needs masters that know nothing of each other.
  zh: |
    Redisson 已经废弃了它的 RedLock，建议改用 `RLock` 或 `RFencedLock`。有从节点时，`RLock` 加锁后会等待同步；默认情况下，一个从节点都没确认就算失败（`checkLockSyncedSlaves`）。

    **坑**：这靠的是 `WAIT`，而 Redis 的文档明说，这样确认过的写入在主从切换时仍然可能丢失。另外，一个 Redis Cluster 里的五个节点不等于五票，Redlock 要的是彼此毫无关系的主节点。
sources:
  - {title: "Redis: Distributed locks", url: "https://redis.io/docs/latest/develop/clients/patterns/distributed-locks/"}
  - {title: "Redis: WAIT", url: "https://redis.io/docs/latest/commands/wait/"}
  - {title: "Martin Kleppmann: How to do distributed locking", url: "https://martin.kleppmann.com/2016/02/08/how-to-do-distributed-locking.html"}
  - {title: "antirez: Is Redlock safe?", url: "http://antirez.com/news/101"}
  - title: "Redisson: Locks and synchronizers"
    url: https://github.com/redisson/redisson/blob/66863978b4a92093b97c1f8c96f182a77e81d50e/docs/data-and-services/locks-and-synchronizers.md
  - title: "Redisson: CommandAsyncService.java"
    url: https://github.com/redisson/redisson/blob/66863978b4a92093b97c1f8c96f182a77e81d50e/redisson/src/main/java/org/redisson/command/CommandAsyncService.java
buggy: renewal
fixed: redlock

scenarios:
  - id: failover
    title: {en: A node dies, zh: 一个节点宕机}
    story:
      en: The first Redis node dies just after A has locked and read the stock. In Buggy it is the primary. B arrives at 0.5 s.
      zh: A 刚加完锁、读完库存，第一个 Redis 节点就宕机了。在“有 Bug”里，它是主节点。B 在第 0.5 秒到达。
    replica: true
    clients: [{}, {arrive: 0.5s}]
    faults:
      - {do: failover, target: n1, thread: A, at: read}
  - id: too-slow
    title: {en: A pause while acquiring, zh: 加锁期间冻结}
    story:
      en: The TTL is 3 s. A freezes for 4 s right after its first yes. B arrives at 3.2 s, and works for 0.5 s.
      zh: 过期时间 3 秒。A 刚得到第一个肯定的答复，就冻结了 4 秒。B 在第 3.2 秒到达，业务 0.5 秒。
    clients: [{}, {arrive: 3.2s, work: 0.5s}]
    faults:
      - {do: freeze, target: A, for: 4s, at: took}
  - id: split-vote
    title: {en: Three ask at once, zh: 三个服务同时抢}
    story:
      en: A, B and C arrive together, and each is held up for 10 ms on its way round the nodes. Fixed is the one to watch here.
      zh: A、B、C 同时到达，各自在询问节点的途中耽搁了 10 毫秒。这个场景请切到“已修复”。
    clients: [{}, {}, {}]
    faults:
      - {do: freeze, target: A, for: 10ms, at: took, commands: 1}
      - {do: freeze, target: B, for: 10ms, at: took, commands: 1}
      - {do: freeze, target: C, for: 10ms, at: took}
  - id: node-restart
    title: {en: A node restarts empty, zh: 节点丢了数据重启}
    story:
      en: n4 and n5 are out of reach while A locks. At 0.3 s, n1 restarts with no data. B arrives at 0.5 s. Fixed is the one to watch here.
      zh: A 加锁时，n4 和 n5 正好失联。第 0.3 秒 n1 重启，数据全丢。B 在第 0.5 秒到达。这个场景请切到“已修复”。
    clients: [{}, {arrive: 0.5s}]
    faults:
      - {do: outage, target: n4, for: 0.1s, at: start}
      - {do: outage, target: n5, for: 0.1s, at: start}
      - {do: node-restart, target: n1, thread: A, at: read, delay: 0.3s}
  - id: clock-jump
    title: {en: A node's clock jumps, zh: 节点时钟跳变}
    story:
      en: n4 and n5 are out of reach while A locks. At 0.3 s, n1's clock is set 5 s ahead. B arrives at 0.5 s. Fixed is the one to watch here.
      zh: A 加锁时，n4 和 n5 正好失联。第 0.3 秒 n1 的时钟被拨快了 5 秒。B 在第 0.5 秒到达。这个场景请切到“已修复”。
    clients: [{}, {arrive: 0.5s}]
    faults:
      - {do: outage, target: n4, for: 0.1s, at: start}
      - {do: outage, target: n5, for: 0.1s, at: start}
      - {do: clock-jump, target: n1, for: 5s, thread: A, at: read, delay: 0.3s}
  - id: freeze
    title: {en: A pause while holding, zh: 持锁期间冻结}
    story:
      en: Every node is healthy, and the TTL is 3 s. A freezes for 4 s once it has read the stock. B arrives at 3.2 s.
      zh: 所有节点都正常，过期时间 3 秒。A 读完库存后冻结 4 秒，B 在第 3.2 秒到达。
    clients: [{}, {arrive: 3.2s, work: 0.5s}]
    faults:
      - {do: freeze, target: A, for: 4s, at: read}
  - id: calm
    title: {en: The node dies a little later, zh: 节点晚一点宕机}
    story:
      en: The same node dies, but 0.2 s after A has locked. This is the failover that you would see in a drill.
      zh: 还是那个节点宕机，只是比 A 加锁晚了 0.2 秒。平时演练看到的主从切换，多半是这样的。
    replica: true
    clients: [{}, {arrive: 0.5s}]
    faults:
      - {do: failover, target: n1, thread: A, at: read, delay: 0.2s}

notes:
  - when: {event: failed-over, had-ttl: "yes", has-ttl: no-key}
    head: {en: "The primary dies, and the lock dies with it.", zh: 主节点宕机，锁也跟着没了。}
    text:
      en: "A primary answers first and copies later. The replica takes over without {owner}'s key, and nobody is told."
      zh: "主节点总是先回复、后复制。从节点接替时没有 {owner} 的 key，而且谁也不知道。"
  - when: {event: failed-over, owner-state: holding, holder-state: holding, holders: one}
    head: {en: "The primary dies, and the lock survives.", zh: 主节点宕机，锁保住了。}
    text:
      en: "{holder}'s key had reached the replica. That was timing, and nothing promised it."
      zh: "{holder} 的 key 已经复制到了从节点。这只是时机凑巧，并没有任何保证。"
  - when: {event: took, nodes: "5", sent: "1"}
    head: {en: "{node} says yes to {thread}.", zh: "{node} 把票投给了 {thread}。"}
    text:
      en: One vote is not the lock. This code asks the nodes in turn, where the published algorithm asks them all at once.
      zh: 一票还不算拿到锁。这份代码逐个询问节点，公开的算法则是同时询问。
  - when: {event: took|refused|unanswered, node: n5, command: SET, ayes: 3|4|5, believes: "no"}
    head: {en: "{thread} has a majority, too late.", zh: "{thread} 票数过半，可是太晚了。"}
    text:
      en: "It heard yes {ayes} times. But the time spent asking, plus the allowance for drift, leaves nothing of {ttl}."
      zh: "它得到了 {ayes} 票。扣掉加锁花的时间和时钟漂移的余量，{ttl}的有效期已经一点不剩。"
  - when: {event: took|refused|unanswered, node: n5, command: SET, ayes: 0|1|2, believes: "no"}
    head: {en: "{thread}'s round ends with no majority.", zh: "{thread} 这一轮没能过半。"}
    text: {en: "It has asked all five, and won {ayes}. It needs three.", zh: "五个节点都问过了，它得到 {ayes} 票，而过半要三票。"}
  - when: {event: unanswered, nodes: "5", command: SET, believes: "no"}
    head: {en: "{thread} gets no answer from {node}.", zh: "{thread} 连不上 {node}。"}
    text:
      en: Silence counts as a no. Here it costs no time, but a real client must give up on a node quickly.
      zh: 没有响应就按拒绝算。这里不耗时间，真实的客户端则必须尽快超时放弃。
  - when: {event: refused|dropped|unanswered, nodes: "5", node: n1, command: release.lua, phase: locking}
    head: {en: "{thread} starts to clean up, at {node}.", zh: "{thread} 从 {node} 开始收拾残局。"}
    text:
      en: A failed round is released on every node, since a yes may have been lost on its way back.
      zh: 这一轮失败了，就要向每个节点都发释放，因为有的同意票可能丢在了回来的路上。
  - when: {event: frozen, nodes: "5", phase: locking, next: SET}
    head: {en: "{thread} is held up for {duration}.", zh: "{thread} 耽搁了 {duration}。"}
    text: {en: It still has nodes to ask., zh: 它还有节点没问。}
  - when: {event: woke, nodes: "5", waiting: many, sleeps: "yes"}
    head: {en: "{thread} wakes to try again.", zh: "{thread} 醒来，准备再试一次。"}
    text:
      en: "Each adds a random wait to its {retry}, so that rivals drift apart. Here the draw is fixed for each service."
      zh: "大家都在 {retry}之外再随机多等一会儿，好彼此错开。这里每个服务抽到的值是固定的。"
  - when: {event: node-died, owner-state: holding, holder-state: holding}
    head: {en: "Node {node} dies.", zh: "节点 {node} 宕机了。"}
    text:
      en: "Nothing takes its place. {holder}'s key is still on a majority."
      zh: "没有谁来接替它。{holder} 的 key 仍然在过半的节点上。"
  - when: {event: broke, verdict: exclusion, nodes: "5", last-loss: node-restarted}
    head: {en: "Two majorities, out of five nodes.", zh: 五个节点，凑出了两个多数派。}
    text:
      en: "The node that restarted forgot its vote for {others}. It should have stayed away until every older lease had ended."
      zh: "重启的节点忘了自己投过 {others}。它本该等旧的锁全部过期之后再回来。"
  - when: {event: broke, verdict: exclusion, nodes: "5", last-loss: clock-jumped}
    head: {en: "Two majorities, out of five nodes.", zh: 五个节点，凑出了两个多数派。}
    text:
      en: "One node's clock ended its vote for {others} early. The allowance for drift is about 1% of the TTL."
      zh: "一个节点的时钟让它投给 {others} 的票提前失效了。给时钟漂移留的余量，只有 TTL 的 1% 左右。"
  - when: {event: broke, verdict: exclusion, nodes: "5", last-loss: expired}
    head: {en: "Two holders, after a fair vote.", zh: 投票没有问题，持锁者却有两个。}
    text:
      en: "{others}'s keys expired, and it has not noticed. More nodes would not help with that."
      zh: "{others} 的 key 已经过期，它自己却还不知道。这种事，节点再多也没用。"
  - when: {event: told, nodes: "5", phase: selling, next: SET, status: ready}
    head: {en: "{thread} is told, too late.", zh: "{thread} 得知锁丢了，可是晚了。"}
    text:
      en: Its timer has ended the context, but the write is already on its way.
      zh: 定时器结束了 context，可写请求已经在路上了。
      en.java: Its timer has interrupted it, but the write is already on its way.
      zh.java: 定时器中断了业务线程，可写请求已经在路上了。

questions:
  - id: promoted
    before: {event: failed-over, owner-state: holding, had-ttl: "yes", holders: one}
    ask:
      en: "The primary told {owner} that the lock is its own, and is about to die. Does the replica take over with the key?"
      zh: "主节点已经告诉 {owner} 加锁成功，现在它马上要宕机。从节点接替时，上面有这个 key 吗？"
    lines: [take]
    choices:
      - id: always
        right-if: never
        text: {en: "Yes: a write is copied before it is confirmed", zh: 有：写入总是先复制、后确认}
        wrong:
          en: Replication is asynchronous, so the primary confirms first. Even `WAIT` only makes it likelier that the promoted replica has the write.
          zh: 复制是异步的，主节点先确认、后复制。就算用了 `WAIT`，也只是让升主的从节点更有可能带着这次写入。
        misconception: {en: A replica makes the lock safe., zh: 有了从节点，锁就不会丢。}
      - id: lucky
        right-if: {holder-state: holding}
        text: {en: "Yes: the copy happened to get there first", zh: 有：复制碰巧赶在了前面}
        wrong: {en: The replica was behind when the primary died., zh: 主节点宕机时，从节点还没追上。}
      - id: lost
        right-if: {has-ttl: no-key}
        text: {en: "No: the replica is behind", zh: 没有：从节点还没追上}
        wrong: {en: This time the key had been copied., zh: 这一次 key 已经复制过去了。}
  - id: one-redis
    before: {event: took|refused, nodes: "1", rivals: one, rejected: "no"}
    ask:
      en: "{others} believes that it holds the lock. Now {thread} asks Redis for it. What happens?"
      zh: "{others} 以为自己持有锁。这时 {thread} 来向 Redis 加锁，会怎样？"
    lines: [take-if]
    choices:
      - id: refused
        right-if: {event: refused}
        text: {en: "{thread} has to wait", zh: "{thread} 得等"}
        wrong:
          en: "This Redis had no key, and cannot know that one was ever granted to {others}."
          zh: "这个 Redis 上没有 key，它也无从知道 {others} 曾经拿到过。"
      - id: enters
        right-if: {event: took}
        text: {en: "{thread} gets in too", zh: "{thread} 也进来了"}
        wrong: {en: "{owner}'s key is there, with {left} to live.", zh: "{owner} 的 key 还在，还剩 {left}。"}
  - id: watchdog
    before: {event: wrote|overwrote, nodes: "1", holder-is: other, replica: promoted}
    ask:
      en: "The key on the new primary is {holder}'s, and {thread} is about to write the stock. What stops it?"
      zh: "新主节点上的 key 是 {holder} 的，而 {thread} 马上要写库存。什么能拦住它？"
    lines: [keep-alive, write]
    choices:
      - id: watchdog
        right-if: never
        text: {en: "Its watchdog, which finds the key gone", zh: 它的看门狗，因为会发现 key 没了}
        wrong:
          en: The watchdog looks only now and then, and on a 0 it merely stops. It never tells the sale.
          zh: 看门狗隔一阵才看一次，得到 0 也只是自己停下，从不通知业务。
      - id: nothing
        right-if: {event: wrote|overwrote}
        text: {en: Nothing, zh: 什么也拦不住}
        wrong: {en: The write was stopped., zh: 写入被拦住了。}
      - id: failover
        right-if: never
        text: {en: "The failover, which cancels the old primary's locks", zh: 主从切换，因为旧主节点发的锁会被撤销}
        wrong:
          en: "Nothing calls a lock back. {thread} had its yes, and has not asked since."
          zh: "发出去的锁是收不回来的。{thread} 得到肯定的答复之后，就再也没问过。"
  - id: node-dies
    before: {event: node-died, owner-state: holding}
    ask:
      en: "{owner}'s key is on {owner-votes} of the five nodes, and {node} is about to die. Where does that leave {owner}?"
      zh: "五个节点里，{owner-votes} 个上有 {owner} 的 key，现在 {node} 马上要宕机。{owner} 会怎样？"
    lines: [votes]
    choices:
      - &majority
        id: majority
        right-if: {holder-state: holding}
        text: {en: Still with a majority, zh: 仍然过半}
        wrong:
          en: "A majority is three, and {owner} is left with {owner-votes}."
          zh: "过半要三票，而 {owner} 只剩 {owner-votes} 票。"
      - &unaware
        id: unaware
        right-if: {has-ttl: no-key, owner-state: holding}
        text: {en: "With no majority, and unaware of it", zh: 不再过半，而且自己不知道}
        wrong:
          en: "It does not need them all. Its key is still on {owner-votes}, and three are enough."
          zh: "它不需要全部节点。它的 key 还在 {owner-votes} 个节点上，而三个就够了。"
      - &told
        id: told
        right-if: never
        text: {en: Told by the other nodes to stop, zh: 被其他节点叫停}
        wrong:
          en: "The nodes know nothing of each other, and {owner} counted its votes only once, in `Lock`."
          zh: "节点之间互不相识，而 {owner} 只在 `Lock` 里数过一次票。"
  - id: node-restarts
    before: {event: node-restarted, nodes: "5", owner-state: holding}
    ask:
      en: "{owner}'s key is on {owner-votes} of the five nodes, and {node} is about to restart empty. Where does that leave {owner}?"
      zh: "五个节点里，{owner-votes} 个上有 {owner} 的 key，现在 {node} 马上要重启，数据全丢。{owner} 会怎样？"
    lines: [votes]
    choices: [*majority, *unaware, *told]
  - id: clock-jumps
    before: {event: clock-jumped, nodes: "5", owner-state: holding}
    ask:
      en: "{owner}'s key is on {owner-votes} of the five nodes, and {node}'s clock is about to jump {duration} ahead. Where does that leave {owner}?"
      zh: "五个节点里，{owner-votes} 个上有 {owner} 的 key，现在 {node} 的时钟马上要向前跳 {duration}。{owner} 会怎样？"
    lines: [votes]
    choices: [*majority, *unaware, *told]
  - id: thaws-asking
    before: {event: thawed, nodes: "5", phase: locking, next: SET}
    settled-by: &round-ends {event: took|refused|unanswered, node: n5, command: SET, same-thread: "yes"}
    ask:
      en: "{thread} is about to thaw, and go on asking the nodes. How does its round end?"
      zh: "{thread} 马上要恢复，接着询问剩下的节点。它这一轮的结果是什么？"
    lines: [votes]
    choices:
      - id: enters
        right-if: {believes: "yes"}
        text: {en: "With a majority, and the lock", zh: 票数过半，拿到锁}
        wrong:
          en: "It takes three votes, and some of the {ttl} still left when they are in. {thread} won {ayes}, and failed one of those tests."
          zh: "既要拿到三票，数完票时 {ttl}的有效期还得有剩余。{thread} 得到 {ayes} 票，没能同时满足这两条。"
        misconception: {en: A majority is all that it takes., zh: 只要票数过半就行。}
      - id: late
        right-if: {believes: "no", ayes: 3|4|5}
        text: {en: "With a majority, but no lock", zh: 票数过半，但拿不到锁}
        wrong:
          en: "That happens only when three or more say yes and the asking uses up the TTL. Here {thread} won {ayes}."
          zh: "只有票数过半、而加锁又耗尽了有效期时才会这样。这里 {thread} 得到 {ayes} 票。"
      - &short
        id: short
        right-if: {believes: "no", ayes: 0|1|2}
        text: {en: With no majority, zh: 票数不过半}
        wrong:
          en: "A node says yes whenever it has no key, whatever it said before. {thread} won {ayes}."
          zh: "节点只要上面没有 key 就会同意，不管它之前答应过谁。{thread} 得到了 {ayes} 票。"
  - id: rival
    before: {event: took|refused|unanswered, nodes: "5", node: n1, command: SET, rivals: one}
    settled-by: *round-ends
    ask:
      en: "{others} believes that it holds the lock. Now {thread} asks the five nodes. How does its round end?"
      zh: "{others} 以为自己持有锁。这时 {thread} 来询问五个节点，它这一轮的结果是什么？"
    lines: [votes]
    choices:
      - id: confer
        right-if: never
        text: {en: "The nodes compare notes, and all give one answer", zh: 节点之间先对一下账，再统一答复}
        wrong:
          en: The nodes never talk to each other. Each answers for its own key, and the client does the counting.
          zh: 节点之间从不通信。每个节点只看自己的 key，票是客户端数的。
        misconception: {en: Redlock's nodes agree among themselves., zh: Redlock 的节点之间会达成共识。}
      - id: enters
        right-if: {believes: "yes"}
        text: {en: "With a majority, and the lock", zh: 票数过半，拿到锁}
        wrong:
          en: "It won {ayes} of the five. A node that has a key says no, and a silent one counts as no."
          zh: "五票里它只得到 {ayes} 票。有 key 的节点会拒绝，没有响应的也按拒绝算。"
      - *short
  - id: clean-up
    before: {event: refused|dropped|unanswered, nodes: "5", node: n1, command: release.lua, phase: locking}
    ask:
      en: "{thread}'s round has failed. Before it sleeps, to which nodes does it send a release?"
      zh: "{thread} 这一轮失败了。休眠之前，它要向哪些节点发释放？"
    lines: ["freed, keys := … release.Run", int freed = 0 … node.execute]
    choices:
      - id: all
        right-if: {command: release.lua}
        text: {en: All five, zh: 五个都发}
        wrong: {en: It sent no release., zh: 它没有发释放。}
      - id: none
        right-if: never
        text: {en: "None: any keys will expire", zh: 都不发：反正 key 会过期}
        wrong:
          en: A key left behind is a vote that nobody else can win for a whole TTL.
          zh: 留下一个 key，这一票在整个 TTL 里就谁也拿不到了。
      - id: ayes
        right-if: never
        text: {en: Only those that said yes, zh: 只发给投了同意票的}
        wrong:
          en: A node may have set the key and lost its reply. The script deletes only our own key, so asking them all is safe.
          zh: 节点可能已经写入了 key，只是回复丢了。脚本只删自己的 key，所以全发一遍是安全的。
  - id: thaws-holding
    before: {event: thawed, nodes: "5", believed: "yes", told: "yes", phase: selling, next: SET}
    settled-by: {event: wrote|overwrote, same-thread: "yes"}
    ask:
      en: "{thread} is about to thaw with its work done. A timer is due to end its context. Can its write still reach the stock?"
      zh: "{thread} 马上要恢复，业务已经做完，而定时器也该结束它的 context 了。它的写入还能到达库存吗？"
      en.java: "{thread} is about to thaw with its work done. A timer is due to interrupt it. Can its write still reach the stock?"
      zh.java: "{thread} 马上要恢复，业务已经做完，而定时器也该中断它 了。它的写入还能到达库存吗？"
    lines: [lease, write]
    choices:
      - id: lands
        right-if: {event: wrote|overwrote}
        text: {en: "Yes", zh: 能}
        wrong: {en: The write was stopped., zh: 写入被拦住了。}
      - id: context
        right-if: never
        text: {en: "No: the timer always stops it first", zh: 不能：定时器总会先拦住它}
        wrong:
          en: The worker and the timer wake together, and either may run first. A context cannot call back a command that has left.
          zh: 业务线程和定时器同时醒来，谁先跑都有可能。命令一旦发出，context 是叫不回来的。
          en.java: The worker and the timer wake together, and either may run first. An interrupt cannot call back a command that has left.
          zh.java: 业务线程和定时器同时醒来，谁先跑都有可能。命令一旦发出，中断是叫不回来的。
      - id: nodes
        right-if: never
        text: {en: "No: the five nodes refuse it", zh: 不能：五个节点会拒绝它}
        wrong:
          en: The write goes to the stock, which has never heard of them. Stopping it there takes a fencing token.
          zh: 写请求是发给库存的，库存根本不知道有这五个节点。想在那里拦住它，得靠 fencing 令牌。
