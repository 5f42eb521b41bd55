# What is said of an event when the lesson has no note of its own for it. The
# first note that fits is used, and each must be true whenever its "when" holds.

- when: {event: broke, verdict: exclusion}
  head: {en: Two holders at once., zh: 两个线程同时持锁。}
  text:
    en: "`Lock` has just returned for {thread}, and nothing has told {others} to stop."
    zh: "{thread} 的 `Lock` 刚刚返回，而 {others} 还以为锁在自己手里。"
- when: {event: broke, verdict: ownership}
  head: {en: "{thread} just deleted {owner}'s lock.", zh: "{thread} 误删了 {owner} 的锁。"}
  text: {en: The door is now open to whoever comes next., zh: 现在谁来都能拿到锁。}
- when: {event: broke, verdict: progress, blocked: "yes"}
  head: {en: "{thread} will wait for ever.", zh: "{thread} 将永远等下去。"}
  text: {en: "It is blocked, and nothing that is still to happen will let it in.", zh: 它被阻塞了，之后不管发生什么，都轮不到它。}
- when: {event: broke, verdict: progress, has-ttl: "no"}
  head: {en: "{thread} will wait for ever.", zh: "{thread} 将永远等下去。"}
  text:
    en: The key that {holder} set has no TTL, and no thread is ever going to delete it.
    zh: "{holder} 设置的 key 没有过期时间，也不会再有线程来删除它。这就是死锁。"
- when: {event: broke, verdict: progress, cause: never-ran|timed-out}
  head: {en: "{thread} will wait for ever.", zh: "{thread} 将永远等下去。"}
  text:
    en: "`{command}` has just timed out. From here on, however long time runs, {thread}'s turn never comes."
    zh: "`{command}` 刚刚超时了。从这一刻起，不管过多久，都轮不到 {thread}。"
- when: {event: broke, verdict: progress}
  head: {en: "{thread} will wait for ever.", zh: "{thread} 将永远等下去。"}
  text: {en: "However long time runs, its turn never comes.", zh: 不管过多久，都轮不到它。}
- when: {event: broke, verdict: order}
  head: {en: "{thread} gets in out of turn.", zh: "{thread} 插队了。"}
  text: {en: "Someone asked before it did. Still waiting: {waiters}.", zh: "有人比它先来。还在等的有：{waiters}。"}
- when: {event: broke, cause: overwrote}
  head: {en: An update was lost., zh: 一次扣减丢失了。}
  text:
    en: "{thread} read {last-read}, so it writes {stock}, but the stock had moved to {was-stock}. {sold} sold out of {start-stock}, and {stock} still on offer."
    zh: "{thread} 当初读到 {last-read}，于是写入 {stock}，可库存早已变成 {was-stock}。{start-stock} 件卖出 {sold} 件，账上却还有 {stock} 件，超卖就是这么来的。"
- when: {event: broke}
  head: {en: The stock no longer adds up., zh: 库存对不上账了。}
  text: {en: "{sold} sold out of {start-stock}, yet the stock says {stock}.", zh: "{start-stock} 件卖出 {sold} 件，库存却是 {stock}。"}

- when: {event: panicked}
  head: {en: "{thread}'s code panics.", zh: "{thread} 的代码 panic 了。", en.java: "{thread}'s code throws an Error.", zh.java: "{thread} 的代码抛出了 Error。"}
  text: {en: "{error}", zh: "{error}"}
- when: {event: skipped, action: type}
  head: {en: A typed command was not sent., zh: 有一条输入的命令没有发出。}
  text: {en: The log says what stood in its way., zh: 原因见日志。}
- when: {event: skipped, nodes: "1", node: n2|n3|n4|n5}
  head: {en: "This version has no node {node}.", zh: "这个版本没有节点 {node}。"}
  text: {en: "Its lock is on one Redis, so this fault passes it by.", zh: 它的锁只放在一个 Redis 上，这个故障与它无关。}
