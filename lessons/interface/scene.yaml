# The scene. KEY.short is for where KEY does not fit, as on a phone.

scene.title: {en: The scene, zh: 现场}
scene.services: {en: Services, zh: 服务}
scene.sentence: {en: "{subject}: {facts}", zh: "{subject}：{facts}"}
scene.and: {en: "; ", zh: ；}
scene.service: {en: "Service {name}", zh: "服务 {name}"}
scene.thread: {en: "Thread {name}", zh: "线程 {name}"}
scene.console: {en: You, zh: 你}

scene.selling: {en: is selling, zh: 正在卖}
scene.holds: {en: holds the lock, zh: 持有锁}
scene.holds.short: {en: has the lock, zh: 持有锁}
scene.holds-again: {en: "holds the lock ×{n}", zh: "持有锁 ×{n}"}
scene.holds-again.short: {en: "holds it ×{n}", zh: "持有锁 ×{n}"}
scene.holds-locally: {en: "holds the lock in {service}", zh: "持有 {service} 本地的锁"}
scene.holds-locally.short: {en: "has {service}'s lock", zh: "持 {service} 的锁"}
scene.shares: {en: shares the lock, zh: 共享持锁}
scene.shares.short: {en: shares it, zh: 共享持锁}
scene.believes: {en: thinks it has the lock, zh: 自以为还持有锁}
scene.believes.short: {en: thinks it holds, zh: 自以为持锁}
scene.two-holders: {en: "{n} holders at once: {names}", zh: "同时有 {n} 个持锁者：{names}"}
scene.two-holders.short: {en: "{n} holders at once", zh: "同时有 {n} 个持锁者"}
scene.two-sales: {en: "{names} are selling at once", zh: "{names} 同时在卖"}
scene.two-sales.short: {en: "{n} are selling at once", zh: "{n} 个线程同时在卖"}
scene.broken: {en: "Broken: {verdict}", zh: "被打破：{verdict}"}

scene.expected: {en: "arrives in {left}", zh: "{left}后到达"}
scene.ready: {en: "next sends {command}", zh: "即将发送 {command}"}
scene.ready.short: {en: "next: {command}", zh: "将发 {command}"}
scene.due: {en: about to go on, zh: 即将继续}
scene.waiting: {en: waits for the lock, zh: 等锁中}
scene.waits-for-itself: {en: waits for its own lock, zh: 在等自己手里的锁}
scene.waits-for-itself.short: {en: waits for itself, zh: 在等自己的锁}
scene.waits-for-ever: {en: will wait for ever, zh: 永远等不到}
scene.waits-for-ever.short: {en: waits for ever, zh: 永远等不到}
scene.blocked-for-ever: {en: "never gets {thing}", zh: "永远等不到{thing}"}
scene.sleeping: {en: "sleeps, {left} left", zh: "休眠，还剩 {left}"}
scene.working: {en: "working, {left} to go", zh: "处理业务，还剩 {left}"}
scene.working.short: {en: "works {left} more", zh: "业务还剩 {left}"}
scene.blocked: {en: "waits for {thing}", zh: "在等{thing}"}
scene.paused: {en: "paused, {left} left", zh: "停顿，还剩 {left}"}
scene.frozen: {en: "frozen, {left} left", zh: "冻结，还剩 {left}"}
scene.hung: {en: hung for good, zh: 卡死了}
scene.done: {en: finished, zh: 已结束}
scene.failed: {en: finished with an error, zh: 已结束，返回错误}
scene.failed.short: {en: ended in error, zh: 出错结束}
scene.crashed: {en: crashed, zh: 已宕机}
scene.crashed.before: {en: "crashed before its {command}", zh: "没发出 {command} 就宕机了"}
scene.crashed.before.short: {en: "died before {command}", zh: "{command} 之前宕机"}
scene.crashed.working: {en: crashed in mid-work, zh: 业务做到一半宕机了}
scene.crashed.working.short: {en: crashed, zh: 已宕机}
scene.restarted: {en: "crashed, restarted, idle", zh: 宕机后已重启，空闲}
scene.restarted.short: {en: "crashed, restarted", zh: 宕机后已重启}

scene.read: {en: "read {key}: {value}", zh: "读到 {key}：{value}"}
scene.read.short: {en: "read {value}", zh: "读到 {value}"}
scene.wrote: {en: "wrote {value}", zh: "写入 {value}"}
scene.wrote-unlocked: {en: "wrote {value}, no lock", zh: "无锁写入 {value}"}
scene.wrote-unlocked.short: {en: no lock, zh: 无锁写入}
scene.refused-itself: {en: nested Lock blocked itself, zh: 内层 Lock 被自己的锁挡住}
scene.refused-itself.short: {en: blocked itself, zh: 被自己的锁挡住}
scene.stale: {en: "now {value}", zh: "现为 {value}"}
scene.was-stale: {en: "already {value}", zh: "写时已是 {value}"}
scene.was-stale.short: {en: stale, zh: 已过时}
scene.nothing: {en: none, zh: 空}
scene.whose: {en: "{owner}'s", zh: "{owner} 的"}
scene.watches: {en: "watches {key}", zh: "正在监视 {key}"}
scene.multi: {en: queues for EXEC, zh: 命令排队等 EXEC}
scene.listens: {en: "listens to {channel}", zh: "订阅了 {channel}"}

