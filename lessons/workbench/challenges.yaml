# In rising difficulty. par is the length of the search's shortest win, or 0 if
# the lock holds. docs/search.md says how to add one.

- id: first-race
  title: {en: A first race, zh: 第一个竞态条件}
  brief:
    en: Make two sales take only one item off the stock, with no fault.
    zh: 不制造任何故障，让两笔订单只扣掉一件库存。
  idea:
    en: A sale reads, works and then writes. Can the other one read before that write?
    zh: 一笔业务先读、再干活、最后才写。能不能让另一个服务赶在写之前读？
  moral:
    en: Reading and writing are two commands, and another service can read between them. Both then write the same number, and one sale vanishes. A lock makes the pair one turn.
    zh: 读和写是两条命令，别的服务可以插在中间读到同一个值。两边写回同一个数，一笔扣减就丢了。加锁就是为了让这两步不被打断。
  version: nolock
  fixed: setnx
  stagger: 1s # B arrives just as A is about to write, so Next alone breaks nothing
  breaks: stock
  faults: []
  budget: 0
  par: 6

- id: orphan
  title: {en: The orphaned key, zh: 没人管的锁}
  brief:
    en: Leave a service waiting for ever, with one crash.
    zh: 用一次宕机，让一个服务永远等下去。
  idea:
    en: "Only one piece of code ever deletes this key. Whose is it?"
    zh: 能删掉这个 key 的代码只有一处。它在谁的进程里？
  moral:
    en: Only the holder deletes the key, and a dead process runs no deferred unlock. Without a TTL, nothing else will ever remove it.
    zh: key 只能靠持锁者来删，而进程一死，defer 里的解锁也不会执行。没有 TTL，就再也没人删它了。
    en.java: Only the holder deletes the key, and a dead process runs no `finally`. Without a TTL, nothing else will ever remove it.
    zh.java: key 只能靠持锁者来删，而进程一死，finally 里的解锁也不会执行。没有 TTL，就再也没人删它了。
  version: setnx
  fixed: atomic
  breaks: progress
  faults: [crash]
  budget: 1
  par: 3

- id: mind-the-gap
  title: {en: "SETNX, then EXPIRE", zh: 先 SETNX，再 EXPIRE}
  brief:
    en: "This lock sets a TTL: leave a service waiting for ever anyway, with one crash."
    zh: 这把锁设置了 TTL，请用一次宕机，照样让一个服务永远等下去。
  idea:
    en: "Watch the key's TTL at every step. Does it always have one?"
    zh: 每一步都看看 key 的 TTL。它一直都有吗？
  moral:
    en: Between SETNX and EXPIRE the key has no TTL, and a crash there leaves it for good. SET with NX and EX does both in one command.
    zh: SETNX 和 EXPIRE 之间，key 是没有 TTL 的，在这里宕机它就永远留下了。SET 带上 NX 和 EX，一条命令就能做完两件事。
  version: expire
  fixed: atomic
  breaks: progress
  faults: [crash]
  budget: 1
  par: 3

- id: one-command
  title: {en: One command, zh: 一条命令}
  brief:
    en: "This lock takes the key with SET NX EX: leave a service waiting for ever, with one crash."
    zh: 这把锁用 SET NX EX 加锁，请用一次宕机，让一个服务永远等下去。
  idea:
    en: "A waiter is stuck for ever only behind a key with no TTL. Is there a moment with such a key?"
    zh: 只有碰上没有 TTL 的 key，才会永远等下去。有没有哪一刻存在这样的 key？
  moral:
    en: The key never exists without its TTL, so wherever the holder dies, the lease runs out and a waiter gets in.
    zh: key 从出现的那一刻起就带着 TTL。持锁者无论死在哪一步，锁都会过期，等待者总能拿到。
  version: atomic
  fixed: lua
  breaks: progress
  faults: [crash]
  budget: 1
  par: 0

