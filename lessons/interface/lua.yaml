error.lua.syntax:
  en: "Lua has a syntax error near: {name}"
  zh: "Lua 语法错误，就在这附近：{name}"
error.lua.not-lua:
  en: "Lua has no {name}. It writes ~= for “not equal”, the words and, or and not, and -- for a comment. Its punctuation is all half-width."
  zh: "Lua 里没有 {name}。不等于写作 ~=，与、或、非写作 and、or、not，注释用 --，标点一律用半角。"
error.lua.byte-order-mark:
  en: The script begins with a byte-order mark, an invisible character that Redis refuses. Save the file as UTF-8 without BOM.
  zh: 脚本开头有一个看不见的 BOM 字符，Redis 不接受。请把文件另存为不带 BOM 的 UTF-8。
error.lua.shebang:
  en: "A script cannot begin with {name} here. Remove that line, or make it #!lua with the script below it."
  zh: "这里的脚本不能以 {name} 开头。请删掉这一行，或者改成 #!lua，脚本从下一行写起。"
error.lua.goto:
  en: Redis runs Lua 5.1, which has no goto and no labels. Use if, return or break.
  zh: Redis 用的是 Lua 5.1，没有 goto 和标签。请改用 if、return 或 break。
error.lua.unfinished:
  en: The script stops too soon. An end, a bracket or a quote is missing.
  zh: 脚本没有写完：少了 end、括号或者引号。
error.lua.loop:
  en: The script was stopped after {max} instructions. A loop that never ends would block a real Redis for everyone.
  zh: 脚本执行了 {max} 条指令还没结束，已被终止。在真实的 Redis 上，死循环会挡住所有人。
error.lua.calls:
  en: The script was stopped after {max} commands. Nothing else runs and no time passes during a script, so it cannot wait for a key. Return, and let the caller try again.
  zh: 脚本发了 {max} 条命令还没结束，已被终止。脚本执行期间别的命令进不来，时间也不走，所以不能在脚本里等 key。请先返回，让调用方重试。
error.lua.recursion:
  en: The script's stack overflowed. Calls can go {max} deep, so look for a recursion that never ends.
  zh: 脚本栈溢出了。调用最多嵌套 {max} 层，请检查有没有无限递归。
error.lua.memory:
  en: The script needed over {max} MB, and was stopped. Look for a string or a table that keeps growing.
  zh: 脚本占用的内存超过 {max} MB，已被终止。请检查有没有不断变大的字符串或表。
error.lua.slow:
  en: The script had not ended after a second, which is all the time that this machine gives one.
  zh: 脚本一秒之后仍未结束，而这台机器只给每个脚本一秒。
error.lua.large:
  en: A command, a reply, or all the keys together can be at most {max} KB here.
  zh: 在这里，一条命令、一个回复或者全部 key 加起来，都不能超过 {max} KB。
error.lua.crashed: {en: The process that runs Lua died or stalled., zh: 执行 Lua 的进程退出或卡住了。}
error.lua.cannot-start: {en: "The process that runs Lua could not be started ({text}).", zh: "无法启动执行 Lua 的进程（{text}）。"}
error.lua.global:
  en: "Redis does not let a script set the global {name}. Declare a variable or function of your own with local."
  zh: "Redis 不允许脚本给全局变量 {name} 赋值。自己的变量和函数请用 local 声明。"
error.lua.undefined:
  en: "{name} is not defined. Check its spelling, or declare it with local. Keys are in KEYS, arguments are in ARGV, and a missing value is nil."
  zh: "{name} 没有定义。请检查拼写，或者用 local 声明。key 在 KEYS 里，参数在 ARGV 里，空值写作 nil。"
error.lua.not-offered:
  en: "{name} is not available here. Use redis.call, redis.pcall, tonumber, tostring, and the usual functions of string, table, math and cjson."
  zh: "这里不能用 {name}。可以用 redis.call、redis.pcall、tonumber、tostring，以及 string、table、math、cjson 的常用函数。"
error.lua.outside:
  en: "{name} would reach outside Redis. Pass what the script needs in ARGV, and use PTTL to learn how long a key has left."
  zh: "{name} 会访问 Redis 之外的东西。脚本需要的值请通过 ARGV 传入；想知道 key 还剩多久，请用 PTTL。"
error.lua.print:
  en: "{name} has nowhere to write. Return the value, and the log shows it as the reply."
  zh: "{name} 没有地方可以输出。把值 return 出来，日志里就能看到。"
error.lua.random:
  en: "{name} would make a run differ each time. Pass the value in ARGV."
  zh: "{name} 会让每次运行的结果都不一样。请把这个值通过 ARGV 传入。"
error.lua.command:
  en: "Lock Lab does not run {name} here. Use the commands for strings, hashes, lists, sorted sets and expiry, such as SET, GET, DEL, HINCRBY, RPUSH, ZADD and PEXPIRE, or PUBLISH."
  zh: "Lock Lab 在这里不支持 {name}。请使用字符串、hash、列表、有序集合和过期时间相关的命令，例如 SET、GET、DEL、HINCRBY、RPUSH、ZADD、PEXPIRE，也可以用 PUBLISH。"
error.lua.not-in-scripts:
  en: "Redis does not let a script send {name}. A script already runs as one step, with nobody in between, and it cannot wait."
  zh: "Redis 不允许脚本发送 {name}。脚本本身就是一步完成的，中间插不进别的命令，也不能等待。"
error.lua.clock:
  en: "This {name} uses the server's clock, and runs are on virtual time. Give a duration with PX or PEXPIRE, and read it with PTTL."
  zh: "这条 {name} 用的是服务器时钟，而这里跑的是虚拟时间。请用 PX 或 PEXPIRE 设置时长，用 PTTL 读取。"
error.lua.reserved:
  en: "Lock Lab reserves the key {name}. Use another name."
  zh: "{name} 是 Lock Lab 保留的 key，请换一个名字。"
