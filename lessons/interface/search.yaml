fault.crash: {en: crash, zh: 宕机}
fault.freeze: {en: freeze, zh: 冻结}
fault.slow: {en: slow work, zh: 业务变慢}
fault.hang: {en: hang, zh: 线程卡死}
fault.lost-reply: {en: lost reply, zh: 回复丢失}
fault.failover: {en: failover, zh: 主从切换}
fault.node-restart: {en: node restart, zh: 节点清空重启}
fault.clock-jump: {en: clock jump, zh: 时钟跳变}
budget: {en: "faults: at most {n} ({kinds})", zh: "故障最多 {n} 次（{kinds}）"}
budget.none: {en: no fault, zh: 无故障}
bounds: {en: "Bounds: {parts}.", zh: "范围：{parts}。"}
bounds.gap: {en: "; ", zh: ；}
bounds.start: {en: from the start, zh: 从头开始}
bounds.step:
  en: "from step {step}, with the moves made by then and no later one"
  zh: "从第 {step} 步开始，保留此前的操作，不含之后的操作"
bounds.client:
  en: "{names} arriving at {arrive}, with {sales} × {work} of work"
  zh: "{names} 在 {arrive}到达，业务耗时 {sales} × {work}"
bounds.client-coupon:
  en: "{names} arriving at {arrive}, with {sales} × {work} of work and a coupon"
  zh: "{names} 在 {arrive}到达，业务耗时 {sales} × {work}，带优惠券"
bounds.client-reader:
  en: "{names} arriving at {arrive}, with {sales} × {work} of work that only reads"
  zh: "{names} 在 {arrive}到达，业务耗时 {sales} × {work}，只读"
bounds.numbers:
  en: "stock {stock}, TTL {ttl}, retry {retry}, renewal {renew}"
  zh: "库存 {stock}，TTL {ttl}，重试间隔 {retry}，续期间隔 {renew}"
bounds.nodes: {en: "{n} nodes", zh: "{n} 个节点"}
bounds.replica: {en: one replica, zh: 一个从节点}
bounds.rounds:
  en: "a loop that may count its rounds was followed for at least {n}"
  zh: "可能在计数的循环至少跟踪了 {n} 轮"

caveat.untried:
  en: "Not tried: {fault}. It cannot happen within these bounds."
  zh: "没有试到：{fault}。在这个范围内它不可能发生。"
caveat.no-replica:
  en: "Not tried: {fault}. It cannot happen in this run, which has no replica. Clear “From this step” to search with one."
  zh: "没有试到：{fault}。这次运行没有从节点，所以它不可能发生。取消勾选“从当前这一步开始”，搜索就会加上一个。"
caveat.states: {en: The search gave up at its limit on states., zh: 状态数到了上限，搜索没有做完。}
caveat.time: {en: The search ran out of time., zh: 时间用完了，搜索没有做完。}
caveat.memory: {en: The search ran out of memory., zh: 内存用完了，搜索没有做完。}
caveat.run-length:
  en: Some run was cut off before it ended or repeated itself. Look for a loop that sends or stores something new each time round, or a TTL or timer in the wrong unit.
  zh: 有的运行既不结束也不重复，被截断了。请检查有没有每一轮都发送或保存新内容的循环，或者过期时间、定时器的单位是不是写错了。
caveat.counts:
  en: The lock counts its tries or watches the time, so each try had to be followed by itself. A lower limit is quicker to check.
  zh: 这把锁会数重试次数或者看时间，所以每一次重试都得单独跟踪。把上限调小，检查会快得多。
caveat.lock-error:
  en: "In some run with no fault, Lock gives up and the sale is lost: {error}"
  zh: "即使没有故障，Lock 也可能放弃，这一单就丢了：{error}"

defect.panics: {en: "Alone and with no fault, the code panics: {error}", zh: "没有竞争也没有故障，代码却 panic 了：{error}", en.java: "Alone and with no fault, the code throws an Error: {error}", zh.java: "没有竞争也没有故障，代码却抛出了 Error：{error}"}
defect.lock-fails: {en: "Alone and with no fault, Lock returns an error: {error}", zh: "没有竞争也没有故障，Lock 却返回了错误：{error}", en.java: "Alone and with no fault, lock() throws: {error}", zh.java: "没有竞争也没有故障，lock() 却抛出了异常：{error}"}
defect.nil:
  en: 'Alone and with no fault, {method} returns the error "redis: nil". It comes from a key that is not there, or from a script that returns nothing.'
  zh: "没有竞争也没有故障，{method} 却返回了错误“redis: nil”。key 不存在，或者脚本没有返回值，都会得到这个错误。"