- id: overtime
  title: {en: Overtime, zh: 业务超时}
  brief:
    en: Get two services to hold the lock at once, by slowing one sale.
    zh: 让一笔业务变慢，使两个服务同时持有锁。
  idea:
    en: Redis goes by the TTL, and the holder by its work. Which ends first?
    zh: Redis 只看 TTL，持锁者只管干活。哪一个先结束？
  moral:
    en: A TTL is a guess at how long the work takes. When the work outlasts it, Redis gives the lock to the next service and tells the first nothing.
    zh: TTL 只是对业务耗时的估计。业务一旦超过它，Redis 就把锁给了下一个服务，而前一个毫不知情。
  version: atomic
  fixed: renewal
  breaks: exclusion
  faults: [slow]
  budget: 1
  par: 6

- id: not-yours
  title: {en: "Whose key?", zh: 删了谁的锁}
  brief:
    en: Make one service delete the other's key, by slowing one sale.
    zh: 让一笔业务变慢，使一个服务删掉另一个服务的 key。
  idea:
    en: "`DEL` does not ask whose key it is. Whose can it be, by the time that it is sent?"
    zh: "`DEL` 不问 key 是谁的。等它发出去的时候，key 可能是谁的？"
  moral:
    en: DEL removes whatever is there. After an overrun, that is the next holder's key. Store who set it, and check before deleting.
    zh: DEL 不管 key 是谁的，照删不误。业务超时之后，那已经是下一个持锁者的锁了。要在 value 里记下持锁者，删除前先核对。
  version: atomic
  fixed: token
  breaks: ownership
  faults: [slow]
  budget: 1
  par: 8

- id: before-commit
  title: {en: Lock and commit, zh: 锁与事务}
  brief:
    en: "This sale runs in a transaction: lose an update of the stock, with no fault."
    zh: 这笔业务跑在事务里，请不制造任何故障，让一次库存扣减丢失。
  idea:
    en: "Look at which comes first in the sale: the unlock, or the write."
    zh: 看看这笔业务里哪个在前：解锁，还是写库存。
  moral:
    en: The lock is released before the commit lands, so the next holder reads the old stock. The lock must go around the whole transaction.
    zh: 事务还没提交，锁就释放了，下一个持锁者读到的是旧库存。锁必须包住整个事务。
  version: lua+early-unlock
  fixed: lua+late-unlock
  stagger: 1.2s # B arrives just as the commit lands
  breaks: stock
  faults: []
  budget: 0
  par: 12

- id: name-tag
  title: {en: A name on the key, zh: 写上名字}
  brief:
    en: "This lock checks the owner first: make one service delete the other's key, by slowing one sale."
    zh: 这把锁会先核对持锁者，请让一笔业务变慢，使一个服务删掉另一个服务的 key。
  idea:
    en: "The check is fooled only if the key changes hands just after it. Where does slow work add its time?"
    zh: 只有 key 恰好在核对之后易主，才骗得过它。业务变慢，多出来的时间加在哪里？
  moral:
    en: Slow work delays the check and the delete together, so the check sees the new owner and nothing is deleted. It takes a pause between the two to fool it.
    zh: 业务变慢只会把核对和删除一起推迟，核对时发现锁已易主，就不会删。要骗过它，得让停顿恰好落在这两步之间。
  version: token
  fixed: lua
  breaks: ownership
  faults: [slow]
  budget: 1
  par: 0

- id: check-then-act
  title: {en: "Check, then delete", zh: 先判断，再删除}
  brief:
    en: Make one service delete the other's key, with one freeze.
    zh: 用一次冻结，让一个服务删掉另一个服务的 key。
  idea:
    en: "The answer to `GET` can go out of date. How long can the next command be kept waiting?"
    zh: "`GET` 的结果是会过时的。它后面那条命令，能被耽搁多久？"
  moral:
    en: GET said that the key was its own, and that was no longer true when DEL arrived. A script checks and deletes with nothing in between.
    zh: GET 的时候锁确实是自己的，等 DEL 发出去就不是了。用 Lua 脚本，判断和删除之间才插不进别的命令。
  version: token
  fixed: lua
  breaks: ownership
  faults: [freeze]
  budget: 1
  par: 10

