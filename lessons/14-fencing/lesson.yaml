part: beyond
title: {en: The holder who slept, zh: 一觉醒来的持锁者}
topic: {en: Fencing tokens, zh: fencing 令牌}
asks:
  en: What can stop a holder that does not know its lock is gone?
  zh: 持锁者不知道锁已经丢了，还有什么能拦住它？
intro:
  en: |
    Our lock is as good as most libraries'. Now the holder's whole process will stop for a while, as in a long GC pause.

    **Buggy** is the lock with the watchdog. **Fixed** also hands each holder a number, a *fencing token*, which the sale shows to the stock.
  zh: |
    我们的锁已经不输大多数现成的库了。这一次，持锁者的整个进程会停上一阵，就像一次很长的 GC 停顿。

    **有 Bug** 的版本就是带看门狗的锁。**已修复**的版本还会给每个持锁者发一个编号，叫 fencing 令牌，访问库存时要出示它。
closing:
  en: |
    No lease can stop a process that sleeps through it, so the check moves to the stock.

    **Fixed:** each new holder gets a higher token. The stock notes the newest that it has seen, on reads as well as writes, and refuses a lower one.

    **Still broken:** two threads still believe that they hold the lock. Only the damage to the stock is stopped: the card was charged anyway. And the counter lives in the lock's Redis, so a failover or an empty restart can hand out a number twice.
  zh: |
    进程冻结期间锁过期了，它醒来却毫不知情。这是什么样的锁都防不住的，所以检查只能挪到库存那一侧。

    **修好了什么**：每个新的持锁者都拿到更大的令牌。库存记下见过的最新令牌，读和写都算，比它小的一律拒绝。

    **还差什么**：仍然有两个线程都以为自己持有锁，挡住的只是对库存的破坏，款照样扣了。而且计数器和锁放在同一个 Redis 里，一次主从切换或者丢数据的重启，就可能把同一个号发两遍。
essay:
  title: {en: What a fence can promise, zh: fencing 令牌能保证什么}
  text:
    en: |
      **Why not check the lock just before writing?** Because the freeze can come between the check and the write, as it came between `GET` and `DEL` in lesson 5. The write can also be held up in the network, after the process has done everything right. Only the one who applies the write can check at the right moment.

      **Two kinds of token.** The token of lesson 4 says *who* holds the lock, and the lock checks it. A fencing token says *in which order* the holders came, and the resource checks it. The stock never asks the lock anything. It accepts a holder whose lease has ended, as long as no newer one has visited, and that is safe: nobody has seen or changed the number since.

      **Why the read counts.** Suppose that the stock noted tokens only on writes. A reads 10 with token 1, and freezes. B reads 10 with token 2. A wakes and writes 9, which is accepted, since nothing newer has been written. B writes 9, which is accepted too. The tokens came in order, and an update was still lost. So B's read must shut A out.

      **What the resource must do.** It has to compare the token and apply the write in one step. Here that is a script. In a database it is a token column, tested in the `WHERE` of the same `UPDATE`. A service that takes no token, like our card payment, cannot be fenced. A refused holder must undo that work, or the work must be safe to repeat.

      **Where the numbers come from.** Fencing is only as good as its counter. Ours is an `INCR` beside the lock, and Redis replicates asynchronously. A promoted replica may repeat the last number, and then the stock cannot tell two holders apart. A node that restarts empty begins again at 1, and then the stock refuses rightful holders until the counter catches up.

      If that matters, take the number from something that does not forget: the database that holds the stock, or a consensus store. etcd's documentation names its revision number for this job.
    zh: |
      **写之前再检查一下锁，不行吗？** 不行。冻结可以正好落在检查和写入之间，就像第 5 课里落在 `GET` 和 `DEL` 之间。哪怕进程什么都没做错，写请求也可能在网络里耽搁很久。只有执行写入的那一方，才能在正确的时刻做检查。

      **两种 token**。第 4 课的唯一标识回答“锁是谁的”，由锁来检查；fencing 令牌回答“谁先谁后”，由资源来检查。库存从不去问锁。只要还没有更新的持锁者来过，锁已过期的线程照样可以写，而这是安全的：这期间没有别人读过或改过库存。

      **为什么读也要算**。假设库存只在写入时记令牌。A 带着令牌 1 读到 10，然后冻结；B 带着令牌 2 也读到 10。A 醒来写入 9，因为还没有更新的写入，所以成功；B 再写入 9，也成功。令牌的顺序完全正确，扣减却还是丢了一次。所以 B 一读，就必须把 A 挡在外面。

      **资源一侧要做什么**。比较令牌和写入必须是一个原子操作。这里用的是 Lua 脚本；换成数据库，就是加一列令牌，放进同一条 `UPDATE` 的 `WHERE` 里。不认令牌的服务，比如这里的扣款接口，是防不住的。被拒绝的一方得自己做补偿，或者这个操作本身是幂等的。

      **号从哪里来**。计数器有多可靠，防护就有多可靠。我们的计数器只是锁旁边的一个 `INCR`，而 Redis 的复制是异步的。从节点升主之后，可能把上一个号再发一遍，库存就分不清两个持锁者了。节点丢了数据再重启，会从 1 重新数起，在计数器追上来之前，名正言顺的持锁者也会被拒绝。

      如果这不能接受，就从不会失忆的地方取号：存放库存的数据库，或者基于共识的存储。etcd 的文档就把它的 revision 当作这个令牌。
