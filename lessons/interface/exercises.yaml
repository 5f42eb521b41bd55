exercises.title: {en: Exercises, zh: 动手练习}
exercises.lead:
  en: Write the lock yourself, by typing or by putting lines in order. Any lock that holds will pass.
  zh: 自己动手写锁：可以敲代码，也可以把给出的代码行排好顺序。只要锁守得住，怎么写都算对。
error.exercise:
  en: 'There is no exercise called "{name}". The exercises are: {known}.'
  zh: 没有名为“{name}”的练习。现有的练习：{known}。

exercise.offer: {en: Fix it yourself, zh: 自己动手修}
exercise.back: {en: Back to the exercise, zh: 回到练习}
exercise.lesson: {en: "Lesson {number}", zh: "第 {number} 课"}
exercise.task: {en: The task, zh: 任务}
exercise.way: {en: How to write it, zh: 作答方式}
exercise.way.typing: {en: Type it, zh: 敲代码}
exercise.way.lines: {en: Put lines in order, zh: 排代码行}
exercise.origin.blank: {en: an empty file, zh: 空文件}
exercise.goals: {en: Goals, zh: 目标}
exercise.goal.met: {en: "met:", zh: 已达成：}
exercise.goal.missed: {en: "missed:", zh: 未达成：}
exercise.goal.next: {en: "next:", zh: 下一个：}
exercise.goal.later: {en: "not tried yet:", zh: 还没检查：}
exercise.passed: {en: Passed. Your lock meets every goal., zh: 通过！你的锁达成了全部目标。}
exercise.passed.short: {en: Exercise passed, zh: 练习已通过}
exercise.passed.before: {en: You have passed this exercise., zh: 这道练习你已经通过了。}
exercise.see: {en: See the run, zh: 看看怎么坏的}
exercise.hints: {en: Hints, zh: 提示}
exercise.hint: {en: "Show hint {n} of {all}", zh: "看第 {n} 条提示（共 {all} 条）"}

exercise.broke.exclusion: {en: "{who} believe that they hold the lock at the same time.", zh: "{who} 同时认为自己持有锁。"}
exercise.broke.ownership: {en: "{who} deletes a key that another service set.", zh: "{who} 删掉了别的服务设置的 key。"}
exercise.broke.progress: {en: "{who} can never get the lock.", zh: "{who} 永远拿不到锁。"}
exercise.broke.stock:
  en: "{sold} were sold from a stock of {start}, and the stock says {stock}."
  zh: "库存原有 {start} 件，卖出 {sold} 件，却还剩 {stock} 件。"
exercise.broke.turned-away:
  en: "Nothing happened to {who}, and yet its sale fails with “{error}”."
  zh: "{who} 没有遇到任何故障，下单却失败了：“{error}”。"
exercise.broke.late:
  en: "{who} has to wait too long: its sale ends at {time}, and should have by {by}."
  zh: "{who} 等得太久：本该在 {by}内下完单，却拖到了 {time}。"
exercise.broke.unfinished: {en: "The run ends before {who} has made its sale.", zh: "直到运行结束，{who} 也没下完单。"}
exercise.broke.floods:
  en: "The lock sends {sent} command(s) in {time}, which is far too many. Wait between two tries, with l.Sleep(l.Retry) or for a message, and keep the TTL near l.TTL."
  zh: "这把锁在 {time}里发了 {sent} 条命令，实在太多了。两次尝试之间请调用 l.Sleep(l.Retry) 或者等消息，过期时间也别比 l.TTL 长太多。"
  en.java: The lock sends {sent} command(s) in {time}, which is far too many. Sleep or wait for a message between two tries, and keep the TTL near the exercise's.
  zh.java: 这把锁在 {time}里发了 {sent} 条命令，实在太多了。两次尝试之间请先休眠或者等消息，过期时间也别比题目给的长太多。
exercise.broke.undecided:
  en: The search gave up before it had an answer, so this is not a pass. The usual cause is a value that changes at every retry or renewal, such as a counter, or a defer inside the loop.
  zh: 搜索没得出结论就用完了预算，所以还不能算通过。常见原因是某个值每次重试或续期都在变，比如计数器，或者循环里的 defer。
exercise.no-fault: {en: It takes no fault at all., zh: 不需要任何故障就会发生。}
exercise.fault: {en: "The fault: {faults}.", zh: "故障：{faults}。"}
exercise.numbers: {en: "Here l.TTL is {ttl}, and A's work takes {work}.", zh: "这次 l.TTL 是 {ttl}，A 的业务耗时 {work}。", en.java: "Here the TTL should be {ttl}, and A's work takes {work}.", zh.java: "这次过期时间应为 {ttl}，A 的业务耗时 {work}。"}

puzzle.how:
  en: Tap a line to place it after the chosen one. Some lines do not belong.
  zh: 点一行代码，把它放到选中行的后面。有些行是干扰项。
puzzle.empty: {en: Your lines go here., zh: 你选的代码行会放在这里。}
puzzle.unfilled: {en: Some part has no lines yet., zh: 还有一处没有放任何代码行。}
puzzle.pool: {en: Lines to choose from, zh: 备选的代码行}
puzzle.up: {en: Up, zh: 上移}
puzzle.down: {en: Down, zh: 下移}
puzzle.remove: {en: Remove, zh: 移除}
puzzle.to-editor: {en: Open all the code in the editor, zh: 在编辑器里查看完整代码}

hand-in.note.passes:
  en: "The locks for {exercises} are not counted: they do not pass those exercises."
  zh: "{exercises} 的锁不计分：重新检查之后并没有通过对应的练习。"
hand-in.note.not-judged:
  en: '{work} was not judged, and is marked "?". {cause} Grade this file again.'
  zh: "{work} 未能评判，记为“?”。{cause}请重新批改这个文件。"
hand-in.error.time: {en: "Grading ran out of time, after {seconds} s.", zh: "批改用时超过了 {seconds} 秒。"}
hand-in.error.internal: {en: "The grader failed ({text}).", zh: "批改程序出错了（{text}）。"}
hand-in.error.size: {en: "It is over {max} MiB, which no hand-in is.", zh: "它超过了 {max} MiB，一份作业不会这么大。"}
hand-in.error.file-size:
  en: It is over {max} MiB. If it is a chat, save it as several files.
  zh: 文件超过 {max} MiB。如果是聊天记录，请分成几个文件保存。
hand-in.error.quotes:
  en: Its quotes have been turned into curly ones, and its code may have been changed too. Ask for it again, as a file.
  zh: 里面的引号被换成了弯引号，代码也可能被改动了。请让学生以文件形式重新发送。
hand-in.error.no-start:
  en: It is part of a hand-in whose start is missing or changed. Ask for the whole of it again.
  zh: 这是一份作业的片段，开头丢失或被改动了。请让学生重新发送完整的内容。
hand-in.place: {en: "{file} (line {line})", zh: "{file}（第 {line} 行）"}
hand-in.place-and-name: {en: "{file} (line {line}, {name})", zh: "{file}（第 {line} 行，{name}）"}
