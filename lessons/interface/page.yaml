menu: {en: Menu, zh: 菜单}
menu.share: {en: Copy a link to this step, zh: 复制这一步的链接}
menu.everything: {en: Show every panel and tool, zh: 显示全部面板和工具}
menu.playback: {en: "Play, speed and Reset", zh: 播放、速度和重置}
menu.console: {en: Console, zh: 控制台}
history.log: {en: Log, zh: 日志}
history.timeline: {en: · Timeline, zh: · 时间线}
menu.theme: {en: Light or dark, zh: 切换浅色 / 深色}
menu.projector: {en: Projector mode, zh: 投影模式}
close: {en: Close, zh: 关闭}
unit.seconds: {en: s, zh: 秒}

problem.title: {en: This page cannot be shown, zh: 这个页面打不开}
problem.lesson: {en: Start this lesson afresh, zh: 重新开始这一课}
problem.home: {en: All lessons, zh: 全部课程}
notice.offline: {en: "The connection to the server is down. Your place is kept. Reconnecting…", zh: 与服务器的连接断开了。你的进度已保留，正在重连……}
notice.late: {en: "The server has not answered yet. The network may be slow or down.", zh: 服务器还没有响应，可能是网络很慢或者已经断开。}
notice.stale: {en: "The run had already moved on, so your last press did nothing.", zh: 运行已经走到别的步骤了，刚才那次操作没有生效。}
notice.too-old:
  en: This browser is too old for Lock Lab, so parts of the page may not work. It needs iOS 15.4, or Chrome 100, or later. In WeChat, try Open in Browser.
  zh: 这个浏览器版本太旧，页面可能无法正常使用。需要 iOS 15.4 或 Chrome 100 以上。在微信里，可以试试右上角的“在浏览器中打开”。
notice.copied: {en: Link copied. It opens this very step., zh: 链接已复制，打开就是这一步。}

home.title: {en: Learn the Redis lock by breaking it, zh: 亲手把 Redis 分布式锁弄坏，再修好它}
home.lead:
  en: Services sell from one stock, and each version of their lock fails in front of you, as real code. Guess, watch, and then write one that holds.
  zh: 一场秒杀，几个服务卖同一份库存。锁的每个版本都会在你眼前出错，跑的是真实的代码。先猜，再看，最后自己写一把打不破的锁。
home.showcase:
  en: "A real run: A's lock expires, and B gets in too."
  zh: "一次真实的运行：A 的锁过期，B 也进来了。"
home.teach: {en: Teach, zh: 老师开课}
home.mastered: {en: Mastered, zh: 已掌握}
home.begin: {en: Begin, zh: 开始学习}
home.resume: {en: Go on where you left off, zh: 从上次的位置继续}
home.finished: {en: Finished, zh: 已完成}
home.score: {en: "{right} of {given} right first time", zh: "首次作答：{given} 题答对 {right} 题"}
part.core: {en: "One lock, eight bugs", zh: 一把锁，八个坑}
part.trip: {en: Side trips, zh: 番外}
part.beyond: {en: Beyond one good lock, zh: 一把好锁之外}
part.designs: {en: Other designs, zh: 换一种设计}
part.added: {en: From your instructor, zh: 老师加的课}

