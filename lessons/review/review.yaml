# The Review page. Each link is played by a test: its run must break `breaks`, and must not break `keeps`.
path:
  - lesson: setnx
    fault: {text: {en: Two sales read the same stock, zh: 两笔业务读到同一个库存}, link: /lessons/setnx, breaks: stock}
    fix: {text: {en: "`SETNX` lets one in at a time", zh: "`SETNX` 一次只放一个进来"}, link: "/lessons/setnx?side=fixed", keeps: stock}
    still: {text: {en: The holder may crash, zh: 持锁者可能宕机}, link: /lessons/expire, breaks: progress}
  - lesson: expire
    fault: {text: {en: A dead holder's key stays for ever, zh: 宕机者的 key 永远留着}, link: /lessons/expire, breaks: progress}
    fix: {text: {en: "`EXPIRE` gives it a TTL", zh: "`EXPIRE` 给它设上过期时间"}, link: "/lessons/expire?side=fixed", keeps: progress}
    still: {text: {en: That is a second command, zh: 这是第二条命令}, link: /lessons/atomic, breaks: progress}
  - lesson: atomic
    fault: {text: {en: "A crash between `SETNX` and `EXPIRE`", zh: 死在 `SETNX` 和 `EXPIRE` 之间}, link: /lessons/atomic, breaks: progress}
    fix: {text: {en: "One `SET … EX … NX`", zh: 一条 `SET … EX … NX`}, link: "/lessons/atomic?side=fixed", keeps: progress}
    still: {text: {en: Work may outlast the TTL, zh: 业务可能比 TTL 还长}, link: /lessons/token, breaks: exclusion}
  - lesson: token
    fault: {text: {en: A slow holder deletes the next one's key, zh: 超时的一方误删别人的锁}, link: /lessons/token, breaks: ownership}
    fix: {text: {en: "Store an id, and check it first", zh: 写入唯一标识，先核对再删}, link: "/lessons/token?side=fixed", keeps: ownership}
    still: {text: {en: The check can go out of date, zh: 核对的结果会过时}, link: /lessons/lua, breaks: ownership}
  - lesson: lua
    fault: {text: {en: "A freeze between `GET` and `DEL`", zh: 冻结在 `GET` 和 `DEL` 之间}, link: /lessons/lua, breaks: ownership}
    fix: {text: {en: Check and delete in one script, zh: 判断和删除放进一个脚本}, link: "/lessons/lua?side=fixed", keeps: ownership}
    still: {text: {en: It refuses its own holder, zh: 连持锁者自己也会被拦住}, link: /lessons/reentrant, breaks: exclusion}
  - lesson: reentrant
    fault: {text: {en: A nested call waits for itself, zh: 嵌套调用在等自己}, link: /lessons/reentrant, breaks: exclusion}
    fix: {text: {en: Count holds in a hash, zh: 用 hash 记录重入次数}, link: "/lessons/reentrant?side=fixed", keeps: exclusion}
    still: {text: {en: The TTL is still a guess, zh: TTL 仍然靠猜}, link: /lessons/renewal, breaks: exclusion}
  - lesson: renewal
    fault: {text: {en: Slow work outlasts any TTL, zh: 业务再慢一点，TTL 就不够}, link: /lessons/renewal, breaks: stock}
    fix: {text: {en: A watchdog renews it, zh: 看门狗自动续期}, link: "/lessons/renewal?side=fixed", keeps: stock}
    still: {text: {en: It must renew under the right id, zh: 续期必须用对 ID}, link: /lessons/timer-id, breaks: stock}
  - lesson: timer-id
    fault: {text: {en: The timer sends its own thread's id, zh: 定时器发的是自己的线程 ID}, link: /lessons/timer-id, breaks: stock}
    fix: {text: {en: Keep the holder's id in a field, zh: 把持锁者的 ID 存进字段}, link: "/lessons/timer-id?side=fixed", keeps: stock}
    still: {text: {en: A freeze stops the timer too, zh: 冻结会连定时器一起停住}, link: /lessons/fencing, breaks: stock}
  - lesson: local
    fault: {text: {en: "A mutex guards one process", zh: "本地锁只管得住一个进程"}, link: "/lessons/local", breaks: stock}
    fix: {text: {en: "Keep the lock in Redis", zh: "把锁放进 Redis"}, link: "/lessons/local?side=fixed", keeps: stock}
    still: {text: {en: "A command can time out", zh: "命令可能超时"}, link: "/lessons/errors", breaks: exclusion}
  - lesson: errors
    fault: {text: {en: "A time-out is taken for a yes", zh: "把超时当成了成功"}, link: "/lessons/errors", breaks: exclusion}
    fix: {text: {en: "Look at the key, and keep renewing", zh: "查一下 key，续期别停"}, link: "/lessons/errors?side=fixed", keeps: exclusion}
    still: {text: {en: "Errors can outlast the TTL", zh: "错误可能持续整个 TTL"}, link: "/lessons/errors?scenario=long-outage&side=fixed", breaks: exclusion}
  - lesson: fencing
    fault: {text: {en: A holder wakes and writes with no lock, zh: 持锁者醒来，没有锁还照写}, link: /lessons/fencing, breaks: stock}
    fix: {text: {en: The stock refuses an old token, zh: 库存拒绝过时的令牌}, link: "/lessons/fencing?side=fixed", keeps: stock, breaks: exclusion}
    still: {text: {en: A failover can repeat a token, zh: 主从切换会发出重复的令牌}, link: "/lessons/fencing?scenario=failover&side=fixed", breaks: stock}
  - lesson: redlock
    fault: {text: {en: A failover loses the key, zh: 主从切换丢了 key}, link: /lessons/redlock, breaks: exclusion}
    fix: {text: {en: Ask a majority of five nodes, zh: 向五个节点的多数派加锁}, link: "/lessons/redlock?side=fixed", keeps: exclusion}
    still: {text: {en: "A freeze, a clock jump or an empty restart", zh: 冻结、时钟跳变、丢数据重启}, link: "/lessons/redlock?scenario=freeze&side=fixed", breaks: exclusion}
  - lesson: wake
    fault: {text: {en: "A waiter misses the message", zh: "等锁的线程错过了消息"}, link: "/lessons/wake", breaks: progress}
    fix: {text: {en: "Subscribe, try again, and wake at the TTL", zh: "先订阅再重试，TTL 到了也醒"}, link: "/lessons/wake?side=fixed", keeps: progress}
    still: {text: {en: "Waiters are in no order", zh: "等锁不分先后"}, link: "/lessons/fair?scenario=passed-over", breaks: order}
  - lesson: fair
    fault: {text: {en: "A dead waiter blocks the queue", zh: "宕机的等待者堵死队列"}, link: "/lessons/fair", breaks: progress}
    fix: {text: {en: "Each turn has a deadline", zh: "叫号有截止时间"}, link: "/lessons/fair?side=fixed", keeps: progress}
    still: {text: {en: "A slow waiter loses its place", zh: "慢的等待者会过号"}, link: "/lessons/fair?scenario=slow-waiter&side=fixed", breaks: order}
  - lesson: read-write
    fault: {text: {en: "A dead reader is renewed with the rest", zh: "死掉的读者被一起续期"}, link: "/lessons/read-write", breaks: progress}
    fix: {text: {en: "A lease for each hold", zh: "每一份锁各有租约"}, link: "/lessons/read-write?side=fixed", keeps: progress}
    still: {text: {en: "Readers can starve a writer", zh: "读者可能饿死写者"}, link: "/lessons/read-write?scenario=starved&side=fixed", keeps: exclusion}
  - lesson: watch
    fault: {text: {en: "A write from a stale read", zh: "拿过时的读数去写"}, link: "/lessons/watch", breaks: stock}
    fix: {text: {en: "`WATCH`, `MULTI`, `EXEC`, and retry", zh: "`WATCH`、`MULTI`、`EXEC`，失败重试"}, link: "/lessons/watch?side=fixed", keeps: stock}
    still: {text: {en: "A crowd wastes most of its work", zh: "人一多，大半是白干"}, link: "/lessons/watch?scenario=crowd&side=fixed", keeps: stock}

glossary:
  - id: race
    word: {en: race condition, zh: 竞态条件}
    means: {en: A result that depends on the order in which threads happen to run., zh: 结果取决于各个线程碰巧以什么顺序执行。}
  - id: exclusion
    word: {en: mutual exclusion, zh: 互斥}
    means: {en: At most one thread is inside the locked code at a time., zh: 同一时刻，最多只有一个线程在执行被锁保护的代码（临界区）。}
  - id: oversell
    word: {en: oversell, zh: 超卖}
    means: {en: "To sell more than there is. Here the cause is a lost update: one write replaces another, so the stock falls too slowly.", zh: 卖出的超过了实际库存。这里的起因是丢失更新：一次写入盖掉了另一次，库存就少减了。}
  - id: flash-sale
    word: {en: flash sale, zh: 秒杀}
    means: {en: Very many requests for very few items at one moment., zh: 极多的请求在同一时刻抢极少的商品。}
  - id: atomic
    word: {en: atomic, zh: 原子性}
    means: {en: Nothing else runs in the middle of it. In Redis that does not mean that it is undone on an error., zh: 执行中途插不进别的命令。在 Redis 里，这不代表出错会回滚。}
  - id: deadlock
    word: {en: deadlock, zh: 死锁}
    means: {en: A thread waits for a lock that will never be released., zh: 线程在等一把永远不会释放的锁。}
  - id: ttl
    word: {en: TTL, zh: TTL}
    means: {en: "Time to live: how long until Redis deletes a key by itself.", zh: 过期时间，也就是再过多久 Redis 会自己删掉这个 key。}
  - id: lease
    word: {en: lease, zh: 租约}
    means: {en: "A lock that ends by itself after a time, whether or not its holder knows.", zh: 到时间就自动失效的锁，不管持锁者知不知道。}
  - id: owner-token
    word: {en: owner token, zh: 唯一标识}
    means: {en: "A value that only one holder has, stored in the key to say whose it is.", zh: 只属于某一个持锁者的值，写在 key 里，表明锁是谁的。}
  - id: reentrant
    word: {en: reentrant, zh: 可重入}
    means: {en: "The holder may take the lock again, and must release it as many times.", zh: 持锁者可以再次加锁，加了几次就要解几次。}
  - id: watchdog
    word: {en: watchdog, zh: 看门狗}
    means: {en: A timer in the holder's process that keeps resetting the TTL., zh: 持锁进程里的一个定时器，不断重置锁的 TTL，也就是续期。}
  - id: spin
    word: {en: spin, zh: 自旋}
    means: {en: "To wait by trying again in a loop, with or without a sleep.", zh: 用循环不断重试的办法等锁，中间可以休眠，也可以不休眠。}
  - id: freeze
    word: {en: freeze, zh: 冻结}
    means: {en: "A whole process stops for a while, timers too, as in a long garbage collection.", zh: 整个进程连同定时器都停一阵，比如一次很长的 GC 停顿。}
  - id: hang
    word: {en: hung, zh: 卡死}
    means: {en: "One thread never goes on, while its process and timers keep running.", zh: 某个线程再也不往下走，而进程和定时器都还在运行。}
  - id: failover
    word: {en: failover, zh: 主从切换}
    means: {en: "A replica takes over from a dead primary, without the writes that had not reached it.", zh: 主节点宕机后由从节点接替，还没复制过去的写入就丢了。}
  - id: fencing
    word: {en: fencing token, zh: fencing 令牌}
    means: {en: "A number that rises with each holder, so that the store can refuse an earlier one.", zh: 每换一个持锁者就变大的编号，存储凭它拒绝更早的持锁者。}
  - id: redlock
    word: {en: Redlock, zh: Redlock}
    means: {en: A lock that is held on a majority of independent Redis nodes., zh: 在多个互相独立的 Redis 节点上加锁，过半才算成功。}
  - id: idempotent
    word: {en: idempotent, zh: 幂等}
    means: {en: Doing it twice has the same effect as doing it once., zh: 执行两次和执行一次效果相同。}
  - id: mutex
    word: {en: mutex, zh: 互斥锁}
    means: {en: "A lock in one process's memory, which only that process's threads can see.", zh: "进程内存里的锁，也叫本地锁，只有这个进程的线程看得见。"}
  - id: time-out
    word: {en: time-out, zh: 命令超时}
    means: {en: "No reply came in time. The command may have run, or not.", zh: "回复没有按时到达。命令可能执行了，也可能没有。"}
  - id: pub-sub
    word: {en: Pub/Sub, zh: 发布订阅}
    means: {en: "Redis passes a message to whoever is subscribed to its channel just then, and keeps no copy.", zh: "Redis 把消息转给当时订阅了该频道的人，自己不留底。"}
  - id: fair-lock
    word: {en: fair lock, zh: 公平锁}
    means: {en: "A lock that lets waiters in by the order in which they came.", zh: "按先来后到放等待者进去的锁。"}
  - id: starvation
    word: {en: starve, zh: 饥饿}
    means: {en: "To keep a waiter out for as long as others keep getting in ahead of it.", zh: "别人不断抢在前面，某个等待者就一直轮不到。"}
  - id: read-write
    word: {en: read-write lock, zh: 读写锁}
    means: {en: "A lock that many readers can share, or one writer can hold alone.", zh: "可以由多个读者共用，或者由一个写者独占的锁。"}
  - id: optimistic
    word: {en: optimistic locking, zh: 乐观锁}
    means: {en: "Keeping nobody out, and starting again if the data has changed by the time of the write.", zh: "不拦任何人，写入时发现数据变过了，就从头再来。"}
  - id: verdict
    word: {en: verdict, zh: 检查项}
    means: {en: "One of the things that Lock Lab checks in a run, such as that the stock adds up.", zh: Lock Lab 在运行里检查的几件事之一，比如库存对不对得上账。}

interview:
  - id: synchronized
    ask: {en: "Redis runs one command at a time. Why is a lock needed, and why not `synchronized`?", zh: Redis 是单线程的，为什么还要加锁？用 `synchronized` 不行吗？}
    answer:
      en: Only each command is atomic. A sale reads and then writes, and another can read in between, which is a race condition. `synchronized` and `ReentrantLock` guard one JVM, and the rival is in another.
      zh: 原子的只是单条命令。一笔业务先读后写，别人可以插在中间读，这就是竞态条件。`synchronized` 和 `ReentrantLock` 只管得住一个 JVM，而对手在另一个 JVM 里。
    link: /lessons/local
    breaks: stock
    sources: [&locks {title: "Redis: Distributed locks", url: "https://redis.io/docs/latest/develop/clients/patterns/distributed-locks/"}]
  - id: finally
    ask: {en: "You unlock in `finally`. Why does the key still need a TTL?", zh: 已经在 `finally` 里解锁了，为什么还要设过期时间？}
    answer:
      en: A process that is killed runs no `finally`, and Redis does not tie a key to a connection. With no TTL, everyone else waits for ever.
      zh: 进程被杀时 `finally` 不会执行，Redis 的 key 也不和连接绑定。没有过期时间，别人就得永远等下去。
    link: /lessons/expire
    breaks: progress
    sources: [*locks]
  - id: two-commands
    ask: {en: "What is wrong with `setIfAbsent` followed by `expire`?", zh: 先 `setIfAbsent` 再 `expire`，有什么问题？}
    answer:
      en: A crash between them leaves a key with no TTL. Use `setIfAbsent(key, value, timeout)`, which sends one `SET … NX`. **Traps:** its `Boolean` is null in a pipeline or a transaction, and `set(key, value, 20)` sets no TTL, since that number is an offset.
      zh: 在两者之间宕机，就会留下一个不过期的 key。请用 `setIfAbsent(key, value, timeout)`，它只发一条 `SET … NX`。**坑**：它返回的 `Boolean` 在 pipeline 或事务里是 null；`set(key, value, 20)` 不会设置过期时间，那个数是偏移量。
    link: /lessons/atomic
    breaks: progress
    sources: [&values {title: "Spring Data Redis: ValueOperations.java", url: "https://github.com/spring-projects/spring-data-redis/blob/01034949d2de4ee359170da300c64553b16c572b/src/main/java/org/springframework/data/redis/core/ValueOperations.java"}]
  - id: wrong-delete
    ask: {en: "How can one thread delete another's lock, and how is that stopped?", zh: 为什么会误删别人的锁？怎么防？}
    answer:
      en: Its own key expires while it works, and its `DEL` removes the next holder's. Store a unique value, and delete only if it is still there. **Trap:** a thread id alone is unique only in one JVM, so put a UUID before it.
      zh: 业务还没做完，自己的 key 就过期了，它的 `DEL` 删掉的是下一个人的。写入唯一标识，核对一致才删。**坑**：线程 ID 只在一个 JVM 里唯一，前面要加上 UUID。
    link: /lessons/token
    breaks: ownership
    sources: [*locks]
  - id: why-lua
    ask: {en: "Why must the release be a Lua script?", zh: 解锁为什么一定要用 Lua 脚本？}
    answer:
      en: Between `GET` and `DEL` the key can expire and change hands. Redis runs a script with nothing in between. **Trap:** a script's arguments go through the template's serializer, so lock and unlock with the same template.
      zh: 在 `GET` 和 `DEL` 之间，key 可能过期再易主。Redis 执行脚本时插不进别的命令。**坑**：脚本参数要经过 template 的序列化器，加锁和解锁要用同一个 template。
    link: /lessons/lua
    breaks: ownership
    sources: [*locks, {title: "Spring Data Redis: Scripting", url: "https://github.com/spring-projects/spring-data-redis/blob/31b6736c6b8ea4cd98d5b0017d7472f1c3fb1c1f/src/main/antora/modules/ROOT/pages/redis/scripting.adoc"}]
  - id: reentrant
    ask: {en: "How is a Redis lock made reentrant?", zh: Redis 锁怎么实现可重入？}
    answer:
      en: Keep a hash whose field is the holder's id and whose value is a count. One script adds one, and another takes one off and deletes the key at zero. Redisson does this. **Trap:** it goes by thread, so a task in a thread pool is a stranger.
      zh: 用 hash：字段是持锁者的标识，值是重入次数。加锁脚本加一，解锁脚本减一，减到零才删除。Redisson 就是这么做的。**坑**：重入认的是线程，丢进线程池的任务算外人。
    link: /lessons/reentrant?side=fixed
    keeps: exclusion
    sources: [&source {title: "Redisson: RedissonLock.java", url: "https://github.com/redisson/redisson/blob/66863978b4a92093b97c1f8c96f182a77e81d50e/redisson/src/main/java/org/redisson/RedissonLock.java"}]
  - id: watchdog
    ask: {en: "How long should the TTL be? What does Redisson's watchdog do?", zh: 过期时间该设多长？Redisson 的看门狗是怎么回事？}
    answer:
      en: No length is right, so keep it short and renew it. Redisson's lasts 30 s, and is reset every 10 s while the holder's process lives. **Trap:** give a `leaseTime`, and there is no watchdog.
      zh: 设多长都不对，所以设短一点，再不断续期。Redisson 默认 30 秒，只要持锁进程还活着，每 10 秒重置一次。**坑**：一旦传了 `leaseTime`，看门狗就不启动。
    link: /lessons/renewal?side=fixed
    keeps: stock
    sources: [&redisson {title: "Redisson: Locks and synchronizers", url: "https://github.com/redisson/redisson/blob/66863978b4a92093b97c1f8c96f182a77e81d50e/docs/data-and-services/locks-and-synchronizers.md"}, *source]
  - id: timer-thread
    ask: {en: "Your own watchdog raises no error and renews nothing. Why?", zh: 自己写的看门狗不报错，却续不上期，为什么？}
    answer:
      en: It asks for `Thread.currentThread().getId()` on the timer's thread, which holds nothing. Read the id once, on the thread that locks. **Trap:** `unlock()` on another thread throws `IllegalMonitorStateException` for the same reason.
      zh: 它在定时器线程上取 `Thread.currentThread().getId()`，而那个线程并没有持锁。ID 只能在加锁的线程上取一次。**坑**：同理，在别的线程上 `unlock()` 会抛 `IllegalMonitorStateException`。
    link: /lessons/timer-id
    breaks: stock
    sources: [*redisson]
  - id: gc-pause
    ask: {en: "With a watchdog, can two threads still hold the lock?", zh: 有了看门狗，还会有两个线程同时持锁吗？}
    answer:
      en: Yes. A long pause stops the watchdog too, and the holder wakes with no idea that its lease is gone. Only the store can stop its write, by refusing an old fencing token.
      zh: 会。长时间的 GC 停顿会连看门狗一起冻结，持锁者醒来时并不知道锁已过期。能拦住它写入的只有存储那一端：拒绝过时的 fencing 令牌。
    link: /lessons/fencing
    breaks: exclusion
    sources: [&kleppmann {title: "Kleppmann: How to do distributed locking", url: "https://martin.kleppmann.com/2016/02/08/how-to-do-distributed-locking.html"}]
  - id: failover
    ask: {en: "Does a replica make the lock safe?", zh: 加了从节点，锁就安全了吗？}
    answer:
      en: No. The primary answers before it replicates, so the replica may take over without the key. `WAIT`, which waits for replicas to confirm a write, makes that rarer and does not rule it out.
      zh: 不安全。主节点先回复、后复制，从节点接替时可能没有这个 key。`WAIT` 命令能等从节点确认写入，但只能降低概率，不能杜绝。
    link: /lessons/redlock
    breaks: exclusion
    sources: [*locks, {title: "Redis: WAIT", url: "https://redis.io/docs/latest/commands/wait/"}]
  - id: redlock
    ask: {en: "What is Redlock, and why is it disputed?", zh: Redlock 是什么？为什么有争议？}
    answer:
      en: It takes the key on most of five independent nodes, within the TTL. It outlives two dead nodes, but a pause, a clock jump or an empty restart can still give two holders. Redisson has deprecated its own.
      zh: 在五个互相独立的节点上加锁，有效期内过半才算成功。挂两个节点没关系，但进程冻结、时钟跳变、丢数据重启仍会造成两个持锁者。Redisson 已经废弃了自己的实现。
    link: /lessons/redlock?scenario=clock-jump&side=fixed
    breaks: exclusion
    sources: [*kleppmann, {title: "antirez: Is Redlock safe?", url: "http://antirez.com/news/101"}, *redisson]
  - id: transactional
    ask: {en: "What goes wrong with a lock inside a `@Transactional` method?", zh: 在 `@Transactional` 方法里加锁，会有什么问题？}
    answer:
      en: The proxy commits after the method returns, so the unlock comes first, and the next holder reads old data. Lock outside the transaction. **Trap:** calling such a method through `this` passes the proxy by.
      zh: 代理要等方法返回后才提交，解锁就跑到了提交前面，下一个持锁者会读到旧数据。锁要包在事务外面。**坑**：通过 `this` 自调用不经过代理，事务不会生效。
    link: /lessons/early-unlock
    breaks: stock
    sources: [{title: "Spring: Using @Transactional", url: "https://docs.spring.io/spring/reference/data-access/transaction/declarative/annotations.html"}, {title: "Redisson issue 2183", url: "https://github.com/redisson/redisson/issues/2183"}]
  - id: timeout
    ask: {en: "Locking timed out. Is it safe to try again?", zh: 加锁超时了，直接重试安全吗？}
    answer:
      en: The command may have run, with only its reply lost. A reentrant lock then counts two holds, and the watchdog renews the spare one for ever. Make the script idempotent.
      zh: 命令可能已经执行了，丢的只是回复。可重入锁会因此多记一层，看门狗就永远给它续期。脚本要做成幂等的。
    link: /lessons/lost-reply
    breaks: progress
    sources: [{title: "Redisson issue 7367", url: "https://github.com/redisson/redisson/issues/7367"}]
  - id: no-lock
    ask: {en: "Does a flash sale need a lock at all?", zh: 秒杀扣库存，一定要加锁吗？}
    answer:
      en: No. One script can check the stock and take an item, and there is then no lock to lose. It still needs an order id against resends, and a way to put back what is never paid for.
      zh: 不一定。用一个脚本检查并扣减库存，就没有锁可丢了。不过还得用订单 ID 防重发，并把没付款的库存补回去。
    link: /lessons/choose?side=fixed
    keeps: stock
    sources: [{title: "Redis: Scripting with Lua", url: "https://redis.io/docs/latest/develop/programmability/eval-intro/"}]
  - id: try-lock
    ask: {en: "How does Redisson's `tryLock` wait? Does it spin?", zh: Redisson 的 `tryLock` 是怎么等锁的？是自旋吗？}
    answer:
      en: With no argument it tries once. With a wait time, a refusal returns the key's TTL. The thread subscribes to the lock's channel, and sleeps until a release is published, that TTL ends or its time is up. Then it tries again. **Trap:** check the result before you work or unlock.
      zh: 不带参数只试一次。带了等待时间，加锁失败时会拿到 key 的剩余 TTL，线程订阅这把锁的频道，一直睡到收到解锁消息、TTL 走完或者等待超时，再重试。**坑**：一定要先判断返回值，再做业务和解锁。
    link: /lessons/wake?scenario=polling&side=fixed
    keeps: progress
    sources: [*source, *redisson]
  - id: other-locks
    ask: {en: "What are Redisson's fair, read-write and multi-locks for?", zh: Redisson 的公平锁、读写锁和联锁各有什么用？}
    answer:
      en: The plain lock promises no order. The fair lock queues its waiters, and each that has died delays the rest. A read-write lock lets in many readers or one writer. A multi-lock treats several locks as one, and needs them all.
      zh: 普通锁不保证顺序。公平锁让等待者排队，排队的线程宕机会耽误后面的人。读写锁允许多个读者，或者一个写者。联锁（MultiLock）把几把锁当成一把，全部加上才算成功。
    link: /lessons/fair?side=fixed
    keeps: order
    sources: [*redisson, *source]
  - id: segments
    ask: {en: "One lock allows only 50 sales a second. How does splitting it help?", zh: 一把锁每秒只能卖 50 单，分段锁怎么提速？}
    answer:
      en: A sale that holds the lock for 20 ms allows 50 a second. Split the stock into ten parts with a lock each, and ten sales can run at once. A request that finds its part empty must unlock it and try another, and the total is no longer one number.
      zh: 每单持锁 20 毫秒，一秒就只能卖 50 单。把库存拆成十段，每段一把锁，就能同时卖十单。代价是：某一段卖空了，请求得先解锁再换一段；总库存也不再是一个数。
    load: /load?version=final&segments=10&work=20&stock=1000
    sources: [{title: 分布式锁的高并发优化, url: "http://www.1000bd.com/Article/Index/1095271"}]
  - id: watch
    ask: {en: "How do `WATCH` and `SELECT … FOR UPDATE` compare with this lock?", zh: "`WATCH` 和 `SELECT … FOR UPDATE`，跟分布式锁比怎么样？"}
    answer:
      en: "`WATCH` is optimistic. Nobody waits, and `EXEC` does nothing if the key has changed, so under contention most tries are wasted. `FOR UPDATE` is pessimistic. It holds the rows until the transaction ends, so the lock and the write cannot part. Each guards only its own store."
      zh: "`WATCH` 是乐观锁：谁都不用等，key 被改过 `EXEC` 就不执行，所以竞争激烈时大多数尝试都白费。`FOR UPDATE` 是悲观锁：行锁一直持有到事务结束，锁和写入不会脱节。两者都只管得住自己那个存储。"
    link: /lessons/watch?scenario=crowd&side=fixed
    keeps: stock
    sources: [{title: "Redis: Transactions", url: "https://redis.io/topics/transactions/"}, {title: "PostgreSQL: Explicit locking", url: "https://www.postgresql.org/docs/9.6/static/explicit-locking.html#LOCKING-ROWS"}]
  - id: zookeeper
    ask: {en: "Why might you choose ZooKeeper or etcd?", zh: 什么时候该用 ZooKeeper 或 etcd？}
    answer:
      en: They confirm a write only once a majority has it, so a failover loses no lock. In ZooKeeper each client makes an ephemeral sequential node, and watches only the one before its own. But a frozen holder still loses its session or lease unawares, so the store must check a token, such as etcd's revision.
      zh: 它们要过半节点写入才确认，换主不会丢锁。ZooKeeper 里每个客户端创建一个临时顺序节点，只监听排在自己前面的那一个。但持锁者冻结时，照样会不知不觉地丢掉会话或租约，所以存储仍要校验令牌，比如 etcd 的 revision。
    no-run:
      en: Lock Lab runs only Redis. [Lesson 14](/lessons/fencing) shows the frozen holder, which these stores have too.
      zh: Lock Lab 只运行 Redis。冻结的持锁者在这些存储上同样存在，见[第 14 课](/lessons/fencing)。
    sources: [{title: "ZooKeeper: Recipes", url: "https://github.com/apache/zookeeper/blob/3677123f7557d35eb3a848e127ec9b2e554dae13/zookeeper-docs/src/main/resources/markdown/recipes.md"}, {title: "etcd: Notes on lock and lease", url: "https://etcd.io/docs/v3.5/learning/why/#notes-on-the-usage-of-lock-and-lease"}]
  - id: split-brain
    ask: {en: "What does a Sentinel split brain do to the lock?", zh: 哨兵模式下发生脑裂，锁会怎样？}
    answer:
      en: Sentinel promotes a replica while a client can still reach the old primary. That client goes on renewing there, so there are two holders, and it is never told. `min-replicas-to-write` with `min-replicas-max-lag` makes the old primary refuse writes after a while. That shortens the overlap, and does not remove it.
      zh: 哨兵提升了从节点，而某个客户端还连得上旧的主节点。它在那边照常续期，于是有了两个持锁者，它自己还毫不知情。配置 `min-replicas-to-write` 和 `min-replicas-max-lag`，能让旧主节点过一会儿就拒绝写入。这只能缩短重叠的时间，不能消除它。
    no-run:
      en: Here a primary is replaced only once it is dead, so there are never two. [Lesson 15](/lessons/redlock) shows the key that a failover loses.
      zh: 这里的主节点只有宕机后才会被接替，不会同时出现两个。主从切换怎样丢 key，见[第 15 课](/lessons/redlock)。
    sources: [{title: "Redis: Sentinel", url: "https://redis.io/docs/latest/operate/oss_and_stack/management/sentinel/"}]