defect.lock-hangs:
  en: Alone and with no fault, Lock never returns, so it lets nobody in.
  zh: 没有竞争也没有故障，Lock 却一直不返回，谁也进不去。
  en.java: Alone and with no fault, lock() never returns, so it lets nobody in.
  zh.java: 没有竞争也没有故障，lock() 却一直不返回，谁也进不去。
defect.waits-for-itself:
  en: 'Alone and with no fault, Lock waits for its own key "{key}" to expire.'
  zh: 没有竞争也没有故障，Lock 却在等自己的 key“{key}”过期。
  en.java: Alone and with no fault, lock() waits for its own key "{key}" to expire.
  zh.java: 没有竞争也没有故障，lock() 却在等自己的 key“{key}”过期。
defect.sale-fails:
  en: "Alone and with no fault, the sale fails with what Lock gave it: {error}"
  zh: "没有竞争也没有故障，业务拿着 Lock 的返回值却失败了：{error}"
  en.java: "Alone and with no fault, the sale fails after lock(): {error}"
  zh.java: 没有竞争也没有故障，业务却在 lock() 之后失败了：{error}
defect.unlock-fails: {en: "Alone and with no fault, Unlock returns an error: {error}", zh: "没有竞争也没有故障，Unlock 却返回了错误：{error}", en.java: "Alone and with no fault, unlock() throws: {error}", zh.java: "没有竞争也没有故障，unlock() 却抛出了异常：{error}"}
defect.unlock-hangs: {en: "Alone and with no fault, Unlock never returns.", zh: 没有竞争也没有故障，Unlock 却一直不返回。, en.java: "Alone and with no fault, unlock() never returns.", zh.java: "没有竞争也没有故障，unlock() 却一直不返回。"}
defect.key-left:
  en: 'Alone and with no fault, Unlock leaves the key "{key}" behind, so the next caller has to wait.'
  zh: 没有竞争也没有故障，Unlock 之后 key“{key}”却还在，下一个人只能干等。
  en.java: Alone and with no fault, unlock() leaves the key "{key}" behind, so the next caller has to wait.
  zh.java: 没有竞争也没有故障，unlock() 之后 key“{key}”却还在，下一个人只能干等。
defect.key-left-by-error:
  en: 'Alone and with no fault, Unlock leaves the key "{key}" behind. It ignores this error from Redis: {error}'
  zh: "没有竞争也没有故障，Unlock 之后 key“{key}”却还在。它忽略了 Redis 返回的错误：{error}"
  en.java: 'Alone and with no fault, unlock() leaves the key "{key}" behind. It ignores this error from Redis: {error}'
  zh.java: 没有竞争也没有故障，unlock() 之后 key“{key}”却还在。它忽略了 Redis 返回的错误：{error}
defect.open: {en: See that run, zh: 查看这次运行}
defect.short: {en: fails alone, zh: 单独运行就出错}

find: {en: Find a failure, zh: 自动找 Bug}
find.about:
  en: Tries every order of commands and every place for a fault, on the code that is showing.
  zh: 在当前这份代码上，试遍命令的每一种顺序、故障的每一个位置。
find.faults: {en: Faults allowed, zh: 允许的故障}
find.most: {en: At most, zh: 最多几次}
find.here: {en: From this step, zh: 从当前这一步开始}
find.start: {en: Search, zh: 搜索}
find.queued: {en: "Waiting for a turn…", zh: 排队中……}
find.running: {en: "Searching: {states} state(s) so far", zh: "搜索中：已检查 {states} 个状态"}
find.cancel: {en: Cancel, zh: 取消}
find.done: {en: "· {states} state(s) searched.", zh: "· 共检查 {states} 个状态。"}
find.holds: {en: ✓ holds within these bounds, zh: ✓ 在此范围内成立}
find.broken: {en: ✗ can be broken, zh: ✗ 可以被打破}
find.unknown: {en: "? unknown", zh: "? 未知"}
find.already: {en: "✗ is already broken at step {step}", zh: "✗ 在第 {step} 步已经被打破"}
find.over:
  en: "Nothing is left to happen after step {step}, so there is nothing to search. Go back, or search from the start."
  zh: "第 {step} 步之后不会再发生任何事，没有可搜索的。请后退，或者从头开始搜索。"
