editor: {en: Editor, zh: 编辑器}
editor.files: {en: Files, zh: 文件}
editor.add: {en: + Lua, zh: + Lua}
editor.remove: {en: Remove file, zh: 删除文件}
editor.undo: {en: Undo, zh: 撤销}
editor.redo: {en: Redo, zh: 重做}
editor.format: {en: Format, zh: 格式化}
editor.again: {en: Start again, zh: 重新开始}
editor.again-from: {en: "Replace the code with:", zh: 把代码换成：}
editor.script-name: {en: New script, zh: 新脚本}
editor.create: {en: Add, zh: 添加}
editor.symbols: {en: Symbols, zh: 常用符号}
editor.indent: {en: Indent, zh: 缩进}

editor.saved: {en: Draft saved in this browser., zh: 草稿已保存在这个浏览器里。}
editor.not-stored:
  en: This browser will not store the draft. Run puts your code in the page's link, so keep that link.
  zh: 这个浏览器不让保存草稿。点“运行”后代码就在页面的链接里，请把链接存好。
editor.restored: {en: This is your draft from before., zh: 这是你上次留下的草稿。}
editor.other-tab: {en: Changed in another tab. Undo takes it back., zh: 草稿在另一个标签页里改过了，可以撤销。}
editor.straightened: {en: Full-width punctuation was changed to ASCII., zh: 已把全角标点换成半角。}
editor.working: {en: "Working…", zh: 处理中……}
editor.offline:
  en: The server did not answer. Your code is still here, so try again in a moment.
  zh: 连不上服务器。你的代码还在，稍后再试。
editor.formatted: {en: Formatted with gofmt., zh: 已用 gofmt 格式化。}
editor.replace.sure: {en: "This replaces the draft that you have typed. Replace it?", zh: 这会覆盖你已经写好的草稿。确定覆盖吗？}
editor.remove.sure: {en: "Remove {name}, and the code in it?", zh: "删除 {name} 和其中的代码？"}
editor.started-again: {en: Started again. Undo brings your code back., zh: 已重新开始。点“撤销”可以找回刚才的代码。}
editor.bad-script-name:
  en: "A script's name starts with a letter, and has up to 40 of a-z, 0-9, - and _."
  zh: 脚本名要以英文字母开头，只能用英文字母、数字、- 和 _，最多 40 个字符。
editor.script-twice: {en: "There is a {name} already.", zh: "已经有 {name} 了。"}
editor.script-added:
  en: "Declared at the end of the Go file. Call it with {name}.Run(ctx, l.Redis, keys, args...)."
  zh: "已在 Go 文件末尾声明。这样调用：{name}.Run(ctx, l.Redis, keys, args...)。"
  en.java: Declared at the top of the class. Call it with redis.execute({name}, List.of(key), args...).
  zh.java: 已在类的开头声明。这样调用：redis.execute({name}, List.of(key), args...)。
editor.removed: {en: "Removed {name}. Undo brings it back.", zh: "已删除 {name}，可以撤销。"}