- when: {event: skipped}
  head: {en: A move could not be made here., zh: 有个操作在这里无法执行。}
  text:
    en: Its place has come, but in this version its target is not in a state for it, so it was not applied.
    zh: 它的时机到了，但在这个版本里，它的目标此刻不处于相应的状态，所以没有生效。
- when: {event: typed, rejected: "yes"}
  head: {en: "Redis rejects your `{command}`.", zh: "Redis 拒绝了你的 `{command}`。"}
  text: {en: "{reply}", zh: "{reply}"}
- when: {event: typed, nodes: "5", node: n1}
  head: {en: "You send `{command}` to {node}.", zh: "你向 {node} 发送了 `{command}`。"}
  text: {en: "The console reaches no other lock node. It answers: {reply}", zh: "控制台连不到其他锁节点。它返回：{reply}"}
- when: {event: typed, nodes: "1", owner-state: holding, has-ttl: no-key}
  head: {en: "You delete {owner}'s lock.", zh: "你删掉了 {owner} 的锁。"}
  text:
    en: Redis tells nobody. {owner} still believes that it holds the lock, and the door is open.
    zh: "Redis 不会通知任何人。{owner} 仍然以为自己持有锁，可现在谁来都能拿到。"
- when: {event: typed, nodes: "1", had-ttl: "yes|no", has-ttl: no-key}
  head: {en: You delete the lock's key., zh: 你删掉了锁的 key。}
  text: {en: Whoever tries next will get the lock., zh: 下一个来加锁的就能拿到。}
- when: {event: typed, owner-is: other|nobody, holder-is: self}
  head: {en: You set the lock's key yourself., zh: 你亲手写入了锁的 key。}
  text:
    en: A lock is only a key, and anyone who can reach Redis can write it.
    zh: 锁不过是一个 key，能连上 Redis 的人都能改它。
- when: {event: typed, had-ttl: "no", has-ttl: "yes"}
  head: {en: You give the lock's key a TTL., zh: 你给锁的 key 加上了过期时间。}
  text: {en: "Redis will keep it for {left}.", zh: "Redis 会把它保留 {left}。"}
- when: {event: typed, had-ttl: "yes", has-ttl: "no"}
  head: {en: You strip the lock's key of its TTL., zh: 你去掉了锁的过期时间。}
  text: {en: Time alone will no longer free the lock., zh: 光靠等，这把锁已经不会自己释放了。}
- when: {event: typed, command: EXEC, reply: nil}
  head: {en: "You send `EXEC`, and Redis runs nothing.", zh: "你发送了 `EXEC`，Redis 一条也没执行。"}
  text: {en: "It answers nil: a key that you watched has changed since your `WATCH`.", zh: "它返回 nil：你监视的 key 在 `WATCH` 之后被改动过。"}
- when: {event: typed}
  head: {en: "You send `{command}`.", zh: "你发送了 `{command}`。"}
  text: {en: "Redis answers: {reply}", zh: "Redis 返回：{reply}"}
- when: {event: told}
  head: {en: "{thread} is told that the lock is lost.", zh: "{thread} 得知锁已经丢了。"}
  text: {en: "The context that `Lock` returned has ended.", zh: "`Lock` 返回的 context 已经结束。", en.java: "The lock has interrupted its holder.", zh.java: "锁中断了持有它的线程。"}

- when: {event: refused|read|checked|released-nothing|not-renewed, rejected: "yes"}
  head: {en: "Redis rejects {thread}'s `{command}`.", zh: "Redis 拒绝了 {thread} 的 `{command}`。"}
  text: {en: "{reply}", zh: "{reply}"}

# Several nodes.
- when: {event: took, nodes: "5", believes: "yes", believed: "no"}
  head: {en: "{thread} has the lock.", zh: "{thread} 拿到了锁。"}
  text: {en: "It has asked all {nodes} nodes, and {ayes} said yes in time.", zh: "{nodes} 个节点都问过了，它及时拿到了 {ayes} 票。"}
- when: {event: took, nodes: "5"}
  head: {en: "{node} says yes to {thread}.", zh: "{node} 把票投给了 {thread}。"}
  text: {en: "That makes {ayes} of {nodes}.", zh: "{nodes} 个节点里，它已经拿到 {ayes} 票。"}
- when: {event: refused|checked|released-nothing, nodes: "5", command: release.lua}
  head: {en: "{thread} has nothing to release on {node}.", zh: "{node} 上没有 {thread} 的 key 可释放。"}
- when: {event: refused, nodes: "5", believes: "yes", believed: "no"}
  head: {en: "{node} says no, and {thread} has the lock all the same.", zh: "{node} 拒绝了，但 {thread} 还是拿到了锁。"}
  text: {en: "It counted a majority, in time.", zh: 它及时凑够了过半的票数。}
- when: {event: refused, nodes: "5"}
  head: {en: "{node} says no to {thread}.", zh: "{node} 拒绝了 {thread}。"}
  text: {en: "The key there belongs to {owner}.", zh: "那里的 key 属于 {owner}。"}
- when: {event: dropped|released, nodes: "5"}
  head: {en: "{thread} gives {node} back.", zh: "{thread} 释放了 {node} 上的 key。"}
  text: {en: "Nodes that it still holds: {votes}.", zh: "它手里还剩 {votes} 票。"}
- when: {event: expired, key: lock, nodes: "5"}
  head: {en: "{owner}'s key expires.", zh: "{owner} 的 key 过期了。"}
  text: {en: "It is left with {owner-votes} of {nodes} nodes.", zh: "{nodes} 个节点里，它还剩 {owner-votes} 个。"}
- when: {event: unanswered, believes: "yes", believed: "no"}
  head: {en: "{node} is silent, and {thread} has the lock all the same.", zh: "{node} 没有响应，但 {thread} 还是拿到了锁。"}
  text: {en: "It counted a majority, in time.", zh: 它及时凑够了过半的票数。}
- when: {event: unanswered, nodes: "1"}
  head: {en: "{thread}'s `{command}` gets no answer.", zh: "{thread} 的 `{command}` 没有得到响应。"}
  text: {en: The lock's Redis is out of reach., zh: 存锁的 Redis 连不上。}
- when: {event: unanswered}
  head: {en: "{thread} gets no answer from {node}.", zh: "{thread} 连不上 {node}。"}

# What happens to a node.
- when: {event: replicated}
  head: {en: The replica catches up., zh: 从节点追上了主节点。}
  text: {en: "A change is made on the primary first, and copied afterwards.", zh: 数据总是先在主节点上改，之后才复制过去。}
- when: {event: failed-over, had-ttl: yes|no, has-ttl: no-key}
  head: {en: "The primary dies, and the lock dies with it.", zh: 主节点宕机，锁也跟着没了。}
  text: {en: "The replica takes over. It was behind, and does not have {owner}'s key.", zh: "从节点接替了它，可从节点的数据落后了，上面没有 {owner} 的 key。"}
- when: {event: failed-over}
  head: {en: The primary dies., zh: 主节点宕机了。}
  text: {en: "The replica takes over, with the keys that had reached it.", zh: 从节点带着已经复制到的 key 接替了它。}
- when: {event: node-died}
  head: {en: "Node {node} dies.", zh: "节点 {node} 宕机了。"}
  text: {en: Nothing takes its place., zh: 没有谁来接替它。}
- when: {event: node-restarted, nodes: "1", had-ttl: yes|no}
  head: &restarts-empty {en: The lock's Redis restarts empty., zh: 存锁的 Redis 重启了，数据全丢。}
  text: {en: "It has forgotten {owner}'s key.", zh: "它忘了 {owner} 的 key。"}
- when: {event: node-restarted, nodes: "1"}
  head: *restarts-empty
- when: {event: node-restarted, had-ttl: yes|no}
  head: {en: "Node {node} restarts empty.", zh: "节点 {node} 重启，数据全丢。"}
  text: {en: "It has forgotten {owner}'s key, and will say yes to whoever asks next.", zh: "它忘了 {owner} 的 key，接下来谁来问它都会答应。"}
- when: {event: node-restarted}
  head: {en: "Node {node} restarts empty.", zh: "节点 {node} 重启，数据全丢。"}
- when: {event: clock-jumped, nodes: "1"}
  head: {en: "The clock of the lock's Redis jumps {duration} ahead.", zh: "存锁的 Redis 的时钟向前跳了 {duration}。"}
  text: &keys-age {en: "Redis goes by the time of day, so its keys age that much at once.", zh: Redis 按系统时间判断过期，所以它上面的 key 都会提前这么久过期。}
- when: {event: clock-jumped}
  head: {en: "The clock on {node} jumps {duration} ahead.", zh: "{node} 的时钟向前跳了 {duration}。"}
  text: *keys-age
- when: {event: node-cut-off, node: replica}
  head: {en: "Replication is held back for {duration}.", zh: "复制被拖住 {duration}。"}
- when: {event: node-cut-off, nodes: "1"}
  head: {en: "The lock's Redis is out of reach for {duration}.", zh: "存锁的 Redis 失联 {duration}。"}
- when: {event: node-cut-off}
  head: {en: "Node {node} is out of reach for {duration}.", zh: "节点 {node} 失联 {duration}。"}
- when: {event: node-back, node: replica}
  head: {en: Replication can go on., zh: 复制恢复了。}
- when: {event: node-back, nodes: "1"}
  head: {en: The lock's Redis is in reach again., zh: 存锁的 Redis 恢复了连接。}
- when: {event: node-back}
  head: {en: "Node {node} is in reach again.", zh: "节点 {node} 恢复了连接。"}

- when: {event: hung}
  head: {en: "{thread}'s worker hangs.", zh: "{thread} 的业务线程卡死了。"}
  text: {en: "It will never move again. The process lives, and so do any timers.", zh: 它再也不会往下走了。但进程还活着，定时器也照常运行。}
- when: {event: reply-doomed}
  head: {en: "The network will lose {thread}'s next reply.", zh: "网络会弄丢 {thread} 的下一个回复。"}
- when: {event: resent, delivery: unanswered}
  head: {en: "{thread} sends its command twice, and gets no answer.", zh: "{thread} 的命令发了两次，都没有响应。"}
  text: {en: "The node is out of reach, so it runs neither.", zh: 节点连不上，两次都没有执行。}
- when: {event: resent}
  head: {en: "{thread}'s command runs twice.", zh: "{thread} 的命令执行了两次。"}
  text:
    en: The first reply was lost, so the client library sent it again. {thread}'s code sees only the second.
    zh: "第一次的回复丢了，客户端库自动重发。{thread} 的代码只看得到第二次的回复。"
- when: {event: vanished}
  head: {en: "{thread} is told yes, and there is no key.", zh: "{thread} 得到了肯定的答复，可 key 并不存在。"}
- when: {event: stock-refused}
  head: {en: "The stock refuses {thread}.", zh: "库存拒绝了 {thread}。"}
  text: {en: "It answers: {reply}.", zh: "它的回复是：{reply}。"}

- when: {event: took|reentered, stage: readers|readwrite, reads-only: "yes", believes: "yes", rivals: one|many, had-ttl: "yes", exclusion: holds}
  head: {en: "{thread} shares the lock with {others}.", zh: "{thread} 和 {others} 共用这把锁。"}
  text: {en: They only read., zh: 它们都只是读。}
- when: {event: took, believes: "yes", rivals: one|many}
  head: {en: "{thread} gets in too.", zh: "{thread} 也进来了。"}
  text: {en: "Now {believers} each believe that they hold the lock.", zh: "现在 {believers} 都以为锁在自己手里。"}
- when: {event: took, has-ttl: "yes"}
  head: {en: "{thread} takes the key.", zh: "{thread} 抢到了 key。"}
  text: {en: "Redis will keep it for {left}.", zh: "Redis 会把它保留 {left}。"}
- when: {event: took}
  head: {en: "{thread} takes the key.", zh: "{thread} 抢到了 key。"}
  text: {en: It has no TTL., zh: 这个 key 没有过期时间。}
- when: {event: evicted}
  head: {en: "{thread} removes a field that another left behind.", zh: "{thread} 清掉了别人留下的字段。"}
  text: {en: "The key still has others, so {thread} goes on waiting.", zh: "key 里还有别的字段，{thread} 还得接着等。"}
- when: {event: reentered}
  head: {en: "{thread} takes the lock again.", zh: "{thread} 再次加锁。"}
  text: {en: "The count is now {value}.", zh: "计数现在是 {value}。"}
- when: {event: refused, believes: "yes", believed: "no", command: GET, owner-is: self}
  head: {en: "{thread} looks, and finds its own id in the key.", zh: "{thread} 查了一下，key 里正是自己的 ID。"}
- when: {event: refused, command: HKEYS}
  head: {en: "{thread} asks who the holders are.", zh: "{thread} 先查一下都有谁持锁。"}
- when: {event: refused, changed-keys: "yes", stage: queue|fair}
  head: {en: "{thread} has to wait its turn.", zh: "{thread} 得排队等着。"}
  text: {en: "Next up: {next-up}. In the queue: {queue}.", zh: "下一个是：{next-up}。队列里有：{queue}。"}
- when: {event: refused, status: waiting, owner-is: self}
  head: {en: "{thread} is refused by its own key.", zh: "{thread} 被自己的 key 挡在了门外。"}
- when: {event: refused, stage: spin, status: waiting, owner-is: other}
  head: {en: "{thread} is refused.", zh: "{thread} 加锁失败。"}
  text: {en: "The key is {owner}'s, so {thread} goes straight round the loop.", zh: "key 是 {owner} 的，{thread} 立刻进入下一轮循环。"}
- when: {event: refused, status: waiting, owner-is: other, sleeps: "no"}
  head: {en: "{thread} is refused.", zh: "{thread} 加锁失败。"}
  text:
    en: The key is {owner}'s. {thread} retries with no sleep, and each try costs a round trip of 1 ms.
    zh: "key 是 {owner} 的。{thread} 不休眠直接重试，每次尝试花 1 毫秒的网络往返。"
- when: {event: refused, status: waiting, owner-state: crashed, had-ttl: "yes"}
  head: {en: "{thread} is refused by a dead holder.", zh: "{thread} 被一个已宕机的持锁者挡住了。"}
  text: {en: "But {owner}'s key has only {left} to live.", zh: "好在 {owner} 的 key 只剩 {left}了。"}
- when: {event: refused, status: waiting, owner-is: other}
  head: {en: "{thread} is refused.", zh: "{thread} 加锁失败。"}
  text: {en: "The key is {owner}'s, so {thread} sleeps for {retry} before its next try.", zh: "key 是 {owner} 的，{thread} 休眠 {retry}后再试。"}
- when: {event: refused}
  head: {en: "{thread}'s `{command}` changes nothing.", zh: "{thread} 的 `{command}` 什么也没改变。"}
- when: {event: ttl-set}
  head: {en: "The key now has a TTL of {left}.", zh: "key 现在有了 {left}的过期时间。"}
- when: {event: dropped}
  head: {en: "{thread}'s own `{command}` removes its key.", zh: "{thread} 自己的 `{command}` 删掉了它的 key。"}

- when: {event: read, status: working, holder-is: self, outlasts: "yes"}
  head: {en: "{thread} reads the stock: {reply}.", zh: "{thread} 读到库存 {reply}。"}
  text: {en: "Its work takes {wakes-in}. Its key has {left} to live.", zh: "它的业务要跑 {wakes-in}，而它的 key 只剩 {left}。"}
- when: {event: read, status: working}
  head: {en: "{thread} reads the stock: {reply}.", zh: "{thread} 读到库存 {reply}。"}
  text: {en: "It holds that number in memory while it works for {wakes-in}.", zh: "它把这个数记在内存里，然后花 {wakes-in}处理业务。"}
- when: {event: read}
  head: {en: "{thread} asks for the stock, and gets: {reply}.", zh: "{thread} 查询库存，得到：{reply}。"}
- when: {event: wrote}
  head: {en: "{thread} writes the stock: {stock}.", zh: "{thread} 把库存写成 {stock}。"}
  text: {en: "That makes {sold} sold.", zh: "目前共卖出 {sold} 件。"}
- when: {event: overwrote}
  head: {en: "{thread} writes {stock} over {was-stock}.", zh: "库存本是 {was-stock}，{thread} 写入了 {stock}。"}
  text: {en: The stock had changed since it was read., zh: 它读完之后，库存已经变过了。}

- when: {event: checked, owner-is: self}
  head: {en: "{thread} checks the key, and it is its own.", zh: "{thread} 检查 key，确实是自己的。"}
- when: {event: checked}
  head: {en: "{thread}'s `{command}` changes nothing.", zh: "{thread} 的 `{command}` 什么也没改变。"}
- when: {event: released, believes: "no", next-phase: locking}
  head: {en: "{thread} releases the lock.", zh: "{thread} 释放了锁。"}
  text: {en: Its next sale starts at once., zh: 它的下一笔业务紧接着就开始了。}
- when: {event: released, stage: listen|wake}
  head: {en: "{thread} releases the lock.", zh: "{thread} 释放了锁。"}
  text: {en: "The same script publishes `{message}`.", zh: "同一个脚本还发布了消息 `{message}`。"}
- when: {event: released, waiting: one|many}
  head: {en: "{thread} releases the lock.", zh: "{thread} 释放了锁。"}
  text: {en: "Redis wakes nobody, so {waiters} can only find out by trying.", zh: "Redis 不会唤醒任何人，{waiters} 得自己试了才知道。"}
- when: {event: released}
  head: {en: "{thread} releases the lock.", zh: "{thread} 释放了锁。"}
  text: {en: The key that it deleted was its own., zh: 它删除的是自己的 key。}
- when: {event: deleted-other}
  head: {en: "{thread} deletes {owner}'s lock.", zh: "{thread} 删掉了 {owner} 的锁。"}
- when: {event: lowered, stage: readwrite}
  head: {en: "{thread} gives back its hold.", zh: "{thread} 释放了自己的那一份。"}
  text: {en: "Others have fields in the key, so it stays.", zh: 别人的字段还在，所以 key 还在。}
- when: {event: lowered}
  head: {en: "{thread} gives back one hold.", zh: "{thread} 释放了一层锁。"}
  text: {en: "The count is now {value}, so the key stays.", zh: "计数现在是 {value}，所以 key 还在。"}
- when: {event: released-nothing, owner-is: other}
  head: {en: "{thread} leaves {owner}'s key alone.", zh: "{thread} 没有动 {owner} 的 key。"}
  text: {en: "The lock is no longer its own, so `Unlock` returns an error.", zh: "锁已经不是它的了，`Unlock` 返回错误。"}
- when: {event: released-nothing, owner-is: nobody}
  head: {en: "{thread} finds no key to release.", zh: "{thread} 想释放锁，但 key 已经不在了。"}
- when: {event: released-nothing}
  head: {en: "{thread}'s release changes nothing.", zh: "{thread} 的释放操作什么也没改变。"}
- when: {event: renewed}
  head: {en: "{thread}'s timer renews the lease.", zh: "{thread} 的定时器续期成功。"}
  text: {en: "The TTL goes from {was-left} back to {left}.", zh: "TTL 从 {was-left}回到 {left}。"}
- when: {event: not-renewed, status: done}
  head: {en: "{thread} has finished, and its timer renews nothing.", zh: "{thread} 的业务已经结束，定时器没有再续期。"}
  text: {en: "The reply is: {reply}.", zh: "Redis 返回了 {reply}。"}
- when: {event: not-renewed}
  head: {en: "{thread}'s timer renews nothing.", zh: "{thread} 的定时器没有续上期。"}
  text: {en: "The reply is: {reply}.", zh: "Redis 返回了 {reply}。"}

- when: {event: expired, key: lock, owner-state: holding}
  head: {en: "{owner}'s lease has run out.", zh: "{owner} 的锁过期了。"}
  text:
    en: Redis deletes the key and tells nobody. {owner} still believes that it holds the lock.
    zh: "Redis 删掉了 key，但不会通知任何人。{owner} 仍然以为自己持有锁。"
- when: {event: expired, key: lock, owner-state: frozen}
  head: {en: "{owner}'s lease has run out.", zh: "{owner} 的锁过期了。"}
  text: {en: "{owner} is frozen, but Redis's clock is not.", zh: "{owner} 被冻结了，Redis 的时钟可没有停。"}
- when: {event: expired, key: lock, owner-state: crashed}
  head: {en: "The dead {owner}'s key expires.", zh: "已宕机的 {owner} 留下的 key 过期了。"}
  text: {en: "The TTL has done what {owner} no longer could.", zh: "{owner} 没来得及做的事，过期时间替它做了。"}
- when: {event: expired}
  head: {en: "The key `{key}` expires.", zh: "key `{key}` 过期了。"}

- when: {event: crashed, holder-is: self, has-ttl: "no"}
  head: {en: "{thread} crashes.", zh: "{thread} 宕机了。"}
  text: {en: "Its key stays in Redis, with no TTL.", zh: 它的 key 留在了 Redis 里，而且没有过期时间。}
- when: {event: crashed, holder-is: self}
  head: {en: "{thread} crashes.", zh: "{thread} 宕机了。"}
  text: {en: "Its key stays in Redis, with {left} to live.", zh: "它的 key 留在了 Redis 里，还剩 {left}。"}
- when: {event: crashed}
  head: {en: "{thread} crashes.", zh: "{thread} 宕机了。"}
  text: {en: "Its threads and timers are gone, and no deferred call runs.", zh: "它的线程和定时器全部消失，`defer` 也不会执行。", en.java: "Its threads and timers are gone, and no `finally` runs.", zh.java: "它的线程和定时器全部消失，`finally` 也不会执行。"}
- when: {event: restarted}
  head: {en: "{thread} is back, and idle.", zh: "{thread} 重启完成。"}
  text: {en: It is a new process that remembers nothing., zh: 这是一个全新的进程，什么都不记得。}
- when: {event: frozen}
  head: {en: "{thread} freezes for {duration}.", zh: "{thread} 被冻结 {duration}。"}
  text:
    en: Think of a long GC pause. The whole process stops, timers too, and it will not notice.
    zh: 就像一次很长的 GC 停顿：整个进程连同定时器都停了，而它自己毫无察觉。
- when: {event: slowed}
  head: {en: "{thread}'s work will take {duration} longer.", zh: "{thread} 的业务要多花 {duration}。"}
- when: {event: paused}
  head: {en: "{who} is held up for {duration}.", zh: "{who} 停顿 {duration}。"}
  text: {en: "A scheduler can hold up a thread between any two commands. The other threads run on.", zh: 任意两条命令之间，线程都可能被调度器耽搁。其他线程照常运行。}
- when: {event: resumed}
  head: {en: "{who} goes on after its pause.", zh: "{who} 的停顿结束了。"}

- when: {event: never-ran}
  head: {en: "{who} sends {command}, and it times out.", zh: "{who} 发出的 {command} 超时了。"}
  text: {en: "Redis never got it. The code sees only an error, and cannot know that.", zh: Redis 根本没收到这条命令。可代码只看到一个错误，无从知道这一点。}
- when: {event: timed-out}
  head: {en: "{who} gets a time-out, though Redis has run the command.", zh: "{who} 得到的是超时，可 Redis 其实已经执行了命令。"}
  text: {en: "The reply was lost. The code sees only an error, and cannot know that.", zh: 回复丢了。代码只看到一个错误，无从知道命令已经生效。}
- when: {event: prepared}
  head: {en: "{who} sends {command}.", zh: "{who} 发出 {command}。"}
  text: {en: "Redis notes it for this connection. No key has changed.", zh: Redis 把它记在这条连接上，没有 key 发生变化。}
- when: {event: aborted}
  head: {en: "{who} sends EXEC, and Redis runs nothing.", zh: "{who} 发出 EXEC，Redis 一条也没执行。"}
  text: {en: A key that it watched has changed since the WATCH., zh: 它监视的 key 在 WATCH 之后被改动过。}
- when: {event: published}
  head: {en: "{who} publishes `{message}`.", zh: "{who} 发布消息 `{message}`。"}
  text: {en: "Subscribers: {reply}. Redis keeps nothing for one that comes later.", zh: "订阅者 {reply} 个。Redis 不会为后来的订阅者保留消息。"}
- when: {event: delivered}
  head: {en: "{who} receives `{message}`.", zh: "{who} 收到消息 `{message}`。"}
- when: {event: message-lost}
  head: {en: "A message for {who} is lost.", zh: "发给 {who} 的消息丢了。"}
  text: {en: "Redis sends each message once, and does not ask whether it arrived.", zh: 每条消息 Redis 只发一次，也不管对方有没有收到。}
- when: {event: blocked}
  head: {en: "{who} waits for {awaits}.", zh: "{who} 在等{awaits}。"}
- when: {event: unblocked}
  head: {en: "{who} has waited for {awaits}, and goes on.", zh: "{who} 等到了{awaits}，继续执行。"}
- when: {event: began}
  head: {en: "{who} starts to run.", zh: "{who} 开始运行。"}

- when: {event: thawed}
  head: {en: "{thread} thaws.", zh: "{thread} 解冻了。"}
  text: {en: It carries on from the very line where it stopped., zh: 它从停下的那一行接着往下执行。}

- when: {event: worked, believes: "yes", holder-is: other|nobody, stage: setnx|expire|atomic|token|lua|reentrant|timerid|renewal|fencing}
  head: {en: "{thread} finishes its work.", zh: "{thread} 做完了业务。"}
  text: {en: "It has no idea that the key is no longer its own.", zh: 它完全不知道 key 已经不是自己的了。}
- when: {event: worked}
  head: {en: "{thread} finishes its work.", zh: "{thread} 做完了业务。"}
- when: {event: arrived}
  head: {en: "A request reaches {thread}.", zh: "{thread} 收到一个请求。"}
- when: {event: timer-fired}
  head: {en: "{thread}'s timer fires.", zh: "{thread} 的定时器触发了。"}
- when: {event: woke}
  head: {en: "{thread} wakes to try again.", zh: "{thread} 醒来，准备再试一次。"}
- when: {event: retried, progress: broken, has-ttl: "no", holder-state: crashed}
  head: {en: "Still locked, at {time}.", zh: "到了第 {time}，锁还是没释放。"}
  text:
    en: "Failed tries by {thread} in this step: {count}. The key has no TTL, and the process that would have deleted it is dead."
    zh: "{thread} 在这一步里又失败了 {count} 次。key 没有过期时间，该删它的那个进程也不在了。"
- when: {event: retried}
  head: {en: "{thread} keeps trying.", zh: "{thread} 一直在重试。"}
  text: {en: "Tries that failed in this step: {count}.", zh: "这一步里失败了 {count} 次。"}
- when: {event: passed}
  head: {en: "{duration} goes by.", zh: "{duration}过去了。"}
- when: {event: finished}
  head: {en: "{thread}'s sale is over.", zh: "{thread} 的这笔业务结束了。"}
- when: {event: locked}
  head: {en: "`Lock` returns for {thread}.", zh: "{thread} 的 `Lock` 返回了。"}
