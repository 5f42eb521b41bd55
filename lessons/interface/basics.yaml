# A language exists once it has a name here.
language: {en: English, zh: 中文}
seconds: {en: "{n} s", zh: "{n} 秒"}
list.comma: {en: ", ", zh: "、"}
list.last: {en: "{some} and {last}", zh: "{some} 和 {last}"}
sentence-gap: {en: " ", zh: ""}
nobody: {en: nobody, zh: 没有人}
timer-of: {en: "{service}'s timer", zh: "{service} 的定时器"}

verdict.exclusion: {en: One holder at a time, zh: 同时只有一人持锁}
verdict.ownership: {en: Releases only its own, zh: 只释放自己的锁}
verdict.progress: {en: Nobody waits forever, zh: 没有人永远等待}
verdict.order: {en: Served in order, zh: 先来后到}
verdict.stock: {en: Stock adds up, zh: 库存对得上账}
outcome: {en: "stock {stock}, sold {sold}", zh: "库存 {stock}，卖出 {sold}"}
ending.rested: {en: The run is over., zh: 运行结束。}
ending.endless: {en: "From here the same thing repeats for ever.", zh: 从这里开始，同样的事会永远重复下去。}
ending.cut-off:
  en: The run reached a limit and was cut off, so a verdict that still holds is undecided.
  zh: 运行达到上限，已被截断，所以尚未被打破的检查项还没有定论。

log.arrived: {en: a request arrives, zh: 请求到达}
log.expired: {en: "{name} expired", zh: "{name} 已过期"}
log.crashed: {en: crashes, zh: 宕机}
log.restarted: {en: "restarts, idle", zh: 重启完成，空闲}
log.frozen: {en: "freezes for {duration}", zh: "冻结 {duration}"}
log.thawed: {en: thaws, zh: 解冻}
log.slowed: {en: "its work takes {duration} longer", zh: "业务变慢 {duration}"}
log.told: {en: is told that the lock is lost, zh: 得知锁已丢失}
log.finished: {en: "the sale returns: {error}", zh: "业务返回错误：{error}"}
log.panicked: {en: "panics: {error}", zh: "panic：{error}", en.java: "throws: {error}", zh.java: "抛出：{error}"}
log.skipped: {en: "not applied: {name}", zh: "未生效：{name}"}
log.broke: {en: "broken: {name}", zh: "被打破：{name}"}

action.step: {en: Step, zh: 执行}
action.wait: {en: Let time pass, zh: 让时间流逝}
action.crash: {en: Crash, zh: 宕机}
action.restart: {en: Restart, zh: 重启}
action.freeze: {en: Freeze, zh: 冻结}
action.slow: {en: Slow, zh: 变慢}

move: {en: "{action} ({place})", zh: "{action}（{place}）"}
move.step: {en: "{target} goes next", zh: "让 {target} 先执行"}
move.wait: {en: "Hold up whoever is ready for {duration}", zh: "把就绪的线程都拖住 {duration}"}
move.crash: {en: "Crash {target}", zh: "让 {target} 宕机"}
move.restart: {en: "Restart {target}", zh: "重启 {target}"}
move.freeze: {en: "Freeze {target} for {duration}", zh: "把 {target} 冻结 {duration}"}
move.slow: {en: "Slow {target}'s work by {duration}", zh: "让 {target} 的业务变慢 {duration}"}
moves.not-applied: {en: "Not applied in this version: {move}", zh: "在这个版本中未生效：{move}"}

landmark.start: {en: at the start, zh: 开始时}
landmark.arrived: {en: "when {thread} arrives", zh: "{thread} 到达时"}
landmark.took: {en: "when {thread} has taken the key", zh: "{thread} 刚抢到 key 时"}
landmark.read: {en: "when {thread} has read the stock", zh: "{thread} 刚读完库存时"}
landmark.wrote: {en: "when {thread} has written the stock", zh: "{thread} 刚写完库存时"}
landmark.deleting: {en: "when {thread} is about to delete the key", zh: "{thread} 即将删除 key 时"}
place.occurrence: {en: "{place}, time {n}", zh: "第 {n} 次 {place}"}
place.delay: {en: "{place}, plus {duration}", zh: "{place}再过 {duration}"}
place.commands: {en: "{place}, {n} command(s) later", zh: "{place}，再过 {n} 条命令"}

the-replica: {en: the replica, zh: 从节点}
action.hang: {en: Hang, zh: 卡死}
action.lost-reply: {en: Lose reply, zh: 回复丢失}
action.failover: {en: Fail over, zh: 主从切换}
action.failover.one: {en: Kill, zh: 宕机}
action.node-restart: {en: Restart empty, zh: 清空重启}
action.clock-jump: {en: Jump clock, zh: 拨快时钟}
action.outage: {en: Cut off, zh: 失联}
move.hang: {en: "Hang {target}'s worker", zh: "让 {target} 的业务线程卡死"}
move.lost-reply: {en: "Lose {target}'s next reply", zh: "丢掉 {target} 的下一个回复"}
move.failover: {en: "Kill node {target}", zh: "让节点 {target} 宕机"}
move.node-restart: {en: "Restart node {target} empty", zh: "清空并重启节点 {target}"}
move.clock-jump: {en: "Jump {target}'s clock by {duration}", zh: "把 {target} 的时钟拨快 {duration}"}
move.outage: {en: "Cut {target} off for {duration}", zh: "让 {target} 失联 {duration}"}
log.until: {en: "until {time}", zh: "直到第 {time}"}
log.no-answer: {en: (no answer), zh: （无响应）}
log.hung: {en: its worker hangs, zh: 业务线程卡死}
log.resent: {en: "that reply is lost, so the client sends it again", zh: 回复丢失，客户端重发}
log.replicated: {en: the replica catches up, zh: 从节点完成同步}
log.held-back: {en: "replication is held back for {duration}", zh: "复制被拖住 {duration}"}
log.failed-over: {en: "the primary dies, and the replica takes over", zh: 主节点宕机，从节点接替}
log.node-died: {en: the node dies, zh: 节点宕机}
log.node-restarted: {en: the node restarts empty, zh: 节点重启，数据全丢}
log.node-cut-off: {en: "the node is out of reach for {duration}", zh: "节点失联 {duration}"}
log.node-back: {en: the node is in reach again, zh: 节点恢复连接}
log.clock-jumped: {en: "the node's clock jumps {duration} ahead", zh: "节点的时钟向前跳了 {duration}"}