editor.sale: {en: The code that calls your lock, zh: 调用这把锁的业务代码}
editor.reference: {en: What you can use, zh: 可以用什么}
editor.reference.text:
  en: |
    | For | Use |
    |---|---|
    | Redis | `l.Redis.SetNX`, `Get`, `Del`, `PExpire`, `Do` and so on, with the key `l.Key` |
    | A script | **+ Lua**, then `script.Run(ctx, l.Redis, keys, args...)` |
    | Who I am | `stages.ThreadID(ctx)` |
    | Time | `l.Sleep(d)`, `l.Now()`, and the settings `l.TTL`, `l.Retry`, `l.RenewEvery` |
    | A timer | `stop := l.AfterFunc(d, func(ctx context.Context) {…})` |
    | A message | `sub, err := l.Subscribe(ctx, channel)`, then `sub.Receive(timeout)` and `sub.Close()` |
    | Looking | `fmt.Println(…)` shows in the run's log |

    Imports are added and removed for you.
  zh: |
    | 用途 | 写法 |
    |---|---|
    | Redis | `l.Redis.SetNX`、`Get`、`Del`、`PExpire`、`Do` 等，key 是 `l.Key` |
    | 脚本 | 点 **+ Lua**，再调用 `script.Run(ctx, l.Redis, keys, args...)` |
    | 线程标识 | `stages.ThreadID(ctx)` |
    | 时间 | `l.Sleep(d)`、`l.Now()`，以及参数 `l.TTL`、`l.Retry`、`l.RenewEvery` |
    | 定时器 | `stop := l.AfterFunc(d, func(ctx context.Context) {…})` |
    | 消息 | `sub, err := l.Subscribe(ctx, channel)`，再用 `sub.Receive(timeout)` 和 `sub.Close()` |
    | 调试 | `fmt.Println(…)` 的输出会显示在运行日志里 |

    import 会自动增删，不用自己写。
  en.java: |
    | For | Use |
    |---|---|
    | Redis | `redis.opsForValue().setIfAbsent`, `get`, `redis.expire`, `delete` and so on, with the key `key` |
    | A script | **+ Lua**, then `redis.execute(SCRIPT, List.of(key), args...)`. Each argument is a `String` |
    | Who I am | `uuid + ":" + Thread.currentThread().getId()` |
    | Time | `sleep(d)`, `System.nanoTime()`, and the settings `ttl`, `retry`, `renewEvery` |
    | A timer | `Timer`, or `Executors.newSingleThreadScheduledExecutor()` |
    | A message | `try (Subscription sub = subscribe(channel))`, then `sub.receive(timeout)` |
    | Looking | `System.out.println(…)` shows in the run's log |

    `redis`, `key`, `uuid`, `sleep` and the settings come from `BaseLock`. Imports are added for you.
  zh.java: |
    | 用途 | 写法 |
    |---|---|
    | Redis | `redis.opsForValue().setIfAbsent`、`get`、`redis.expire`、`delete` 等，key 是 `key` |
    | 脚本 | 点 **+ Lua**，再调用 `redis.execute(SCRIPT, List.of(key), args...)`，参数都要是 `String` |
    | 线程标识 | `uuid + ":" + Thread.currentThread().getId()` |
    | 时间 | `sleep(d)`、`System.nanoTime()`，以及参数 `ttl`、`retry`、`renewEvery` |
    | 定时器 | `Timer`，或 `Executors.newSingleThreadScheduledExecutor()` |
    | 消息 | `try (Subscription sub = subscribe(channel))`，再用 `sub.receive(timeout)` |
    | 调试 | `System.out.println(…)` 的输出会显示在运行日志里 |

    `redis`、`key`、`uuid`、`sleep` 和这些参数都来自 `BaseLock`。import 会自动补上。
editor.keyboard: {en: Keyboard, zh: 快捷键}
editor.tab:
  en: Once you are typing, Tab indents. Press Esc and then Tab to move on.
  zh: 开始输入后，Tab 用来缩进。先按 Esc 再按 Tab 可以离开编辑区。
editor.shortcuts:
  en: "With Ctrl, or ⌘: `Enter` runs, `Shift+Enter` checks, `S` formats, `/` comments lines out, `Z` undoes and `Shift+Z` redoes."
  zh: "按住 Ctrl 或 ⌘：`Enter` 运行，`Shift+Enter` 检查，`S` 格式化，`/` 注释，`Z` 撤销，`Shift+Z` 重做。"
  en.java: "With Ctrl, or ⌘: `Enter` runs, `Shift+Enter` checks, `/` comments lines out, `Z` undoes and `Shift+Z` redoes."
  zh.java: 按住 Ctrl 或 ⌘：`Enter` 运行，`Shift+Enter` 检查，`/` 注释，`Z` 撤销，`Shift+Z` 重做。

edit: {en: Edit, zh: 编辑}
edit.title: {en: "Edit: {lesson}", zh: "编辑：{lesson}"}
edit.back: {en: Back to the run, zh: 回到运行}
edit.run: {en: Run, zh: 运行}
edit.check: {en: Check, zh: 检查}
edit.origin.run: {en: the code of the run that I came from, zh: 刚才那次运行的代码}
edit.origin.stage: {en: "the lesson's {name}", zh: "课程里的 {name}"}
edit.run.about:
  en: Plays your lock with the same services, numbers and faults as the run that you came from.
  zh: 让你的锁跑一遍刚才的场景，服务、参数和故障都不变。
edit.run.scenario:
  en: "Plays your lock through **{scenario}**, with the same numbers and faults."
  zh: "让你的锁跑一遍“**{scenario}**”，参数和故障都不变。"
edit.check.outdated: {en: The code has changed since this check., zh: 这次检查之后，代码又改过了。}