scene.told: {en: knows its lock is lost, zh: 已得知锁丢了}
scene.told.short: {en: knows it is lost, zh: 已得知锁丢了}
scene.loss.none: {en: but Redis has no key for it, zh: 但 Redis 里没有它的 key}
scene.loss.none.short: {en: but it has no key, zh: 但它没有 key}
scene.loss.never-ran: {en: but its command timed out, zh: 但加锁命令其实超时了}
scene.loss.never-ran.short: {en: but it timed out, zh: 其实超时了}
scene.loss.expired: {en: but its key expired, zh: 但它的 key 已过期}
scene.loss.expired.short: {en: its key expired, zh: key 已过期}
scene.loss.node: {en: but Redis lost its key, zh: 但 Redis 丢了它的 key}
scene.loss.node.short: {en: its key was lost, zh: key 已丢失}
scene.loss.deleted: {en: "but {name} deleted {owner}'s key", zh: "但 {name} 删了 {owner} 的 key"}
scene.loss.deleted.short: {en: "key deleted by {name}", zh: "key 被 {name} 删了"}
scene.loss.replaced: {en: "but {name} overwrote {owner}'s key", zh: "但 {name} 覆盖了 {owner} 的 key"}
scene.loss.replaced.short: {en: key overwritten, zh: key 被覆盖了}
scene.loss.own: {en: nested Unlock freed the key, zh: 内层 Unlock 删掉了 key}
scene.loss.own.short: {en: nested Unlock freed it, zh: 内层解锁删了 key}
scene.loss.votes: {en: "but has {n} of {of} nodes", zh: "但只剩 {n}/{of} 个节点"}
scene.loss.votes.short: {en: "has {n} of {of} nodes", zh: "只剩 {n}/{of} 个节点"}

scene.timer: {en: timer, zh: 定时器}
scene.watchdog: {en: watchdog, zh: 看门狗}
scene.timers: {en: "{n} timers", zh: "{n} 个定时器"}
scene.timer.in: {en: "in {left}", zh: "{left}后"}
scene.timer.now: {en: now, zh: 就是现在}
scene.timer.frozen: {en: frozen, zh: 冻结}
scene.timer.blocked: {en: waits, zh: 等待}
scene.timer.stopped: {en: stopped, zh: 已停}
scene.renewed: {en: renewed, zh: 已续期}
scene.not-renewed: {en: not renewed, zh: 没续上}
scene.renewal-failed: {en: its renewal timed out, zh: 续期命令超时}
scene.renewal-failed.short: {en: renewal failed, zh: 续期超时}
scene.id-same: {en: "sent id {sent}, as in key", zh: "发的 id {sent}，与 key 一致"}
scene.id-same.short: {en: "id {sent} = key's", zh: "id {sent} 一致"}
scene.id-differs: {en: "wrong id {sent}, key had {kept}", zh: "id 发错：{sent}，key 里是 {kept}"}
scene.id-of-another: {en: "sent id {sent}, key was {kept}", zh: "发的 id {sent}，key 是 {kept}"}
scene.id-of-another.short: {en: "key was {kept}", zh: "key 是 {kept}"}
scene.id-differs.short: {en: "id {sent} ≠ {kept}", zh: "id {sent} ≠ {kept}"}