- id: inner-call
  title: {en: The inner call, zh: 内层调用}
  brief:
    en: "This sale locks twice: get two services to hold the lock at once, with no fault."
    zh: 这笔业务会加两次锁，请不制造任何故障，让两个服务同时持有锁。
  idea:
    en: The inner call is refused like any stranger. What ends its wait, and who else is waiting?
    zh: 内层调用会像外人一样被拒绝。什么能结束它的等待？这时还有谁在等？
  moral:
    en: The inner call waits for its own key until the TTL removes it. Then anyone may take the lock, while the outer call still counts on it.
    zh: 内层调用在等自己的锁，一直等到它过期。这时谁都能抢到锁，而外层还以为自己拿着。
  version: lua+nested
  fixed: reentrant+nested
  stagger: 4s # B arrives just as A is about to write
  breaks: exclusion
  faults: []
  budget: 0
  par: 10

- id: wrong-thread
  title: {en: A timer that renews, zh: 续期定时器}
  brief:
    en: "This lock has a renewal timer: lose an update of the stock, by slowing one sale."
    zh: 这把锁带续期定时器，请让一笔业务变慢，使一次库存扣减丢失。
  idea:
    en: "Watch what the timer's script answers. Does the TTL go back up?"
    zh: 看看定时器的脚本返回了什么。TTL 涨回去了吗？
  moral:
    en: The timer runs on another thread and renews under that thread's id, which holds nothing. The lease runs out as if there were no timer.
    zh: 定时器跑在另一个线程上，续期用的是那个线程的 id，而它并没有持锁。于是锁照常过期，定时器形同虚设。
  version: timerid
  fixed: renewal
  breaks: stock
  faults: [slow]
  budget: 1
  par: 12

- id: watchdog
  title: {en: The watchdog, zh: 看门狗}
  brief:
    en: Get two services to hold a renewed lock at once, by slowing one sale.
    zh: 让一笔业务变慢，使两个服务同时持有一把会续期的锁。
  idea:
    en: "A second holder needs the key to go. Does slow work stop the renewals?"
    zh: 要有第二个持锁者，key 得先消失。业务变慢，会让续期停下吗？
  moral:
    en: Slow work does not stop the timer, so the lease lasts as long as the work does. Only something that stops the renewals, or loses the key, lets a second holder in.
    zh: 业务再慢，定时器也照常运行，业务跑多久，锁就续多久。除非续期停了或者 key 丢了，否则第二个人进不来。
  version: renewal
  fixed: fencing
  breaks: exclusion
  faults: [slow]
  budget: 1
  par: 0

- id: undead
  title: {en: "Alive, but stuck", zh: 活着，但卡死了}
  brief:
    en: Leave a service waiting for ever, with one hung thread.
    zh: 让一个线程卡死，使另一个服务永远等下去。
  idea:
    en: "The timer and the worker are two threads. Which of them keeps the key alive?"
    zh: 定时器和业务是两个线程。是哪一个在给 key 续命？
  moral:
    en: The timer knows that the process is alive, not that the work is moving. It renews for a hung worker for ever, unless a hold has a cap.
    zh: 定时器只知道进程还活着，不知道业务有没有进展。不给持锁时间设上限，它就会替卡死的线程永远续下去。
  version: renewal
  fixed: capped
  breaks: progress
  faults: [hang]
  budget: 1
  par: 3

- id: stop-the-world
  title: {en: Stop the world, zh: 全局停顿}
  brief:
    en: Lose an update of the stock under a renewed lock, with one freeze.
    zh: 用一次冻结，在会续期的锁下让一次库存扣减丢失。
  idea:
    en: "A freeze stops the timer too. Where is a holder that is about to write an old number?"
    zh: 冻结会连定时器一起停住。持锁者在哪一段，手里攥着一个还没写回的旧值？
  moral:
    en: A freeze stops the timer too. The holder wakes with no idea that its lease is gone, and writes. Only the stock itself can refuse that write, by a fencing token.
    zh: 冻结会连定时器一起停住。持锁者醒来后不知道锁已过期，照样去写。能拒绝这次写入的只有库存那一端，靠的是 fencing 令牌。
  version: renewal
  fixed: fencing
  breaks: stock
  faults: [freeze]
  budget: 1
  par: 10