find.open: {en: "See the {steps} step(s)", zh: "单步查看（{steps} 步）"}
story.fixed-breaks:
  en: "This is not the lesson's own run, and here Fixed breaks too: {verdicts}."
  zh: "这不是本课安排的那次运行。在这里，修复版同样没守住：{verdicts}。"
story.no-fix:
  en: There is no fixed version of this lock to compare with. [The survival matrix](/matrix) shows what each lock withstands.
  zh: 这把锁没有可供对比的修复版。每把锁各自扛得住什么，请看[生存矩阵](/matrix)。
story.stale:
  en: Your lock's source has changed since this link was made. These are the same faults against the code as it is now.
  zh: 生成这个链接之后，你的锁代码改过了。现在看到的是同样的故障作用在新代码上。

part.prove: {en: Prove it, zh: 动手验证}
challenges.title: {en: Challenges, zh: 挑战}
challenges.lead:
  en: One goal and a small budget of faults. Any run that breaks the verdict wins. A few cannot be won, and then the answer is to say so.
  zh: 每关一个目标，能制造的故障次数有限。让指定的那个检查项变红就算赢。有几关的锁是打不破的，看出来了就点“这把锁打不破”。
challenges.won: {en: "Won in {steps} steps", zh: "已通关，用了 {steps} 步"}
challenges.held: {en: You saw that it holds, zh: 你看出了它打不破}
challenge.goal: {en: Goal, zh: 目标}
challenge.budget: {en: "Break “{verdict}”; {budget}.", zh: "让“{verdict}”变红；{budget}。"}
challenge.spent: {en: "Spent: {n}.", zh: "已用 {n} 次。"}
challenge.how:
  en: Next runs whoever comes first, or lets time pass. Under the scene you can let another go first. Tap a thread or a key to give it a fault.
  zh: “下一步”会让排在最前的线程执行，或者让时间流逝。想换顺序，请用图下方的按钮；想制造故障，点一下图里的线程或 key。
challenge.hint: {en: Hint, zh: 提示}
challenge.idea: {en: The idea, zh: 思路}
challenge.next-move: {en: Show the next move, zh: 下一步怎么走}
challenge.claim: {en: This lock holds, zh: 这把锁打不破}
challenge.over: {en: "This run is over, and the verdict stands. Go back or reset.", zh: 这次运行结束了，检查项没有被打破。请后退或重置。}
challenge.won: {en: "Won in {steps} step(s). Par is {par}.", zh: "通关！用了 {steps} 步，最短解是 {par} 步。"}
challenge.held: {en: Right. No run within this budget breaks it., zh: 没错，在限定的故障次数内它是打不破的。}
challenge.replay: {en: "Replay against {version}", zh: "在 {version} 上重演"}
challenge.next: {en: Next challenge, zh: 下一关}
challenge.fixed-held: {en: "Against {version}, your attack does not break that verdict.", zh: "换成 {version}，你的攻击没能打破这个检查项。"}
challenge.fixed-broke: {en: "Your attack breaks {version} too.", zh: "你的攻击同样打破了 {version}。"}
hint: {en: "{move}. Steps left in a shortest win: {steps}.", zh: "{move}。最快还要 {steps} 步。"}
hint.next: {en: Press Next, zh: 点“下一步”}
hint.follow: {en: Do it, zh: 照做}
hint.holds: {en: "No win is left from here. Go back, or consider whether there ever was one.", zh: 从这里已经赢不了了。请后退，或者想想它是不是本来就打不破。}
hint.unknown: {en: The search ran out of budget before it found a win., zh: 搜索预算用完了，还没找到获胜的办法。}

