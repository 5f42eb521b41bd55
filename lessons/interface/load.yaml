load.title: {en: The load lab, zh: 压测实验室}
load.asks:
  en: Two real services sell 5,000 items to 100 clients at once. Does the stock end at exactly 0?
  zh: 两个真实的服务、100 个并发，卖 5000 件商品。库存最后正好是 0 吗？
load.lead:
  en: Two shops, each a real process, sell one stock on the real clock. There is one request for each item, so the stock should end at exactly 0.
  zh: 两个服务各是一个真实的进程，按真实时间卖同一份库存。有几件商品就发几个请求，库存最后应该正好归零。
load.limits:
  en: One load runs at a time, and everyone on this page sees it. It can have up to {stock} items and {clients} clients, and is stopped after {time}. The table keeps the last {runs} runs.
  zh: 同一时间只能跑一轮压测，打开本页的人看到的都是这一轮。最多 {stock} 件商品、{clients} 个并发，超过 {time}就会中止。表格保留最近 {runs} 轮。
load.tries: {en: Things to try, zh: 可以试试}
load.tries.list:
  en: |
    - Run `nolock`. The shops say yes to everyone, and the stock hardly moves.
    - Kill a shop under `setnx`, and sales stop for good. Under `atomic` they dip for one TTL and recover.
    - Run `renewal`, then again with a retry sleep of 0 (cancel when you have seen enough). Compare the sales a second and the commands a sale. `final` queues its waiters, so it has no retry sleep.
    - Freeze a shop under `renewal`, and watch the stock when it wakes. Then try `fencing`.
    - Run `local`. Each shop's mutex works, and it still oversells.
    - With 500 items and 2 ms of work, compare `lua`, `wake`, `optimistic` and `script`. One polls, one wakes every waiter at each release, one aborts, and one does none of that.
    - With 1,000 items and 20 ms of work, run `final` with 1 segment, and then with 10. Then try `lua` with 10, and watch the rate as the segments run empty.
    - Too quick to click? Give each sale 2 ms of work, or choose the fault before you start.
  zh: |
    - 跑一次 `nolock`：每个请求都卖出去了，库存却没怎么动。
    - 用 `setnx` 时杀掉一个服务，从此再也卖不动；换成 `atomic`，只停一个过期时间就恢复。
    - 先跑 `renewal`，再把重试间隔改成 0 跑一次（看够了就取消），比比每秒销量和每单命令数。`final` 让等待者排队，用不到重试间隔。
    - 用 `renewal` 时冻结一个服务，看它醒来后库存怎么变，再换 `fencing` 试试。
    - 跑一次 `local`：每个服务的互斥锁都管用，可照样超卖。
    - 设成 500 件、业务耗时 2 毫秒，比一比 `lua`、`wake`、`optimistic` 和 `script`：一个轮询，一个每次释放都叫醒所有人，一个不断重做，还有一个这些都不用。
    - 设成 1000 件、业务耗时 20 毫秒，用 `final` 先跑 1 段，再跑 10 段。再用 `lua` 跑 10 段，看看各段陆续卖空时销量怎么变。
    - 跑得太快来不及点？把业务耗时设成 2 毫秒，或者开始前就选好故障。
load.offline: {en: The server is not answering. Trying again…, zh: 服务器没有响应，正在重连……}

load.version: {en: Version, zh: 版本}
load.field.stock: {en: Items, zh: 商品数}
load.field.clients: {en: Clients, zh: 并发数}
load.field.retry: {en: Retry sleep (ms), zh: 重试间隔（毫秒）}
load.field.work: {en: Work (ms), zh: 业务耗时（毫秒）}
load.field.ttl: {en: TTL (ms), zh: 过期时间（毫秒）}
load.field.segments: {en: Segments, zh: 分段数}
load.fault: {en: A third of the way through, zh: 跑到三分之一时}
load.fault.none: {en: No fault, zh: 不制造故障}
load.start: {en: Start, zh: 开始压测}
load.cancel: {en: Cancel, zh: 取消}
load.kill: {en: "Kill {shop}", zh: "杀掉 {shop}"}
load.freeze: {en: "Freeze {shop}", zh: "冻结 {shop}"}

load.now: {en: The latest run, zh: 最近一轮}
load.none: {en: Nothing has run yet, zh: 还没有跑过}
load.run: {en: "Run {n}", zh: "第 {n} 轮"}
load.stock: {en: Stock left, zh: 剩余库存}
load.sold: {en: Sold, zh: 卖出}
load.lost: {en: Lost updates, zh: 丢失更新}
load.answered: {en: Requests answered, zh: 已响应的请求}
load.shop.closed: {en: starts with a load, zh: 压测开始时启动}
load.shop.starting: {en: starting, zh: 启动中}
load.shop.selling: {en: selling, zh: 运行中}
load.shop.targeted: {en: once it holds the lock…, zh: 等它拿到锁……}
load.shop.frozen: {en: frozen, zh: 已冻结}
load.shop.dead: {en: dead, zh: 已宕机}

load.chart.stock: {en: Stock, zh: 库存}
load.chart.owed: {en: "dashed: as it should be", zh: 虚线：应有的库存}
load.chart.rate: {en: Sales a second, zh: 每秒销量}
load.chart.wait: {en: Mean wait (ms), zh: 平均等待（毫秒）}
load.chart.commands: {en: Commands a sale, zh: 每单命令数}
load.chart.overall: {en: whole run, zh: 全程}

load.runs: {en: Runs side by side, zh: 各轮对比}
load.worst-wait: {en: Worst wait (ms), zh: 最长等待（毫秒）}
load.aborts: {en: Aborts, zh: 事务放弃次数}
load.faults: {en: Faults, zh: 故障}
load.ending: {en: Ending, zh: 结局}
load.ending.done: {en: finished, zh: 跑完}
load.ending.stalled: {en: stalled, zh: 卡死}
load.ending.timed-out: {en: out of time, zh: 超时}
load.ending.canceled: {en: cancelled, zh: 已取消}
load.ending.failed: {en: failed, zh: 出错}