- id: said-twice
  title: {en: No lock needed, zh: 不用锁也行}
  brief:
    en: "This sale is one atomic script: make the stock go wrong, with one lost reply."
    zh: 这笔业务只是一段原子脚本，请用一次回复丢失，让库存对不上账。
  idea:
    en: "A client that hears nothing sends its command again. What does this one do the second time?"
    zh: 客户端收不到回复就会重发。这条命令执行第二遍会怎样？
  moral:
    en: Atomic is not idempotent. The client cannot tell a lost request from a lost reply, so it sends the script again, and one sale takes two items.
    zh: 原子不等于幂等。客户端分不清丢的是请求还是回复，只好重发，结果一笔订单扣了两件库存。
  version: script
  fixed: lua
  breaks: stock
  faults: [lost-reply]
  budget: 1
  par: 2

- id: counted-twice
  title: {en: Counting holds, zh: 重入计数}
  brief:
    en: Leave a service waiting for ever, with one lost reply.
    zh: 用一次回复丢失，让一个服务永远等下去。
  idea:
    en: Find a command that does something else when it runs twice, and then follow the count.
    zh: 找一条执行两遍结果就不一样的命令，然后盯住计数。
  moral:
    en: The resent script counts as a second hold. One unlock leaves a count of one, and the timer renews it for ever. Set the depth instead of adding to it.
    zh: 重发的脚本被当成了一次重入。解锁一次后计数还剩 1，定时器就永远续下去。应该直接写入重入深度，而不是累加。
  version: renewal
  fixed: idempotent
  breaks: progress
  faults: [lost-reply]
  budget: 1
  par: 3

- id: fenced-in
  title: {en: The fence, zh: fencing 令牌}
  brief:
    en: Lose an update of a fenced stock, with two freezes.
    zh: 用两次冻结，在有 fencing 令牌保护时让一次库存扣减丢失。
  idea:
    en: "A stale write lands only if the stock has not seen a newer token. When does it first see one?"
    zh: 只有库存还没见过更新的令牌，过时的写入才能成功。库存最早什么时候见到它？
  moral:
    en: Two services can still believe that they hold the lock. But the stock remembers the newest token and refuses any older one, so the late write never lands.
    zh: 两个服务仍可能都以为自己持有锁。但库存记得见过的最新 token，更旧的一律拒绝，迟到的写入落不了地。
  version: fencing
  fixed: script
  breaks: stock
  faults: [freeze]
  budget: 2
  par: 0

- id: promoted
  title: {en: Three and a replica, zh: 三个服务，一主一从}
  brief:
    en: With three services, lose an update of the stock, with one failover.
    zh: 在三个服务之间，用一次主从切换让一次库存扣减丢失。
  idea:
    en: "The primary answers before the replica has heard. What is lost in that gap?"
    zh: 主节点先回复，从节点后同步。这个空当里会丢掉什么？
  moral:
    en: The primary says yes before the replica has the key. Promote the replica in that gap and the lock is free again, while its holder works on.
    zh: 主节点答应加锁时，key 还没复制到从节点。恰在这时切换，锁就又空了出来，而持锁者还在继续干活。
  version: lua
  fixed: redlock
  clients: 3
  breaks: stock
  faults: [failover]
  budget: 1
  par: 9

- id: past-the-cap
  title: {en: A cap on every hold, zh: 持锁有上限}
  brief:
    en: "This lock caps each hold: leave a service waiting for ever anyway, with one hung thread."
    zh: 这把锁限制了持锁时长，请让一个线程卡死，照样使另一个服务永远等下去。
  idea:
    en: The cap is a timer, and something stops it. Is renewal stopped at the same time?
    zh: 上限也是一个定时器，有代码会停掉它。那时续期也停了吗？
  moral:
    en: Unlock stops the cap before it sends the release, and leaves the renewal running. A thread that hangs just there is renewed for ever. Stop the renewal first.
    zh: Unlock 先停掉了上限定时器，才去发释放命令，续期却没停。线程恰好卡死在这里，锁就会永远续下去。应该先停续期。
  version: capped
  fixed: cancel
  breaks: progress
  faults: [hang]
  budget: 1
  par: 6

