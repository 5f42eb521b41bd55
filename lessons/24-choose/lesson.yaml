part: designs
title: {en: "Which lock, if any?", zh: 该用哪把锁，还是不用？}
topic: {en: Choosing a lock, zh: 如何选型}
asks:
  en: What happens if your lock fails, and did you need one?
  zh: 锁失效了会怎样？你真的需要锁吗？
intro:
  en: |
    Every lock in this course can be broken. Before you pick one, look again at what it was for.

    **Buggy** is the watchdog lock. **Fixed** has no lock at all: one script checks the stock and takes an item, and the card is charged afterwards. Both face the faults that you know.
  zh: |
    这门课里的每一把锁都能被攻破。动手挑之前，先回头看看：当初为什么要加锁？

    **有 Bug** 的版本是带看门狗的锁。**已修复**的版本根本不加锁：用一个脚本检查并扣减库存，之后再去扣款。两边面对的，都是你见过的那些故障。
closing:
  en: |
    Ask what a second holder would cost. If it is only wasted work, one Redis lock is enough. If it is wrong data, the data must defend itself: with one atomic step, a constraint or a fencing token.

    **Fixed:** the check and the change are one script, so there is no lease to lose.

    **Still broken:** a script holds nothing across slow work. After a crash or a hang the item has left the stock unpaid, with every verdict green. And a lost reply runs it twice, which sells twice.
  zh: |
    先问一句：多出一个持锁者，代价是什么？如果只是白干一遍，单个 Redis 的锁就够了。如果是数据出错，就得让数据自己守住底线：原子操作、约束，或者 fencing 令牌。

    **修好了什么**：检查和扣减在同一个脚本里，没有锁，也就无锁可丢。

    **还差什么**：脚本管不到耗时的业务。宕机或者卡死之后，货已出库、款却没收，而各个检查项全是绿的。回复一丢，脚本还会执行两遍，扣两次库存。