matrix.title: {en: The survival matrix, zh: 生存矩阵}
matrix.asks: {en: "Which lock survives which fault? The whole course on one page.", zh: 哪把锁扛得住哪种故障？一页看完整门课。}
matrix.lead:
  en: Every version against every kind of fault. Tap a cell to see what breaks, and the run that breaks it.
  zh: 每个版本对上每种故障。点任意一格，可以看到哪里出了问题，以及出问题的全过程。
matrix.holds: {en: "✓ {states} state(s)", zh: "✓ {states} 个状态"}
matrix.unknown: {en: "? {states} state(s)", zh: "? {states} 个状态"}
matrix.open: {en: "{what}: see the shortest run", zh: "{what}：看最短的过程"}
matrix.bounds: {en: "{states} state(s) searched, with {clients} services and at most {faults} fault(s).", zh: "{clients} 个服务，故障最多 {faults} 次，共检查 {states} 个状态。"}
matrix.mystery: {en: "Solve lesson {number} first", zh: "先破解第 {number} 课的谜题"}
matrix.lesson: {en: "From lesson {number}: {title}", zh: "出自第 {number} 课：{title}"}
matrix.uncover: {en: Show anyway, zh: 直接看}
matrix.method:
  en: Each cell is a search of every order of commands and every place for one fault, with two services, or three for a lock with a queue or readers. A green cell proves nothing beyond those bounds. Each service makes one sale, with a TTL of 3 s (less in one mystery's lock) and work of a third of that. A short pause lasts up to a quarter of the TTL, and the work is then a sixth, so that a whole sale fits inside it. An error is a command that times out, or a message that is lost. For failover, a single node has one replica, and Redlock loses one node of five.
  zh: 每一格都是一次穷举搜索：两个服务（带队列或读者的锁是三个），命令的所有顺序，一次故障的所有位置。绿色只在这个范围内成立。每个服务卖一件，TTL 为 3 秒（有一道谜题的锁更短），业务耗时是 TTL 的三分之一。短暂停顿最长是 TTL 的四分之一，这一列的业务耗时减到六分之一，好让一整笔业务落在停顿之内。命令出错包括命令超时和消息丢失。主从切换一列里，单节点带一个从节点，Redlock 则是五个节点坏掉一个。
matrix.exclusion: {en: two holders, zh: 两人持锁}
matrix.ownership: {en: wrong delete, zh: 误删}
matrix.progress: {en: stuck, zh: 死锁}
matrix.order: {en: out of turn, zh: 插队}
matrix.stock: {en: stock, zh: 库存错}
mine.title: {en: Your own lock, zh: 你自己的锁}
mine.asks:
  en: For those who prefer their own editor. In a clone, edit `lock/stages/mine/lock.go`, run `go run . check mine`, and step through what breaks.
  zh: 适合想用自己编辑器的人：在源码仓库里修改 `lock/stages/mine/lock.go`，运行 `go run . check mine`，再单步查看它是怎么坏的。

error.fault:
  en: '"{name}" is not a kind of fault. Use none, all, or some of: {known}.'
  zh: “{name}”不是故障类型。可以用 none、all，或者：{known}。
error.panics:
  en: "The lock's code panics: {error}"
  zh: "锁的代码 panic 了：{error}"
error.never-sells:
  en: "No sale ever succeeds with this lock, so the verdicts would say nothing. The sales return: {error}"
  zh: "用这把锁一件也卖不出去，所以检查结果没有意义。业务返回的错误是：{error}"
error.challenge:
  en: 'There is no challenge called "{name}". The challenges are: {known}.'
  zh: 没有名为“{name}”的挑战。现有的挑战：{known}。
error.challenge-rules:
  en: A challenge is played with its own lock and numbers, and these are different.
  zh: 挑战必须使用它规定的锁和参数，不能更改。
error.challenge-side:
  en: The challenge is played on Buggy. Switch back to make a move.
  zh: 挑战是在“有 Bug”版本上进行的，请切回去再操作。
error.challenge-budget:
  en: "That is outside this challenge's budget (faults: {budget}). Go back to spend it differently."
  zh: "这超出了本关允许的故障次数（故障 {budget} 次）。可以后退，换个用法。"
error.challenge-claim:
  en: Not so. The search has a run that breaks it within this budget. Keep looking, or take a hint.
  zh: 不对。在限定的故障次数内，搜索找到了打破它的办法。再想想，或者看看提示。