- id: back-from-the-dead
  title: {en: The other side of a failover, zh: 主从切换的另一面}
  brief:
    en: Leave a service waiting for ever, with one failover.
    zh: 用一次主从切换，让一个服务永远等下去。
  idea:
    en: Any write can be lost in a failover, and a release is a write.
    zh: 主从切换时，任何写入都可能丢，而解锁也是一次写入。
  moral:
    en: A release can be lost as well as an acquire. The promoted replica still has the key, and the old holder's timer, never stopped, finds it and renews it for ever.
    zh: 加锁会丢，解锁同样会丢。新的主节点上 key 还在，而旧持锁者的定时器没有停，发现锁还是自己的，就永远续了下去。
  version: renewal
  fixed: cancel
  breaks: progress
  faults: [failover]
  budget: 1
  par: 8

- id: token-amnesia
  title: {en: "Who counts the tokens?", zh: token 从哪来}
  brief:
    en: Lose an update of a fenced stock, with two faults, each a freeze or a node restart.
    zh: 用两次故障（冻结或节点清空重启），在有 fencing 令牌保护时让一次库存扣减丢失。
  idea:
    en: "The fence needs each token to be higher than the last. Where is the counter kept?"
    zh: 令牌必须一个比一个大才有用。计数器放在哪里？
  moral:
    en: The counter lives beside the lock and is lost with it, so two holders get the same token. A fence is only as sound as whatever numbers its tokens.
    zh: 计数器和锁放在同一个节点上，一起丢了，于是两个持锁者拿到了相同的 token。发号的地方不可靠，fencing 就不可靠。
  version: fencing
  fixed: script
  breaks: stock
  faults: [freeze, node-restart]
  budget: 2
  par: 8

- id: two-down
  title: {en: Five nodes, zh: 五个节点}
  brief:
    en: Leave Redlock's only client waiting for ever, by killing two nodes.
    zh: 让两个节点宕机，使 Redlock 唯一的客户端永远等下去。
  idea:
    en: Count the votes that it needs, and the nodes that would be left.
    zh: 数一数它需要几票，再数一数还剩几个节点。
  moral:
    en: Three of five nodes are still a majority, and a silent node only counts as a no. It would take a third death to stop Redlock.
    zh: 五个节点剩下三个，仍然是多数派，没有响应的节点只算一张反对票。要再倒下一个，Redlock 才会停摆。
  version: redlock
  fixed: fencing
  clients: 1
  breaks: progress
  faults: [failover]
  budget: 2
  par: 0

- id: second-vote
  title: {en: Two majorities, zh: 两个多数派}
  brief:
    en: Get two services to hold Redlock at once, by restarting one node.
    zh: 让一个节点清空重启，使两个服务同时持有 Redlock。
  idea:
    en: "Two majorities of five must share a node. Can that node be made to say yes twice?"
    zh: 五个节点的两个多数派必有一个公共节点。能不能让它答应两次？
  moral:
    en: Any two majorities share a node, and Redlock relies on that node to remember its vote. One that restarts empty votes twice. It must stay out for a whole TTL first.
    zh: 任意两个多数派必有一个公共节点，Redlock 靠的就是它记得自己投过票。清空重启后它会再投一次，所以重启的节点必须先等满一个 TTL。
  version: redlock
  fixed: script
  breaks: exclusion
  faults: [node-restart]
  budget: 1
  par: 11

- id: break-redlock
  title: {en: Break Redlock, zh: 攻破 Redlock}
  brief:
    en: With all five nodes healthy, lose an update of the stock under Redlock, with one freeze.
    zh: 五个节点全部正常，请用一次冻结，在 Redlock 下让一次库存扣减丢失。
  idea:
    en: The five nodes guard the key, and none guards the stock. Where is it too late to tell the holder?
    zh: 五个节点守的是 key，没有一个在守库存。到了哪一步，再通知持锁者就来不及了？
  moral:
    en: Redlock checks the time before the write is sent, and cannot recall it afterwards. No number of nodes helps with a pause in the client. The stock must check a token.
    zh: Redlock 只能在写入发出之前检查时间，发出之后就收不回来了。客户端自己停顿，节点再多也没用，必须由库存那一端校验 token。
  version: redlock
  fixed: fencing
  breaks: stock
  faults: [freeze]
  budget: 1
  par: 27