essay:
  title: {en: How to choose, zh: 怎么选}
  text:
    en: |
      Take these in order, and stop at the first that fits.

      **1. Can it be one step?** Redis runs a script with nothing in between. A database does the like with `UPDATE … SET n = n - 1 WHERE id = ? AND n > 0`: if no row changed, you are sold out. A rule such as "one order for each customer" is a unique constraint. None of these has a lease, and a constraint binds every writer, even a careless one. If it takes more than one step, and clashes are rare, use [`WATCH`](/lessons/watch) or a version column.

      **2. Is the lock for efficiency?** The distinction is Kleppmann's. If two holders only rebuild a cache twice, use one Redis: a unique value, a TTL, an atomic release, and renewal if the work is long. Say in the code that it may fail. In Java, use Redisson before you write your own. Its waiters [sleep until a release](/lessons/wake). Pay for a [fair](/lessons/fair) or a [read-write](/lessons/read-write) lock only where order or reading matters. Data that one process owns needs only [a mutex](/lessons/local).

      **3. Is it for correctness?** Then no lease is enough alone. If the data is in one database, use its transactions, so that the lock and the write succeed or fail together.

      To coordinate more than that, use a consensus store such as etcd or ZooKeeper, which does not lose a confirmed lock when a minority of its nodes fails. A frozen holder can still lose its lease or its session. etcd's documentation says so plainly: an outside resource must check a version number itself. So you still need fencing.

      Redlock lies between 2 and 3. Kleppmann finds it too much for one and too little for the other. antirez holds that it is safe if you look after the clocks, and that many resources can check no token anyway.

      **What the script leaves to you.** Slow work cannot go inside it, since Redis serves nobody else meanwhile. So record a reservation with a deadline, confirm it after the payment, and have a job return the ones that lapse.

      Give each order an id, and let the script note it and ignore a repeat. Then [a lost reply](/lessons/errors) is harmless. Send the same id with the payment.

      Last, no fault here reaches the stock's own Redis. A real one can fail over and forget a sale, just as it forgot a lock. Keep the record that must not be lost in a store that promises not to lose it.
    zh: |
      按顺序往下问，哪一条合适就停在哪一条。

      **1. 能不能一步做完？** Redis 执行脚本时，中间插不进别的命令。数据库也有类似的写法：`UPDATE … SET n = n - 1 WHERE id = ? AND n > 0`，影响行数为 0 就是卖完了。“一人一单”这样的规则，就是一个唯一约束。它们都不存在过期的问题，而且约束对所有写入方都有效，再粗心的也绕不过去。一步做不完、冲突又不多的话，就用 [`WATCH`](/lessons/watch) 或者版本号字段。

      **2. 加锁是为了效率吗？** 这个区分来自 Kleppmann 的文章。如果两个持锁者顶多把缓存重建两遍，用单个 Redis 就好：唯一标识、过期时间、原子释放，业务长就再加上续期。在代码里注明这把锁偶尔会失效。用 Java 的话，先考虑 Redisson，别急着自己写，它的等待者会[睡到锁释放](/lessons/wake)。只有顺序要紧或者读多写少时，才值得用[公平锁](/lessons/fair)或[读写锁](/lessons/read-write)。只属于一个进程的数据，用[本地锁](/lessons/local)就够了。

      **3. 加锁是为了正确性吗？** 那么光靠任何会过期的锁都不够。如果数据都在一个数据库里，就用它的事务，让锁和写入同成同败。

      要协调的不止一个数据库，就用 etcd、ZooKeeper 这类基于共识的存储，少数节点出故障不会让已确认的锁丢失。但被冻结的持锁者照样会丢掉租约或会话。etcd 的文档说得很直白：外部资源必须自己校验版本号。所以 fencing 令牌还是少不了。

      Redlock 介于第 2 条和第 3 条之间。Kleppmann 认为它用于前者太重，用于后者又不够。antirez 则认为，只要管好时钟它就是安全的，何况很多资源本来就没法检查令牌。

      **脚本留给你的事**。耗时的业务不能放进脚本，因为这期间 Redis 不处理任何别的请求。所以要先预扣库存并记下截止时间，支付成功后再确认，超时的由定时任务回补。

      给每个订单一个 ID，让脚本记下它，重复的直接忽略。做到幂等，[回复丢了](/lessons/errors)也不怕。调用支付时也带上同一个 ID。

      最后，这里的故障都碰不到存库存的那个 Redis。真实环境里，它也会主从切换，像丢锁一样丢掉一次扣减。绝不能丢的记录，要放在承诺不丢的存储里。
change:
  text:
    en: There is no lock now. One script checks the stock and takes an item.
    zh: 现在不加锁了，由一个脚本检查并扣减库存。
  lines: [lock-call, read, write, sell-script]
challenge: said-twice
java:
  en: |
    Load the Lua once as a `RedisScript<Long>`, and run it with `redisTemplate.execute(script, List.of("stock"))`. For a database, run the conditional `UPDATE` and test the number of rows that it changed.

    **The trap:** a timeout does not mean that the script did not run. Whatever retries it, your code or a client library, can take a second item. Pass an order id, and have the script ignore one that it has seen.
  zh: |
    把 Lua 加载成一个 `RedisScript<Long>` 单例，用 `redisTemplate.execute(script, List.of("stock"))` 执行。如果用数据库，就执行带条件的 `UPDATE`，再判断影响行数。

    **坑**：超时不等于脚本没执行。不管是你的代码还是客户端库在重试，都可能多扣一件。把订单 ID 传进去，让脚本忽略已经见过的。