load.warning: {en: A clean run does not prove a lock safe., zh: 压测没出错，不代表锁是安全的。}
load.warning.why: {en: Most bugs need a fault at one exact moment., zh: 大多数 Bug 要故障恰好落在某一瞬间才会暴露。}
load.warning.link: {en: "See what breaks {version}.", zh: "看看 {version} 的反例。"}
load.warning.final: {en: See what even the finished lock cannot stop., zh: 看看连最终版的锁也防不住什么。}

load.note.kill:
  en: At {at}, shop {shop} was killed in the middle of a sale{holding}.
  zh: 第 {at}，服务 {shop} 在处理订单的中途被杀掉{holding}。
load.note.freeze:
  en: At {at}, shop {shop} was frozen for {for} in the middle of a sale{holding}.
  zh: 第 {at}，服务 {shop} 在处理订单的中途被冻结 {for}{holding}。
load.note.holding: {en: ", holding the lock", zh: ，当时它正持有锁}
load.note.stalled:
  en: "Sales stopped for good: the lock's key has no TTL, and its holder will never release it."
  zh: 再也卖不动了：锁的 key 没有过期时间，持锁者也永远不会来释放它。
load.note.stalled-free:
  en: "Sales stopped for good: the lock is free, but its waiters are asleep, or stuck behind a dead one."
  zh: 再也卖不动了：锁是空着的，可等它的线程不是睡着不醒，就是被一个死掉的等待者堵住了。
load.note.first-empty:
  en: "At {at}, a segment was empty, with {left} left in the others. Sales a second: {before} until then, and {after} afterwards."
  zh: "第 {at}，有一段卖空了，其余各段还剩 {left} 件。每秒销量：此前 {before}，此后 {after}。"
load.note.hops:
  en: "Times that a request found its segment empty, and had to try the next: {n}."
  zh: "请求发现所在的段已经卖空、只好换下一段的次数：{n}。"
load.note.aborts:
  en: "Transactions that ran nothing, so that their work was done again: {n}. The time that they took counts as waiting."
  zh: "被放弃、只好重做的事务：{n} 次。它们花掉的时间算作等待。"
load.note.timed-out: {en: "The run was stopped at its limit of {limit}.", zh: "已到 {limit}的时间上限，压测中止。"}
load.note.canceled: {en: The run was cancelled., zh: 压测已取消。}
load.note.failed: {en: "The run failed, so it has no result: {error}", zh: "压测出错，没有结果：{error}"}
load.note.cut-off:
  en: "Requests cut off and sent again to the other shop: {n}. They are not lost updates."
  zh: 有 {n} 个请求被中断，已改发给另一个服务，它们不算丢失更新。
load.note.unsold:
  en: "Requests that sold nothing, being refused or finding no stock: {n}."
  zh: 有 {n} 个请求被拒绝或没有库存，未能成交。
load.note.unconfirmed:
  en: "Items that left the stock in sales that were cut off before they could answer: {n}."
  zh: 有 {n} 件商品已扣库存，但订单还没来得及响应就被中断了。
load.note.oversold:
  en: "Oversold: {sold} sold, but the stock fell by only {fell}. It shows {lost} that are no longer there."
  zh: 超卖了：卖出 {sold} 件，库存却只减了 {fell}，账上多出 {lost} 件已经不存在的商品。
load.note.clean: {en: No update was lost this time., zh: 这一轮没有丢失更新。}

load.error.busy: {en: "A load is running already. Wait for it, or cancel it.", zh: 已经有一轮压测在跑了，请等它结束，或者先取消。}
load.error.strike: {en: "That cannot be done to shop {shop} now.", zh: "现在不能对服务 {shop} 这样做。"}
load.error.no-freeze:
  en: "A shop cannot be frozen here: Lock Lab is running on Windows, which has no SIGSTOP."
  zh: 这里无法冻结服务：Lock Lab 运行在 Windows 上，而 Windows 没有 SIGSTOP。
load.error.nodes:
  en: '"{name}" needs several Redis nodes, and the load lab has one.'
  zh: “{name}”需要多个 Redis 节点，而压测实验室只有一个。
load.error.isolated:
  en: '"{name}" runs only in its sandbox, so it cannot be put under load. Use locklab check on it.'
  zh: “{name}”只能在沙箱里运行，不能压测。请用 locklab check 检查它。
load.error.number: {en: '"{value}" is not a whole number in range.', zh: "“{value}”不是范围内的整数。"}
load.error.range.stock: {en: "The stock must be from {min} to {max}, not {value}.", zh: "商品数应在 {min} 到 {max} 之间，不能是 {value}。"}
load.error.range.clients: {en: "There must be from {min} to {max} clients, not {value}.", zh: "并发数应在 {min} 到 {max} 之间，不能是 {value}。"}
load.error.range.segments: {en: "There must be from {min} to {max} segments, not {value}.", zh: "分段数必须在 {min} 到 {max} 之间，不能是 {value}。"}
load.error.range.retry: {en: "The retry sleep must be from {min} to {max}, not {value}.", zh: "重试间隔应在 {min} 到 {max} 之间，不能是 {value}。"}
load.error.range.work: {en: "The work must be from {min} to {max}, not {value}.", zh: "业务耗时应在 {min} 到 {max} 之间，不能是 {value}。"}
load.error.range.ttl: {en: "The TTL must be from {min} to {max}, not {value}.", zh: "过期时间应在 {min} 到 {max} 之间，不能是 {value}。"}