- id: no-answer
  title: {en: No answer, zh: 没有回答}
  brief:
    en: Get two services to hold this lock at once, by making one command time out.
    zh: 让一条命令超时，使两个服务同时持有这把锁。
  idea:
    en: What does this lock conclude when Redis says nothing, and when would that be untrue?
    zh: Redis 不吭声的时候，这把锁会得出什么结论？这个结论什么时候不成立？
  moral:
    en: A lock that lets you in when Redis fails is no lock at the very time when things go wrong. Without a yes, do no work.
    zh: Redis 一出错就放行的锁，恰恰在最乱的时候不起作用。没有得到肯定的答复，就不要做业务。
  version: hopeful
  fixed: careful
  breaks: exclusion
  faults: [error]
  budget: 1
  par: 2

- id: overslept
  title: {en: Overslept, zh: 睡过头}
  brief:
    en: Leave a waiter asleep for ever, with no fault at all. You only choose who goes next.
    zh: 不用任何故障，只靠安排先后顺序，让一个等锁的线程永远睡下去。
  idea:
    en: Being refused and subscribing are two commands. What could fit between them?
    zh: 加锁失败和订阅是两条命令。它们中间塞得下什么？
  moral:
    en: A release between the refusal and the subscription is heard by nobody. Subscribe first, and then try again.
    zh: 释放要是发生在加锁失败和订阅之间，就没有人听得到。应当先订阅，再试一次。
  version: listen
  fixed: wake
  stagger: 1s
  breaks: progress
  par: 7

- id: queue-jumper
  title: {en: Jump the queue, zh: 插个队}
  brief:
    en: Get a service into the fair lock ahead of a live one that asked first, with one freeze.
    zh: 用一次冻结，让一个服务抢在先来的、还活着的服务前面拿到公平锁。
  idea:
    en: How does this lock decide that a waiter is dead?
    zh: 这把锁凭什么认定一个等待者已经死了？
  moral:
    en: A deadline cannot tell slow from dead. A queue with none keeps the order, and then one dead waiter stops it for good.
    zh: 截止时间分不清是慢还是死。不设截止时间的队列守得住顺序，可只要死一个等待者，它就永远停摆。
  version: fair
  fixed: queue
  clients: 3
  breaks: order
  faults: [freeze]
  budget: 1
  par: 11

- id: ghost-reader
  title: {en: The ghost reader, zh: 幽灵读者}
  brief:
    en: A and B read, and C writes. Keep C out for ever, with one crash.
    zh: A 和 B 是读者，C 是写者。用一次宕机，让 C 永远进不去。
  idea:
    en: A dead reader's key would expire. Who else could keep it alive?
    zh: 读者死了，key 本该过期。还有谁能给它续命？
  moral:
    en: With one count and one TTL, renewing any reader renews them all. Each hold needs a lease of its own.
    zh: 只有一个计数、一个 TTL，给任何一个读者续期，就等于给所有读者续期。每一份锁都得有自己的租约。
  version: readers
  fixed: readwrite
  clients: 3
  breaks: progress
  faults: [crash]
  budget: 1
  par: 3

- id: optimist
  title: {en: The optimist, zh: 乐观主义者}
  brief:
    en: Lose an update of the stock under `WATCH`, with one freeze of any length.
    zh: 用一次冻结，多久都行，在 `WATCH` 之下让一次库存扣减丢失。
  idea:
    en: A freeze beat every lease. What is checked here, by whom, and when?
    zh: 凡是租约都败给了冻结。这里检查的是什么？由谁、在什么时候检查？
  moral:
    en: Redis makes the check and the write in one step, so no pause in the client can come between them. A late sale only has to start again.
    zh: 检查和写入由 Redis 一步完成，客户端怎么停顿都插不到中间去。迟到的业务，无非是从头再来。
  version: optimistic
  fixed: script
  breaks: stock
  faults: [freeze]
  budget: 1
  par: 0