sources:
  - {title: "Martin Kleppmann: How to do distributed locking", url: "https://martin.kleppmann.com/2016/02/08/how-to-do-distributed-locking.html"}
  - {title: "antirez: Is Redlock safe?", url: "http://antirez.com/news/101"}
  - {title: "Redis: Scripting with Lua", url: "https://redis.io/docs/latest/develop/programmability/eval-intro/"}
  - {title: "etcd: Notes on the usage of lock and lease", url: "https://etcd.io/docs/v3.5/learning/why/#notes-on-the-usage-of-lock-and-lease"}
  - {title: "etcd: Failure modes", url: "https://etcd.io/docs/v3.5/op-guide/failures/"}
  - title: "ZooKeeper: Overview"
    url: https://github.com/apache/zookeeper/blob/2cdfc51ab79c901401b1da1842e4fd1b7630fffc/zookeeper-docs/src/main/resources/markdown/zookeeperOver.md
  - title: "ZooKeeper: Recipes"
    url: https://github.com/apache/zookeeper/blob/3677123f7557d35eb3a848e127ec9b2e554dae13/zookeeper-docs/src/main/resources/markdown/recipes.md
  - title: "Spring Data Redis: Scripting"
    url: https://github.com/spring-projects/spring-data-redis/blob/31b6736c6b8ea4cd98d5b0017d7472f1c3fb1c1f/src/main/antora/modules/ROOT/pages/redis/scripting.adoc
buggy: renewal
fixed: script