change:
  text:
    en: "Each holder now gets a rising number, and the stock refuses one that is out of date."
    zh: 每个持锁者现在会拿到一个递增的编号，库存会拒绝过时的编号。
  lines: ["'INCR', counter", "StockKey, n-1", "set(STOCK,", fenced_write.lua]
challenge: stop-the-world
java:
  en: |
    Redisson has `getFencedLock("lock")`, whose `lockAndGetToken()` returns the number. As here, it comes from an `INCR` in the script that takes the lock.

    **The trap:** Redisson only hands the token out. Nothing is protected until your own storage refuses a lower one. And do not fetch it later with `getToken()`: that reads the counter, which by then may be the next holder's number.
  zh: |
    Redisson 提供了 `getFencedLock("lock")`，它的 `lockAndGetToken()` 会返回令牌。和这里一样，令牌来自加锁脚本里的一次 `INCR`。

    **坑**：Redisson 只管发号。你自己的存储不去拒绝更小的令牌，就什么也没保护。另外，不要事后再用 `getToken()` 去取：它读的是计数器的当前值，那时可能已经是下一个持锁者的号了。
sources:
  - {title: "Martin Kleppmann: How to do distributed locking", url: "https://martin.kleppmann.com/2016/02/08/how-to-do-distributed-locking.html"}
  - {title: "Redis: Distributed locks", url: "https://redis.io/docs/latest/develop/clients/patterns/distributed-locks/"}
  - {title: "etcd: Notes on the usage of lock and lease", url: "https://etcd.io/docs/v3.5/learning/why/#notes-on-the-usage-of-lock-and-lease"}
  - title: "Redisson: Locks and synchronizers"
    url: https://github.com/redisson/redisson/blob/66863978b4a92093b97c1f8c96f182a77e81d50e/docs/data-and-services/locks-and-synchronizers.md
  - title: "Redisson: RedissonFencedLock.java"
    url: https://github.com/redisson/redisson/blob/66863978b4a92093b97c1f8c96f182a77e81d50e/redisson/src/main/java/org/redisson/RedissonFencedLock.java
buggy: renewal
fixed: fencing

