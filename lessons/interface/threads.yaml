# Threads, what they block on, and commands that fail.

knob.threads: {en: Threads in each service, zh: 每个服务的线程数}
knob.sales: {en: Sales by each thread, zh: 每个线程的业务笔数}
bounds.threads: {en: "{n} threads in each service", zh: "每个服务 {n} 个线程"}
bounds.pause: {en: "a pause lasts at most {duration}", zh: "短暂停顿最长 {duration}"}

fault.error: {en: error, zh: 命令出错}
fault.pause: {en: short pause, zh: 短暂停顿}
action.pause: {en: Pause, zh: 暂停线程}
action.error: {en: "Error, not run", zh: 出错，未执行}
action.error-after: {en: "Error, but run", zh: 出错，已执行}
action.lost-message: {en: Lose message, zh: 消息丢失}
move.pause: {en: "Pause {target} for {duration}", zh: "让 {target} 停顿 {duration}"}
move.error: {en: "Time out {target}'s command before Redis runs it", zh: "让 {target} 的命令超时，Redis 没有执行"}
move.error-after: {en: "Time out {target}'s command after Redis has run it", zh: "让 {target} 的命令超时，但 Redis 已经执行"}
move.lost-message: {en: "Lose the message for {target}", zh: "丢掉发给 {target} 的消息"}
move.step-by-way: {en: "{target} goes next, by its choice number {line}", zh: "让 {target} 先走，选第 {line} 条路"}
error.impossible.pause: {en: "{target} is not about to run, so there is nothing to hold up.", zh: "{target} 现在并不是正要运行，无从暂停。"}
error.impossible.error: {en: "{target} has no command to send at this step.", zh: "{target} 在这一步没有要发的命令。"}
error.impossible.error-after: {en: "{target} has no command to send at this step.", zh: "{target} 在这一步没有要发的命令。"}
error.impossible.lost-message: {en: "No message is on its way to {target}.", zh: "现在没有发给 {target} 的消息。"}

awaited.mutex: {en: a mutex, zh: 互斥锁}
awaited.channel: {en: a channel, zh: 通道}
awaited.queue: {en: an executor, zh: 线程池}
awaited.thread: {en: another thread, zh: 另一个线程}
awaited.message: {en: a message, zh: 消息}
awaited.held: {en: "{thing} that {holder} has", zh: "{holder} 占着的{thing}"}

log.timed-out-before: {en: "(timed out, never run)", zh: （超时，未执行）}
log.timed-out: {en: "that reply never comes, so the command times out", zh: 回复没有到达，命令超时}
log.paused: {en: "paused for {duration}", zh: "停顿 {duration}"}
log.resumed: {en: goes on after its pause, zh: 停顿结束}
log.blocked: {en: "waits for {name}", zh: "等待{name}"}
log.unblocked: {en: "has waited for {name}, and goes on", zh: "等到了{name}，继续执行"}
log.delivered: {en: "receives a message: {name}", zh: "收到消息：{name}"}
log.message-lost: {en: "a message for it is lost: {name}", zh: "发给它的消息丢了：{name}"}