scenarios:
  - id: freeze
    title: {en: A long freeze, zh: 长时间冻结}
    story:
      en: A's payment takes 45 s, and its process is frozen from 5 s to 45 s. B arrives at 10 s. The lock's TTL is 30 s.
      zh: A 的支付要 45 秒，它的进程从第 5 秒一直冻结到第 45 秒。B 在第 10 秒到达。锁的过期时间是 30 秒。
    ttl: 30s
    clients: [{work: 45s}, {arrive: 10s}]
    faults:
      - {do: freeze, target: A, for: 40s, at: read, delay: 5s}
  - id: failover
    title: {en: The lock's Redis fails over, zh: 存锁的 Redis 主从切换}
    story:
      en: The lock's primary dies just as A starts its payment, before the replica has caught up. B arrives at 0.5 s.
      zh: A 刚开始支付，存锁的主节点就宕机了，从节点还没来得及同步。B 在第 0.5 秒到达。
    replica: true
    clients: [{}, {arrive: 0.5s}]
    faults:
      - {do: failover, target: n1, thread: A, at: read}
  - id: hang
    title: {en: The payment hangs, zh: 支付卡死}
    story:
      en: A's call to the bank hangs 0.2 s in, and never returns. B arrives at 0.5 s. Look past the verdicts, at who has paid.
      zh: A 调用银行接口，0.2 秒后卡死，再也没有返回。B 在第 0.5 秒到达。别只看检查项，也看看谁付了款。
    clients: [{}, {arrive: 0.5s}]
    faults:
      - {do: hang, target: A, at: read, delay: 0.2s}
  - id: crash
    title: {en: A crash in mid-payment, zh: 支付途中宕机}
    story:
      en: A is killed 0.2 s into its payment, and B arrives at 0.5 s. Compare the stock that the two versions end with.
      zh: A 的支付进行到 0.2 秒时，进程被杀掉。B 在第 0.5 秒到达。比一比两个版本最后的库存。
    clients: [{}, {arrive: 0.5s}]
    faults:
      - {do: crash, target: A, at: read, delay: 0.2s}
  - id: lost-reply
    title: {en: A reply is lost, zh: 回复丢了}
    story:
      en: The network loses the reply to A's first command, and the client library sends it again. B arrives at 0.5 s.
      zh: A 第一条命令的回复在网络里丢了，客户端库自动重发。B 在第 0.5 秒到达。
    clients: [{}, {arrive: 0.5s}]
    faults:
      - {do: lost-reply, target: A, at: arrived}

notes:
  - when: {event: wrote, version: script, status: working}
    head: {en: "{thread} takes an item, which leaves {stock}.", zh: "{thread} 扣掉一件，库存还剩 {stock}。"}
    text:
      en: "The script checked and subtracted in one step. Now comes the payment, which takes {wakes-in}."
      zh: "脚本一步完成了检查和扣减。接下来是支付，要 {wakes-in}。"
  - when: {event: frozen, version: script}
    head: {en: "{thread} freezes for {duration}.", zh: "{thread} 被冻结 {duration}。"}
    text: {en: "It has no lease to outlive, and nobody waits for it.", zh: 它没有会过期的锁，也没有人在等它。}
  - when: {event: failed-over, version: script}
    head: {en: "The lock's primary dies, and no sale uses it.", zh: 存锁的主节点宕机了，可没有业务用到它。}
    text:
      en: The stock's Redis never fails here. A real one can, and may then forget a sale.
      zh: 存库存的 Redis 在这里永远不出故障。真实的会，而且可能因此丢掉一次扣减。
  - when: {event: crashed, version: script, was-status: working}
    head: {en: "{thread} crashes in mid-payment.", zh: "{thread} 在支付途中宕机了。"}
    text: &unpaid
      en: Its item has left the stock, unpaid, and nothing will put it back. No verdict notices, since they count it as sold.
      zh: 货已经出库，款却没收到，也没有谁会把它补回去。各个检查项都发现不了，因为它们把这件算作已卖出。
  - when: {event: hung, version: script, was-status: working}
    head: {en: "{thread}'s payment hangs.", zh: "{thread} 的支付卡死了。"}
    text: *unpaid
  - when: {event: broke, verdict: stock, cause: resent, version: script}
    head: {en: One order takes two items., zh: 一个订单扣了两件库存。}
    text:
      en: "The reply was lost, so the script ran again. Each run was atomic, and nothing told the second of the first."
      zh: 回复丢了，脚本又执行了一遍。每一遍都是原子的，可第二遍并不知道有第一遍。
  - when: {event: crashed, stage: renewal, was-status: working, holder-is: self, has-ttl: "yes"}
    head: {en: "{thread} crashes in mid-payment.", zh: "{thread} 在支付途中宕机了。"}
    text:
      en: "This sale had not written yet, so its item is still in the stock. The key has {left} to live."
      zh: "这笔业务还没写库存，所以货还在。key 还剩 {left}。"
  - when: {event: broke, verdict: progress, stage: renewal, holder-state: hung, has-ttl: "yes"}
    head: {en: "{thread} will wait for ever.", zh: "{thread} 将永远等下去。"}
    text:
      en: "{holder} is hung, and its watchdog is not. One stuck payment has stopped the whole shop."
      zh: "{holder} 卡死了，它的看门狗却没有。一笔支付卡死，整个店都停了。"

questions:
  - id: any-lock
    before: {event: expired, key: lock, owner-state: frozen}
    ask:
      en: "{owner} is frozen, and its key is about to expire. Which lock would keep a holder's place through a freeze of any length?"
      zh: "{owner} 冻结了，它的 key 马上要过期。换哪种锁，才能不管冻结多久都保得住？"
    lines: [set-timer]
    choices:
      - id: redlock
        right-if: never
        text: {en: Redlock, zh: Redlock}
        wrong: {en: Five keys expire just as one does., zh: 五个 key 和一个 key 一样会过期。}
      - id: consensus
        right-if: never
        text: {en: A lock in etcd or ZooKeeper, zh: etcd 或 ZooKeeper 的锁}
        wrong:
          en: They too must free the lock of a holder that has gone quiet, when its lease or its session ends.
          zh: 持锁者没了动静，租约或会话一到期，它们同样得把锁释放掉。
        misconception: {en: A consensus store makes a lock perfectly safe., zh: 换成基于共识的存储，锁就万无一失。}
      - id: none
        right-if: {event: expired}
        text: {en: None that also recovers from a crash, zh: 只要还想从宕机中恢复，就没有这种锁}
        wrong: {en: The key did not expire., zh: key 没有过期。}
  - id: purpose
    before: {event: took, stage: renewal, rivals: one}
    ask:
      en: "Suppose that {thread} now gets in beside {others}. What is at stake, and so what is this lock for?"
      zh: "假如 {thread} 现在进来，和 {others} 同时持锁，代价是什么？也就是说，这把锁是为了什么？"
    lines: [read, work, write]
    choices:
      - id: correctness
        right-if: {holders: many}
        text: {en: "A wrong stock: it is for correctness", zh: 库存出错：为了正确性}
        wrong: {en: There is only one holder., zh: 持锁者只有一个。}
      - id: efficiency
        right-if: never
        text: {en: "Some wasted work: it is for efficiency", zh: 白干一些活：为了效率}
        wrong:
          en: These are two different sales, and each writes back a number from memory. One can wipe out the other.
          zh: 这是两笔不同的业务，各自把内存里的数写回去，一笔可能抹掉另一笔。
  - id: guard
    before: {event: overwrote, stage: renewal, exclusion: broken, delivery: once}
    ask:
      en: "{thread} is about to write from the {last-read} that it read earlier. Which change would rule out a lost update in every run?"
      zh: "{thread} 马上要按之前读到的 {last-read} 写库存。怎么改，才能在任何情况下都不丢扣减？"
    lines: [read, work, write]
    choices:
      - id: longer
        right-if: never
        text: {en: A longer TTL, zh: 把 TTL 调大}
        wrong: {en: "A freeze can be longer still, and a failover ignores the TTL.", zh: 冻结可以更久，主从切换更是不管 TTL 有多长。}
      - id: stock
        right-if: {event: overwrote}
        text: {en: Having the stock check and change in one step, zh: 让库存自己一步完成检查和修改}
        wrong: {en: No update was lost., zh: 没有扣减丢失。}
      - id: recheck
        right-if: never
        text: {en: Checking the lock just before the write, zh: 写之前再检查一次锁}
        wrong: {en: The lock can be lost between the check and the write., zh: 锁可能正好丢在检查和写入之间。}
  - id: holds-nothing
    before: {event: frozen, version: script, status: working}
    ask:
      en: "{thread} has run the script, and is about to freeze in mid-payment. What does it hold up?"
      zh: "{thread} 已经执行完脚本，马上要在支付途中冻结。它会挡住谁？"
    lines: [sell.Run, execute(SELL, work]
    choices:
      - id: redis
        right-if: never
        text: {en: "All of Redis: a script blocks the server", zh: 整个 Redis：脚本会阻塞服务器}
        wrong:
          en: "Only while it runs, and it runs inside Redis. It was over before {thread} got the reply."
          zh: "只在执行期间阻塞，而且脚本是在 Redis 里执行的。{thread} 收到回复时，它早就结束了。"
      - id: sales
        right-if: never
        text: {en: "Other sales, until a TTL runs out", zh: 其他业务，直到 TTL 归零}
        wrong: {en: This version sets no lock and no TTL., zh: 这个版本不加锁，也没有 TTL。}
      - id: nobody
        right-if: {event: frozen}
        text: {en: Only its own customer, zh: 只有它自己的顾客}
        wrong: {en: It did not freeze., zh: 它没有冻结。}
  - id: no-lock
    before: {event: wrote, version: script, thread: B, sold: "2", delivery: once}
    ask:
      en: "Another sale has run the script already. Now {thread} runs it, with no lock. What happens?"
      zh: "已经有一笔业务执行过脚本了。现在 {thread} 不加锁，直接执行脚本。会怎样？"
    lines: [sell-script]
    choices:
      - id: takes
        right-if: {event: wrote}
        text: {en: It takes the next item at once, zh: 立刻扣掉下一件}
        wrong: {en: It took nothing., zh: 它什么也没扣。}
      - id: race
        right-if: {event: overwrote}
        text: {en: "The race of lesson 1: an update can be lost", zh: 和第 1 课一样有竞态条件，可能丢扣减}
        wrong:
          en: That race needs a gap between a read and its write. Redis runs nothing in the middle of a script.
          zh: 那种竞态条件需要读和写之间有空隙，而脚本执行到一半时，Redis 不会处理别的命令。
        misconception: {en: Shared data always needs a lock., zh: 有共享数据就必须加锁。}
      - id: waits
        right-if: never
        text: {en: It waits until every earlier sale is paid, zh: 等前面的业务都付完款}
        wrong: {en: Redis knows nothing of payments., zh: Redis 对支付一无所知。}
  - id: nothing-to-write
    before: {event: worked, version: script, thread: A, status: done}
    ask:
      en: "{thread}'s payment is about to end, and the stock is {stock}. What does {thread} send to Redis then?"
      zh: "{thread} 的支付马上结束，库存现在是 {stock}。之后它要向 Redis 发什么？"
    lines: [sell.Run, execute(SELL, work]
    choices:
      - id: stale
        right-if: never
        text: {en: "The number that it saw, less one", zh: 当初看到的数减一}
        wrong:
          en: The script did the subtracting. No number waits in memory, so none can go stale.
          zh: 扣减早由脚本做完了。内存里没有等着写回的数，也就不会过时。
      - id: nothing
        right-if: {status: done}
        text: {en: Nothing, zh: 什么也不发}
        wrong: {en: It has more to send., zh: 它还有命令要发。}
      - id: unlock
        right-if: never
        text: {en: A release, zh: 释放锁}
        wrong: {en: It never took a lock., zh: 它从来没有加过锁。}
  - id: unpaid
    before: {event: crashed|hung, version: script, was-status: working}
    ask:
      en: "{thread} has taken an item, and its payment will never finish. What becomes of the item?"
      zh: "{thread} 已经扣了一件库存，而它的支付永远完不成了。这件货会怎样？"
    lines: [sell-script, work]
    choices:
      - id: rolled-back
        right-if: never
        text: {en: Redis rolls the script back, zh: Redis 把脚本回滚}
        wrong:
          en: The script has finished, and the payment was never part of it. Atomic means only that nothing ran in between.
          zh: 脚本早已执行完，支付从来就不在其中。原子性只是说中间插不进别的命令。
        misconception: {en: An atomic script makes the whole sale a transaction., zh: 脚本是原子的，整笔业务就成了事务。}
      - id: gone
        right-if: {event: crashed|hung}
        text: {en: "It stays out of the stock, unpaid", zh: 不会回到库存，也没人付款}
        wrong: {en: It came back., zh: 它回到库存了。}
      - id: expires
        right-if: never
        text: {en: It returns when a TTL runs out, zh: TTL 归零后自动回到库存}
        wrong:
          en: "`DECR` leaves no record of who took what. A reservation that lapses is something that you must build."
          zh: "`DECR` 不会记下是谁扣的。超时回补的预扣机制，得你自己来做。"
  - id: twice
    before: {event: broke, verdict: stock, cause: resent, version: script}
    ask:
      en: "{thread} sends the script, the reply is lost, and the client sends it again. How many items leave the stock?"
      zh: "{thread} 发出脚本，回复丢了，客户端又发了一遍。库存会少几件？"
    lines: [sell-script]
    choices:
      - id: none
        right-if: never
        text: {en: "None: the sale fails", zh: 不会少：这笔业务失败了}
        wrong: {en: "Only the reply was lost. The script had run.", zh: 丢的只是回复，脚本已经执行过了。}
      - id: one
        right-if: never
        text: {en: "One: the script is atomic", zh: 一件：脚本是原子的}
        wrong:
          en: Atomic is not the same as safe to repeat. With no order id, the second run looks like a new customer.
          zh: 原子不等于幂等。没有订单 ID，第二遍看起来就是一位新顾客。
        misconception: {en: Atomic means exactly once., zh: 原子就是恰好执行一次。}
      - id: two
        right-if: {verdict: stock}
        text: {en: Two, zh: 两件}
        wrong: {en: The stock still adds up., zh: 库存仍然对得上。}