scene.redis: {en: Redis, zh: Redis}
scene.stock-server: {en: The stock's Redis, zh: 存库存的 Redis}
scene.primary: {en: Primary Redis, zh: Redis 主节点}
scene.primary.short: {en: Primary, zh: 主节点}
scene.replica: {en: Replica, zh: 从节点}
scene.promoted: {en: "Replica, now the primary", zh: 从节点，已升为主节点}
scene.promoted.short: {en: Replica took over, zh: 从节点已接替}
scene.nodes: {en: "{n} Redis nodes", zh: "{n} 个 Redis 节点"}
scene.nodes.short: {en: "{n} nodes", zh: "{n} 个节点"}
scene.majority: {en: "{n} needed", zh: "需 {n} 票"}
scene.votes: {en: "{n} of {of}", zh: "{n}/{of} 票"}
scene.has-majority: {en: majority, zh: 过半}
scene.node.dead: {en: dead, zh: 宕机}
scene.node.cut-off: {en: cut off, zh: 失联}
scene.node.held-back: {en: held back, zh: 复制受阻}
scene.node.behind: {en: behind, zh: 落后}

scene.no-key: {en: no key, zh: 没有这个 key}
scene.no-key.short: {en: no key, zh: 无 key}
scene.owner: {en: owner, zh: 属于}
scene.former-owner: {en: was, zh: 原属}
scene.set-by: {en: "set by {owner}", zh: "由 {owner} 写入"}
scene.place: {en: "#{n}", zh: "第 {n}"}
scene.count: {en: "count {n}", zh: "计数 {n}"}
scene.count.short: {en: "×{n}", zh: "×{n}"}
scene.more: {en: "and {n} more", zh: "另有 {n} 个"}
scene.no-ttl: {en: "no TTL: never expires", zh: 没有 TTL，永不过期}
scene.no-ttl.short: {en: never expires, zh: 永不过期}
scene.no-ttl.asking: {en: no TTL, zh: 没有 TTL}
scene.was: {en: "was {value}", zh: "原为 {value}"}
scene.refilled: {en: "renewed from {left}", zh: "已续期，原剩 {left}"}
scene.refilled.short: {en: renewed, zh: 已续期}
scene.orphan: {en: "{owner} crashed, and left it", zh: "{owner} 宕机，留下了它"}
scene.orphan.short: {en: "{owner} died with it", zh: "{owner} 宕机留下的"}
scene.gone.expired: {en: expired, zh: 已过期}
scene.gone.deleted: {en: "deleted by {name}", zh: "被 {name} 删除"}
scene.gone.lost: {en: lost in a restart, zh: 重启后丢失}
scene.gone.lost.short: {en: lost, zh: 已丢失}
scene.gone.copied: {en: deletion copied, zh: 删除已同步}
scene.gone.with-node: {en: lost with the primary, zh: 随主节点丢失}
scene.gone.with-node.short: {en: died with it, zh: 随主节点丢失}
scene.gone.never-copied: {en: key was never copied, zh: key 没来得及复制}
scene.gone.never-copied.short: {en: never copied, zh: 没来得及复制}
scene.gone.stolen: {en: "{owner}'s lock", zh: "{owner} 的锁"}
scene.theft: {en: "{name} deleted {owner}'s lock", zh: "{name} 删了 {owner} 的锁"}
scene.theft.short: {en: "{name} deleted {owner}'s", zh: "{name} 删了 {owner} 的锁"}
scene.sold: {en: "{start} at first, {sold} sold", zh: "原有 {start}，卖出 {sold}"}
scene.should-be: {en: "should be {should}, not {is}", zh: "应该是 {should}，不是 {is}"}
scene.should-be.short: {en: "should be {should}", zh: "应该是 {should}"}

scene.items: {en: "[{n} items]", zh: "[{n} 项]"}
scene.often: {en: "{n} times", zh: "共 {n} 次"}
scene.refused: {en: refused, zh: 被拒绝}
scene.refused.often: {en: "refused {n} times", zh: "被拒绝 {n} 次"}
scene.refused.often.short: {en: "refused ×{n}", zh: "被拒 {n} 次"}
scene.refused.until-expiry: {en: "{n} refusals before expiry", zh: "过期前被拒绝 {n} 次"}
scene.refused.until-expiry.short: {en: "refused ×{n}", zh: "被拒 {n} 次"}
scene.released-nothing: {en: nothing released, zh: 什么也没释放}
scene.released-nothing.short: {en: no effect, zh: 没释放}
scene.aborted: {en: "aborted: a key changed", zh: key 变了，事务作废}
scene.aborted.short: {en: aborted, zh: 事务作废}
scene.never-ran: {en: "timed out, never ran", zh: 超时，未执行}
scene.never-ran.short: {en: never ran, zh: 未执行}
scene.no-answer: {en: no answer, zh: 无响应}
scene.reply-lost: {en: "ran, but reply lost", zh: 已执行，回复丢失}
scene.reply-lost.short: {en: reply lost, zh: 回复丢失}
scene.resent: {en: "reply lost, sent again", zh: 回复丢失，重发}
scene.resent.short: {en: "lost, resent", zh: 丢失后重发}
scene.published: {en: published a message, zh: 发布了消息}
scene.published.short: {en: published, zh: 已发布}
scene.unheard: {en: "published, nobody listening", zh: 发布了消息，但没人在听}
scene.unheard.short: {en: unheard, zh: 消息没人听}
scene.message: {en: message, zh: 收到消息}
scene.message-lost: {en: message lost, zh: 消息丢失}

scene.script: {en: "Inside {name}: command {n} of {of}", zh: "{name} 内部：第 {n}/{of} 条命令"}
scene.script.short: {en: "Inside {name} {n}/{of}", zh: "{name} 内部 {n}/{of}"}
scene.script.sent: {en: "sent {name}", zh: "发送了 {name}"}
scene.script.alone: {en: nobody else can move, zh: 其他人谁也插不进来}
scene.script.alone.short: {en: all must wait, zh: 谁也插不进来}
script.open: {en: "Step inside {name}", zh: "走进 {name}"}
script.close: {en: Leave the script, zh: 走出脚本}
script.call: {en: "Line {line} sends `{command}`, and gets `{reply}`.", zh: "第 {line} 行发送 `{command}`，得到 `{reply}`。"}
script.alone: {en: "Redis runs nothing else until the script has ended, and no key expires meanwhile.", zh: 脚本结束之前，Redis 不会执行任何别的命令，key 也不会在这期间过期。}
error.empty-script: {en: "That script sent Redis no command, so there is nothing in it to step through.", zh: 这个脚本没有向 Redis 发送任何命令，里面没有可以单步看的内容。}