scenarios:
  - id: frozen-holder
    title: {en: A frozen holder, zh: 持锁者冻结了}
    story:
      en: The TTL is 30 s. A's work takes 45 s, and its process is frozen from 5 s to 45 s. B arrives at 10 s.
      zh: 过期时间 30 秒。A 的业务要 45 秒，它的进程从第 5 秒一直冻结到第 45 秒。B 在第 10 秒到达。
    ttl: 30s
    clients: [{work: 45s}, {arrive: 10s}]
    faults:
      - {do: freeze, target: A, for: 40s, at: read, delay: 5s}
  - id: late-write
    title: {en: The old holder writes first, zh: 旧持锁者先写}
    story:
      en: A is frozen from 5 s to 45 s again. This time B's work takes 20 s, so B is still busy when A wakes.
      zh: A 还是从第 5 秒冻结到第 45 秒。这次 B 的业务要 20 秒，A 醒来时 B 还没做完。
    ttl: 30s
    clients: [{work: 45s}, {arrive: 10s, work: 20s}]
    faults:
      - {do: freeze, target: A, for: 40s, at: read, delay: 5s}
  - id: failover
    title: {en: The lock's Redis fails over, zh: 存锁的 Redis 主从切换}
    story:
      en: Nobody freezes. The lock's primary dies just after A has read the stock, and B arrives at 0.5 s. Fixed is the one to watch here.
      zh: 没有人冻结。A 刚读完库存，存锁的主节点就宕机了，B 在第 0.5 秒到达。这个场景请切到“已修复”。
    ttl: 30s
    replica: true
    clients: [{}, {arrive: 0.5s}]
    faults:
      - {do: failover, target: n1, thread: A, at: read}
  - id: empty-restart
    title: {en: The lock's Redis restarts, zh: 存锁的 Redis 重启}
    story:
      en: A makes two sales. Then, with the lock free, its Redis restarts with no data. B arrives at 3 s. Fixed is the one to watch here.
      zh: A 先做完两笔业务。之后锁空着，存锁的 Redis 重启，数据全丢。B 在第 3 秒到达。这个场景请切到“已修复”。
    ttl: 30s
    clients: [{sales: 2}, {arrive: 3s}]
    faults:
      - {do: node-restart, target: n1, at: start, delay: 2.5s}
  - id: calm
    title: {en: A quiet day, zh: 风平浪静}
    story:
      en: Each sale takes 1 s of its 30 s lease, and nothing freezes. In Fixed, follow the token from the lock to the stock.
      zh: 过期时间 30 秒，每笔业务只用 1 秒，也没有人冻结。在“已修复”里，看看令牌是怎么从锁传到库存的。
    ttl: 30s
    clients: [{}, {arrive: 0.5s}]

notes:
  - when: {event: took, stage: fencing, rivals: none}
    head: {en: "{thread} takes the lock, with token {token}.", zh: "{thread} 拿到了锁，令牌是 {token}。"}
    text:
      en: The script that takes the key also adds one to a counter beside it.
      zh: 加锁脚本在写入 key 的同时，把旁边的计数器加了一。
  - when: {event: read, command: fenced_read.lua, status: working}
    head: {en: "{thread} shows token {token}, and reads {reply}.", zh: "{thread} 出示令牌 {token}，读到库存 {reply}。"}
    text: {en: "Now it works for {wakes-in}.", zh: "接下来是 {wakes-in}的业务。"}
  - when: {event: wrote, command: fenced_write.lua}
    head: {en: "{thread} shows token {token}, and writes {stock}.", zh: "{thread} 出示令牌 {token}，把库存写成 {stock}。"}
    text: {en: "That makes {sold} sold.", zh: "目前共卖出 {sold} 件。"}
  - when: {event: expired, key: lock, owner-state: frozen, last-loss: expired}
    head: {en: "{owner}'s lease has run out.", zh: "{owner} 的锁过期了。"}
    text:
      en: "The watchdog lives in {owner}'s process, and is frozen with it. Redis's clock is not."
      zh: "看门狗就在 {owner} 的进程里，跟着一起冻结了。Redis 的时钟可没有停。"
  - when: {event: broke, verdict: exclusion, cause: took, token-rank: higher}
    head: {en: "Two holders, even with a fence.", zh: 有了 fencing 令牌，照样两个线程同时持锁。}
    text:
      en: "{thread} gets token {token}. {others} has an older one, and still believes that it holds the lock."
      zh: "{thread} 拿到令牌 {token}。{others} 的令牌更旧，却仍然以为锁在自己手里。"
  - when: {event: broke, verdict: exclusion, cause: took, token-rank: same, last-loss: failed-over|node-restarted}
    head: {en: "Two holders, with one token.", zh: 两个持锁者，同一个令牌。}
    text:
      en: "The count was lost along with the key, so {thread} gets {token}, just as {others} did."
      zh: "计数和 key 一起丢了，于是 {thread} 拿到的也是 {token}，和 {others} 一样。"
  - when: {event: broke, cause: overwrote, command: fenced_write.lua}
    head: {en: An update gets past the fence., zh: 防护没拦住，一次扣减丢了。}
    text:
      en: "Token {token} is not lower than any that the stock has seen. {sold} sold out of {start-stock}, and {stock} still on offer."
      zh: "令牌 {token} 不比库存见过的任何一个小。{start-stock} 件卖出 {sold} 件，账上却还有 {stock} 件。"
  - when: {event: stock-refused, command: fenced_write.lua, reply: FENCED old token, sold: "0", stock-token-by: A|B|C|D|E}
    head: {en: "A read was enough to shut {thread} out.", zh: "一次读，就足以把 {thread} 挡在外面。"}
    text:
      en: "{stock-token-by} has written nothing, but its read left token {stock-token} at the stock. {thread} has only {token}."
      zh: "{stock-token-by} 还什么都没写，但它读库存时留下了令牌 {stock-token}，而 {thread} 的只是 {token}。"
  - when: {event: stock-refused, command: fenced_write.lua, reply: FENCED old token}
    head: {en: "The stock refuses {thread}'s write.", zh: "库存拒绝了 {thread} 的写入。"}
    text:
      en: "Its token is {token}, and the stock has seen {stock-token}. The sale fails, but the card has been charged, and needs a refund."
      zh: "它的令牌是 {token}，而库存已经见过 {stock-token}。这笔业务失败了，可款已经扣了，还得退。"
  - when: {event: stock-refused, command: fenced_read.lua, reply: FENCED old token, holder-is: self}
    head: {en: The stock refuses the rightful holder., zh: 名正言顺的持锁者被库存拒绝了。}
    text:
      en: "The key is {thread}'s, but its token is {token}, and the stock remembers {stock-token}. Sales fail until the counter catches up."
      zh: "key 确实是 {thread} 的，可它的令牌是 {token}，库存却记得 {stock-token}。计数器追上来之前，业务都会失败。"

questions:
  - id: watchdog
    before: {event: frozen, believes: "yes", holder-is: self, has-ttl: "yes"}
    settled-by: {event: expired|renewed|released|failed-over|node-restarted}
    ask:
      en: "{thread} is about to freeze for {duration}. Its key has {left} to live, and a watchdog. What happens to the key?"
      zh: "{thread} 马上要冻结 {duration}。它的 key 还剩 {left}，也有看门狗。key 会怎样？"
    lines: [set-timer]
    retired-in: [fencing]
    choices:
      - id: renewed
        right-if: {event: renewed, same-thread: "yes"}
        text: {en: The watchdog renews it in time, zh: 看门狗及时给它续期}
        wrong:
          en: "The watchdog is one more thread of {owner}'s process. A freeze stops them all."
          zh: "看门狗不过是 {owner} 进程里的另一个线程。进程一冻结，所有线程都停。"
        misconception: {en: "With a watchdog, a live holder cannot lose its lock.", zh: 有看门狗，活着的持锁者就不会丢锁。}
      - id: paused
        right-if: never
        text: {en: "Its TTL stands still until {thread} wakes", zh: "TTL 暂停，等 {thread} 醒来"}
        wrong:
          en: Redis cannot tell a frozen holder from a dead one, and counts down for both.
          zh: 持锁者是冻结了还是宕机了，Redis 分不出来，倒计时照走。
      - id: expires
        right-if: {event: expired, key: lock, owner-state: frozen}
        text: {en: It expires, zh: 过期}
        wrong:
          en: "{thread} woke before the TTL ran out, and its timer renewed the key."
          zh: "{thread} 在 TTL 归零之前醒了，定时器给 key 续了期。"
  - id: next-number
    before: {event: took, stage: fencing, rivals: one, last-loss: failed-over|node-restarted}
    ask:
      en: "The lock's Redis has lost {others}'s key, so {thread} can take it. Which token does {thread} get?"
      zh: "存锁的 Redis 丢了 {others} 的 key，所以 {thread} 能加上锁。它会拿到哪个令牌？"
    lines: ["'EXISTS', key) == 0", "'INCR', counter", "'GET', counter"]
    choices:
      - id: higher
        right-if: {token-rank: higher}
        text: {en: "A higher one than {others} has", zh: "比 {others} 的大"}
        wrong:
          en: "The counter is a key in the same Redis, and as easy to lose as the lock. {thread} got {token}."
          zh: "计数器也只是同一个 Redis 里的 key，和锁一样会丢。{thread} 拿到的是 {token}。"
        misconception: {en: "`INCR` never gives the same number twice.", zh: "`INCR` 绝不会发出重复的号。"}
      - id: same
        right-if: {token-rank: same}
        text: {en: "The same one as {others}", zh: "和 {others} 的一样"}
        wrong: {en: "The counter was ahead, and gave {token}.", zh: "计数器已经走到前面了，发出的是 {token}。"}
  - id: newcomer
    before: {event: took, rivals: one}
    ask:
      en: "{others} has not unlocked, and believes that it holds the lock. Now {thread} tries for it. What happens?"
      zh: "{others} 还没解锁，仍然以为自己持有锁。这时 {thread} 来加锁，会怎样？"
    lines: [take-if]
    again: true
    choices:
      - id: refused
        right-if: {event: refused}
        text: {en: "{thread} is kept out until {others} is done", zh: "{thread} 进不来，要等 {others} 做完"}
        wrong:
          en: "`Lock` asks only whether the key is there, and it was not. A fencing token makes no difference to that."
          zh: "`Lock` 只看 key 在不在，而 key 已经没了。有没有 fencing 令牌，这一点都不变。"
        misconception: {en: Fencing keeps a second holder out., zh: 有了 fencing 令牌，就不会出现第二个持锁者。}
      - id: both
        right-if: {holders: many}
        text: {en: "{thread} gets in, and both believe that they hold it", zh: "{thread} 进来，两边都以为自己持有锁"}
        wrong: {en: Only one of them believes it., zh: 只有一方这么以为。}
      - id: told
        right-if: {holders: one}
        text: {en: "{thread} gets in, and {others} is told to stop", zh: "{thread} 进来，{others} 被叫停"}
        wrong:
          en: "Redis only answers commands. Nothing reaches {others}."
          zh: "Redis 只会回复命令，不会有任何消息送到 {others} 那里。"
  - id: plain-write
    before: {event: wrote|overwrote, stage: renewal, holder-is: other|nobody, exclusion: broken}
    ask:
      en: "{thread} read {last-read} under a lock that it has since lost. Its next line writes the stock. What happens?"
      zh: "{thread} 持锁时读到 {last-read}，后来锁丢了。它的下一行代码是写库存。会怎样？"
    lines: [read, work, write]
    choices:
      - id: accepted
        right-if: {event: wrote|overwrote}
        text: {en: The write goes in, zh: 写入成功}
        wrong: {en: The write was refused., zh: 写入被拒绝了。}
      - id: notices
        right-if: never
        text: {en: "It notices, and writes nothing", zh: 它察觉到了，不再写入}
        wrong:
          en: "Nothing has told it. Even a check on the line before would not do, since a freeze can come right after the check."
          zh: 没有人告诉过它。就算在上一行先检查也没用，冻结可以正好发生在检查之后。
        misconception: {en: Check the lock just before the write., zh: 写之前再检查一下锁就行了。}
      - id: refused
        right-if: never
        text: {en: The stock refuses a writer with no lock, zh: 库存拒绝没有锁的写入}
        wrong:
          en: "A plain `SET` carries nothing that the stock could judge it by."
          zh: "普通的 `SET` 不带任何凭证，库存无从判断。"
  - id: after-a-read
    before: {event: stock-refused, command: fenced_write.lua, reply: FENCED old token, sold: "0", stock-token-by: A|B|C|D|E}
    ask:
      en: "{stock-token-by} has read the stock, but nobody has written it. Now {thread} sends its write. What does the stock do?"
      zh: "{stock-token-by} 读过库存，但还没有人写过。现在 {thread} 发来了写请求，库存会怎么做？"
    lines: [fenced_read.lua]
    choices:
      - id: accepts
        right-if: {event: wrote|overwrote}
        text: {en: "Accepts it: nothing newer has been written", zh: 接受：还没有更新的写入}
        wrong:
          en: "Then {stock-token-by} could write later from the number that it read, and wipe this sale out. So a read leaves its token too."
          zh: "那样的话，{stock-token-by} 稍后就可能按它读到的旧值写入，把这次扣减抹掉。所以读也要留下令牌。"
        misconception: {en: It is enough to check tokens on writes., zh: 只在写入时检查令牌就够了。}
      - id: refuses
        right-if: {event: stock-refused}
        text: {en: "Refuses it: a newer holder has read", zh: 拒绝：更新的持锁者已经读过了}
        wrong: {en: The write went in., zh: 写入成功了。}
  - id: fenced-write
    before: {event: wrote|overwrote|stock-refused, command: fenced_write.lua, holder-is: other|nobody}
    ask:
      en: "{thread} has lost its key, and sends its write with token {token}. What does the stock do?"
      zh: "{thread} 的 key 已经没了，它带着令牌 {token} 发来写请求。库存会怎么做？"
    lines: [fenced_write.lua]
    choices:
      - id: asks
        right-if: never
        text: {en: "Asks the lock's Redis whether {thread} holds it", zh: "去问存锁的 Redis，锁是不是 {thread} 的"}
        wrong:
          en: That answer could be stale before it was used. The stock goes only by the tokens that it has seen itself.
          zh: 这个答案还没用上就可能过时了。库存只认自己见过的令牌。
      - id: refuses
        right-if: {event: stock-refused, reply: FENCED old token}
        text: {en: "Refuses it: it has seen a higher token", zh: 拒绝：它见过更大的令牌}
        wrong:
          en: "The highest that it has seen is {stock-token}, and it refuses only a lower one."
          zh: "它见过的最大令牌是 {stock-token}，只有比这小的才会被拒绝。"
      - id: accepts
        right-if: {event: wrote|overwrote}
        text: {en: "Accepts it: that token is still good", zh: 接受：这个令牌仍然有效}
        wrong:
          en: "The stock has been shown {stock-token}, and from then on {token} is too old."
          zh: "库存已经见过 {stock-token}，从那一刻起，{token} 就作废了。"
  - id: rightful
    before: {event: stock-refused, command: fenced_read.lua, reply: FENCED old token, holder-is: self}
    ask:
      en: "The key is {thread}'s, and its token is {token}. It is about to read the stock. What happens?"
      zh: "key 是 {thread} 的，令牌是 {token}。它马上要读库存，会怎样？"
    lines: [fenced_read.lua]
    choices:
      - id: reads
        right-if: {event: read}
        text: {en: "It reads: it is the rightful holder", zh: 读到库存：它是名正言顺的持锁者}
        wrong:
          en: "The stock knows nothing of the lock. It remembers token {stock-token}, and {token} is lower."
          zh: "库存对锁一无所知。它只记得令牌 {stock-token}，而 {token} 更小。"
      - id: refused
        right-if: {event: stock-refused}
        text: {en: It is refused, zh: 被拒绝}
        wrong: {en: The read went through., zh: 读成功了。}