whose.about: {en: Whose progress this browser is keeping, zh: 这个浏览器正在记录谁的进度}
whose.named: {en: "This is the progress of {name}.", zh: "这是 {name} 的学习进度。"}
whose.unnamed: {en: This browser has somebody's progress., zh: 这个浏览器里有一份未署名的学习进度。}
whose.not-you: {en: "Not yours?", zh: 不是你的？}
whose.how:
  en: On a shared computer, start under your own name. The present progress is set aside, and its owner can take it up again here.
  zh: 共用电脑时，请用自己的名字开始。现有进度会被收起来，它的主人以后可以在这里取回。
whose.new: {en: Start as a new student, zh: 以新同学的身份开始}
whose.offline: {en: "The server cannot be reached to sign the last student out, so nothing has changed.", zh: 连不上服务器，无法让上一位同学退出课堂，所以没有做任何改动。}
whose.mine: {en: This progress is mine, zh: 这份进度是我的}

progress.title: {en: Your progress, zh: 学习进度}
progress.about:
  en: A lesson is finished once you have seen it through and answered its questions, and mastered once each is right, at first or in Review. Progress stays in this browser, with no account. Export it to keep a copy, or to carry it to another device.
  zh: 看完一课并答完题，就算“已完成”；每道题都答对（包括在复习页订正），才算“已掌握”。进度只保存在这个浏览器里，不需要账号。可以导出备份，也可以带到另一台设备上。
progress.export: {en: Export, zh: 导出}
progress.import: {en: Import, zh: 导入}
progress.as-text: {en: "If no file was saved, send this text in its place:", zh: 如果没有下载到文件（微信里就是这样），改发下面这段文字：}
progress.copy: {en: Copy, zh: 复制}
progress.copied: {en: Copied., zh: 已复制。}
progress.selected: {en: It is selected. Copy it by hand., zh: 已全选，请长按复制。}
progress.paste: {en: Import text that was copied, zh: 粘贴文字导入}
progress.imported: {en: The file's progress has been added to yours., zh: 文件里的进度已合并进来。}
progress.too-big: {en: "That file is over 1 MB, so it is not a progress file. Nothing was changed.", zh: 文件超过 1 MB，不可能是进度文件。没有做任何改动。}
progress.not-json: {en: "That is cut short, or was changed on the way. A file must be in UTF-8. Nothing was changed.", zh: 内容不完整，或者被改动过（文件须为 UTF-8 编码）。没有做任何改动。}
progress.not-progress: {en: That is not a Lock Lab progress file. Nothing was changed., zh: 这不是 Lock Lab 的进度文件。没有做任何改动。}
progress.too-new: {en: That file comes from a newer Lock Lab. Nothing was changed., zh: 文件来自更新版本的 Lock Lab。没有做任何改动。}
progress.damaged: {en: Some records in that file are damaged. Nothing was changed., zh: 文件里有记录已损坏。没有做任何改动。}
progress.not-stored: {en: "This browser's storage is blocked or full, so progress cannot be kept.", zh: 浏览器的存储被禁用或已满，进度无法保存。}

switch.side: {en: Version, zh: 版本}
switch.mode: {en: Mode, zh: 模式}
side.buggy: {en: Buggy, zh: 有 Bug}
side.fixed: {en: Fixed, zh: 已修复}
side.compare: {en: Compare, zh: 对比}
mode.guided: {en: Guided, zh: 跟着学}
mode.break: {en: Break it, zh: 搞破坏}

panel.story: {en: What is happening, zh: 正在发生什么}
panel.verdicts: {en: Verdicts so far, zh: 目前的检查项}
panel.code: {en: Code that is running, zh: 正在运行的代码}
panel.timeline: {en: Timeline, zh: 时间线}
panel.log: {en: Redis commands, zh: Redis 命令}

control.back: {en: Back, zh: 后退}
control.next: {en: Next, zh: 下一步}
control.ahead: {en: Go on, zh: 继续}
control.step: {en: One step, zh: 单步}
control.skip: {en: Skip, zh: 跳过}
control.redo: {en: Redo, zh: 重做}
control.play: {en: Play, zh: 播放}
control.pause: {en: Pause, zh: 暂停}
control.speed: {en: Speed, zh: 速度}
control.reset: {en: Reset, zh: 重置}
control.scrubber: {en: Step, zh: 步骤}
control.position: {en: "step {step} of {last}", zh: "第 {step} / {last} 步"}
redis.embedded: {en: embedded Redis, zh: 内置 Redis}

story.step: {en: "Step {step}, at {time}.", zh: "第 {step} 步，{time}。"}
story.own-run: {en: This run has numbers or moves of its own. Go on to see how it ends., zh: 这次运行用了自定义的参数或操作。往下走，看看会怎样。}
story.undone: {en: "Going on repeats a move of yours: {move}", zh: "继续往下走会重做你的操作：{move}"}
story.undone.drop: {en: Remove it, zh: 移除它}
story.own-faults: {en: "What goes wrong in this run: {faults}.", zh: "这次运行中的故障：{faults}。"}
story.break-it:
  en: "**Turn a verdict red.** Choose who goes next, or let time pass. Tap a thread or a key in the scene for what can be done to it. Back undoes a move, and Fixed replays your attack on the other version."
  zh: "**想办法让一个绿色的检查项变红**。你可以决定谁先执行，或者让时间流逝。点一下图里的线程或 key，就能看到可以对它做什么。“后退”可以撤销；切换版本，你的攻击会在另一个版本上重演。"
story.outcome: {en: "In the end: {outcome}.", zh: "最终：{outcome}。"}
story.watch-fixed: {en: Watch Fixed face the same run, zh: 换成修复版，再来一遍}
story.change: {en: What changed, zh: 改了什么}
story.new-case: {en: A new case, zh: 换个情形}
story.challenge: {en: Its challenge, zh: 去闯这一关}
story.finished: {en: You have finished this lesson., zh: 这一课你已经完成了。}
story.unseen: {en: "To finish the lesson, see Buggy fail, and Fixed in the same scenario.", zh: 还没完成：先看有 Bug 的版本出错，再看同一场景下已修复的版本。}
story.unseen.console: {en: "To finish the lesson, go through its own commands.", zh: 还没完成：把这一课的命令从头敲一遍。}
story.case-left: {en: One new case is left in this lesson., zh: 这一课还剩最后一个情形。}
story.skipped: {en: "To finish the lesson, answer a question that you skipped.", zh: 还没完成：回去答一下跳过的题。}
story.new-tools: {en: "New from this lesson on: {tools}.", zh: "从这一课起，页面上多了：{tools}。"}
tool.timeline: {en: the timeline under the scene, zh: 图下方的时间线}
tool.verdicts: {en: "four verdicts, which turn red when the lock fails", zh: 四个检查项（锁出问题时会变红）}
tool.playback: {en: Play in the menu, zh: 菜单里的“播放”}
tool.console: {en: a console in the menu, zh: 菜单里可以自己敲命令的控制台}
tool.services: {en: Break it, zh: “搞破坏”}
tool.holders: {en: who believes that it holds the lock, zh: 谁自认为持锁}
tool.compare: {en: Compare, zh: “对比”}
tool.knobs: {en: Knobs in the menu, zh: 菜单里的“调参数”}
tool.find: {en: Find a failure in the menu, zh: 菜单里的“自动找 Bug”}
story.next-lesson: {en: Next lesson, zh: 下一课}
question.predict: {en: Predict, zh: 猜一猜}
question.right: {en: You called it., zh: 猜对了！}
question.wrong: {en: Not this time., zh: 不对。}

compare.lead: {en: "Both versions, on one clock, under the same faults.", zh: 两个版本，同一个时钟，同样的故障。}
compare.jump: {en: "Go to where they first differ (step {step})", zh: "跳到第一次出现分歧的地方（第 {step} 步）"}
compare.here: {en: This is where the two versions first differ., zh: 两个版本从这里开始分道扬镳。}
compare.same: {en: "In this run the two versions never differ in who holds the lock, its TTL or the stock.", zh: 在这次运行里，两个版本的持锁者、TTL 和库存始终一样。}

verdict.holds: {en: "holds:", zh: 成立：}
verdict.broken: {en: "broken:", zh: 被打破：}
verdict.exclusion.meaning: {en: Broken when two threads believe that they hold the lock. Readers who share a read lock count as one. A thread stops believing when it calls Unlock., zh: 两个线程都认为自己持有锁时，这一条被打破。共用读锁的读者合起来算一个。线程一调用 Unlock，就不再算持锁。}
verdict.ownership.meaning: {en: Broken when a thread deletes a key that another thread set., zh: 线程删除了别的线程设置的 key 时，这一条被打破。}
verdict.progress.meaning: {en: "Broken when a live waiter can never get the lock, however long time runs.", zh: 有线程无论等多久都拿不到锁时，这一条被打破。}
verdict.order.meaning: {en: Broken when a thread gets the lock ahead of a live one that asked Redis for it earlier. Only the lesson on fairness checks it., zh: 有线程抢在更早来要锁、而且还活着的线程前面拿到锁时，这一条被打破。只有讲公平锁的那一课检查它。}
verdict.stock.meaning: {en: Broken when stock left plus items sold is not the stock at the start., zh: 剩余库存加上卖出的件数不等于初始库存时，这一条被打破。}

code.tools: {en: "Java, Lua, diff, edit", zh: Java、Lua、差异、编辑, en.java: "Go, Lua, diff, edit", zh.java: Go、Lua、差异、编辑}
code.diff: {en: Diff, zh: 差异}
code.diff-of: {en: "From {buggy} (−) to {fixed} (+)", zh: "从 {buggy}（−）到 {fixed}（+）"}
code.no-lua: {en: This version has no Lua., zh: 这个版本没有用到 Lua。}
code.hint: {en: a comment that gives the game away, zh: 这里有一行会剧透的注释}
now.ran: {en: ran, zh: 刚执行}
now.none: {en: No thread is running any code., zh: 现在没有线程在执行代码。}
now.at: {en: is at, zh: 停在}

log.earlier: {en: Go back to see earlier commands., zh: 更早的命令，请后退查看。}
console.label: {en: Redis command, zh: Redis 命令}
console.example: {en: e.g. TTL lock, zh: 例如 TTL lock}
console.send: {en: Send, zh: 发送}

key.no-expiry: {en: no expiry, zh: 永不过期}

break.for: {en: for, zh: 时长}
break.span: {en: "Seconds to let pass, to freeze for, or to slow by", zh: 流逝、冻结或变慢的秒数}
break.way: {en: "{step}, by way {n}", zh: "{step}（第 {n} 条路）"}
break.of: {en: "{thread}: {move}", zh: "{thread}：{move}"}
break.delete: {en: "Delete {key}", zh: "删除 {key}"}
break.nothing: {en: Nothing can be done to it at this step., zh: 这一步对它没有可做的操作。}
moves.title: {en: Faults and moves in this run, zh: 这次运行里的故障和操作}
moves.drop: {en: "Remove: {move}", zh: "移除：{move}"}

timeline.about:
  en: A timeline of who believed that they held the lock, whose key it was, and its TTL. The log has the same events as text.
  zh: 时间线，显示谁自认为持锁、key 属于谁以及它的 TTL。命令日志里有同样内容的文字版。
timeline.two: {en: two holders, zh: 两个持锁者}
timeline.owns: {en: "key belongs to {owner}", zh: "key 属于 {owner}"}
timeline.timer: {en: timer, zh: 定时器}
timeline.holds: {en: believes it holds the lock, zh: 自认为持有锁}
timeline.holds.short: {en: believes, zh: 自认持锁}
timeline.shares: {en: believes it shares the lock, zh: 自认为共享持锁}
timeline.shares.short: {en: shares, zh: 共享}
timeline.holds-waits: {en: "holds the lock, and waits for it", zh: 持有锁，却又在等锁}
timeline.holds-waits.short: {en: waits too, zh: 又等锁}
timeline.waits: {en: waits for the lock, zh: 等待加锁}
timeline.waits.short: {en: waits, zh: 等锁}
timeline.works: {en: works without the lock, zh: 没有锁，仍在处理业务}
timeline.works.short: {en: works, zh: 业务}
timeline.down: {en: crashed, zh: 已宕机}
timeline.down.short: {en: down, zh: 宕机}
timeline.frozen: {en: ❄ frozen, zh: ❄ 冻结}
timeline.frozen.short: {en: ❄, zh: ❄}

knobs: {en: Knobs, zh: 调参数}
knobs.about:
  en: Change a number and the run is redone. Can you find a TTL that no amount of work outlasts?
  zh: 改一个数，整个过程立刻重跑。你能找到一个任何业务都超不过的 TTL 吗？
knob.ttl: {en: TTL (s), zh: TTL（秒）}
knob.retry: {en: Retry every (s), zh: 重试间隔（秒）}
knob.renew: {en: Renew every (s), zh: 续期间隔（秒）}
knob.services: {en: Services, zh: 服务个数}
knob.arrive: {en: "{service} arrives at (s)", zh: "{service} 到达时刻（秒）"}
knob.work: {en: "{service} works for (s)", zh: "{service} 业务耗时（秒）"}

notes: {en: Notes, zh: 讲义}
notes.scenarios: {en: Scenarios, zh: 场景}
notes.closing: {en: What was fixed and what still breaks, zh: 修好了什么，还有什么问题}
notes.java: {en: For Java students, zh: 写 Java 的同学看这里}
notes.sources: {en: Sources, zh: 参考资料}
notes.keyboard: {en: Keyboard, zh: 快捷键}
notes.keys:
  en: "`→` `←` step · `PageDown` go on · `Space` play · `Home` `End` · `1`–`4` answer · `F` Buggy or Fixed · `C` compare · `B` break it · `R` reset · `/` console, or just start typing a command"
  zh: "`→` `←` 单步 · `PageDown` 继续 · `空格` 播放 · `Home` `End` · `1`–`4` 作答 · `F` 切换版本 · `C` 对比 · `B` 搞破坏 · `R` 重置 · `/` 控制台，也可以直接输入命令"

story.type-next: {en: "Now type `{command}` in the console, or press Next to have it typed for you.", zh: "现在在控制台输入 `{command}`，或者点“下一步”让它自动输入。"}
console.real-time: {en: Let the clock run in real time, zh: 让时钟按真实时间走}
console.commands: {en: Commands you can type, zh: 可以输入的命令}
measure.depth: {en: "calls to Lock on the stack: {value}", zh: "栈上的 Lock 调用：{value} 层"}
measure.depth.short: {en: Stack, zh: 栈深}
measure.depth.peak: {en: "a greatest stack depth of {value}", zh: "栈最深 {value} 层"}
measure.sent: {en: "commands sent: {value}", zh: "已发送命令：{value} 条"}
measure.sent.short: {en: Sent, zh: 命令数}
measure.sent.peak: {en: "{value} command(s) sent", zh: "共发送 {value} 条命令"}
measure.waited: {en: "time waited: {value}", zh: "累计等待：{value}"}
measure.waited.short: {en: Waited, zh: 等待}
measure.waited.peak: {en: "{value} spent waiting", zh: "共等待 {value}"}
measure.timers: {en: "live timers: {value}", zh: "存活的定时器：{value} 个"}
measure.timers.short: {en: Timers, zh: 定时器}
measure.timers.peak: {en: "a peak of {value} for live timers", zh: "定时器最多时有 {value} 个"}

knob.replica: {en: The lock's Redis has a replica, zh: 给存锁的 Redis 加一个从节点}
timeline.hung: {en: hung, zh: 卡死}
timeline.hung.short: {en: hung, zh: 卡死}
timeline.hung-holding: {en: "hung, and believes it holds the lock", zh: 卡死了，仍自认为持有锁}
timeline.hung-holding.short: {en: hung, zh: 卡死}

node.add-replica: {en: Add replica, zh: 加从节点}
node.replicate: {en: Replicate now, zh: 立即复制}
node.hold-back: {en: Hold replication back, zh: 拖住复制}

mystery.tag: {en: Whodunit, zh: 找元凶}
mystery.ask: {en: "Which line is guilty? Point to it here or in the code.", zh: 是哪一行？点选项，或直接点代码。}
mystery.give-up: {en: Show me, zh: 直接告诉我}
mystery.guilty: {en: That is the one., zh: 就是它。}
mystery.innocent: {en: Innocent., zh: 它是清白的。}
