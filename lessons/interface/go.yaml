# Why a student's Go cannot be run. internal/student/goeval/problem.go lists the keys.
go.outside:
  en: "{text} reaches outside the run. Use l.Redis for Redis, fmt.Println to print, and return an error to give up."
  zh: "{text} 会访问这次运行之外的东西。访问 Redis 请用 l.Redis，打印请用 fmt.Println，要放弃请返回 error。"
go.script-cache:
  en: "{text} depends on which scripts a server has loaded. Use redis.NewScript and its Run method, or in a pipeline its Eval method."
  zh: "{text} 依赖服务器已经加载了哪些脚本。请用 redis.NewScript 和它的 Run 方法；在 pipeline 里请用它的 Eval 方法。"
go.package:
  en: "The package \"{text}\" is not offered here. You may import: {offered}."
  zh: "这里不提供“{text}”包。可以导入的有：{offered}。"
go.name:
  en: "{text} is not offered here. You may use: {offered}."
  zh: "这里不提供 {text}。可以用的有：{offered}。"
go.needed:
  en: "The lock needs {text}, which cannot be run here. Check a copy in which this line does without it: google/uuid can make an id, and a constant can stand for a setting."
  zh: 这把锁用到了 {text}，它无法在这里运行。请复制一份，让这一行不再用它，然后检查副本：ID 可以用 google/uuid 生成，配置项可以换成常量。
go.client:
  en: "The lock is built on {text}, which cannot be run here. Check a copy that sends its commands with go-redis, or with redigo's Do. If that package is itself the lock, check its own source."
  zh: 这把锁基于 {text}，它无法在这里运行。请复制一份，改用 go-redis 或 redigo 的 Do 来发命令，然后检查副本。如果这个包本身就是锁，请直接检查它的源码。
go.environment:
  en: There is no environment here to read {text} from. Check a copy that has its value as a constant.
  zh: 这里没有环境变量，读不到 {text}。请复制一份，把它的值写成常量，然后检查副本。
go.callback:
  en: The callback runs on another goroutine than the one that asked for the lock, and that cannot be judged. Name the lock's two halves instead, with --lock and --unlock.
  zh: 回调不是在申请锁的那个 goroutine 上运行的，这种写法无法评判。请改用 --lock 和 --unlock 指明加锁和解锁的函数。
go.stock:
  en: This has the stock in a transaction, or in one command with another key. The stock is on a Redis of its own here, so that cannot be judged. If the lock has functions of its own, name them with --lock and --unlock.
  zh: 这里把库存放进了事务，或者和别的 key 放在同一条命令里。库存在这里单独放在一个 Redis 上，所以无法评判。如果加锁和解锁有各自的函数，请用 --lock 和 --unlock 指明。
go.unsupported:
  en: "{text} is not supported here. Use plain numbers, strings, structs, slices, maps and functions with a body."
  zh: "这里不支持 {text}。请使用普通的数字、字符串、结构体、切片、map 和带函数体的函数。"
go.constructor:
  en: A lock needs func New(ctx context.Context, env stages.Env) stages.Lock.
  zh: 锁需要有这个函数：func New(ctx context.Context, env stages.Env) stages.Lock。
go.embed:
  en: Put //go:embed {text} just above a package variable such as var script string, with no value, and import _ "embed".
  zh: 请把 //go:embed {text} 紧挨着写在一个没有初始值的包级变量（如 var script string）上方，并且 import _ "embed"。
go.missing-file:
  en: There is no script called "{text}" to embed. Add a .lua file with that name, or correct the name.
  zh: 找不到要嵌入的脚本“{text}”。请添加这个 .lua 文件，或者改正文件名。
go.too-complex:
  en: The code is too large or too deeply nested by this point. Shorten it, or simplify its types and constants.
  zh: 代码到这里已经太长或嵌套太深。请精简代码，或者简化其中的类型和常量。
go.large-type:
  en: A value of type {text} has more than {max} parts. Use a smaller array, or a slice.
  zh: "{text} 类型的值超过了 {max} 个元素。请改用更小的数组或者切片。"

go.loop:
  en: This ran {max} instructions without a Redis command, a Sleep or a wait, and was stopped. Look for a loop that never ends.
  zh: 这里连续执行了 {max} 条指令，既没发 Redis 命令，也没有 Sleep 或等待，已被终止。请检查有没有死循环。
go.overworked:
  en: One service ran {max} instructions in all, and was stopped. Do less work in each try.
  zh: 一个服务累计执行了 {max} 条指令，已被终止。请减少每次尝试的计算量。
go.memory:
  en: The lock needs more than {max} MB of memory, and was stopped. Look for something that keeps growing.
  zh: 这把锁需要的内存超过了 {max} MB，已被终止。请检查有没有不断增长的数据。
go.string:
  en: A string would be longer than {max} KB, so the run was stopped.
  zh: 字符串的长度将超过 {max} KB，运行已终止。
go.depth:
  en: Calls are {max} deep here, so the run was stopped. Look for recursion that never ends.
  zh: 这里的调用深度达到了 {max} 层，运行已终止。请检查有没有无限递归。
go.threads:
  en: One service has more than {max} goroutines and timers. Let each end when its work is done, stop timers in Unlock, and cancel each context that has a deadline.
  zh: 一个服务的 goroutine 和定时器超过了 {max} 个。请让它们做完事就结束，在 Unlock 里停掉定时器，并取消每个带截止时间的 context。
go.connections:
  en: One service has more than {max} subscriptions and transactions open. Close each PubSub when you have finished with it.
  zh: 一个服务同时打开的订阅和事务超过了 {max} 个。PubSub 用完后请调用 Close。
go.command:
  en: A command, or a whole pipeline, may have at most {max} KB.
  zh: 一条命令或一整个 pipeline 最多只能有 {max} KB。
go.sent:
  en: The lock has sent more than {max} MB of different keys, values and scripts. Send shorter ones.
  zh: 这把锁发送的各不相同的 key、value 和脚本已超过 {max} MB。请把它们改短。
go.argument:
  en: A {text} cannot be sent to Redis. Convert it to a string or a number first.
  zh: "{text} 类型的值不能发给 Redis。请先转换成字符串或数字。"
go.wait:
  en: An Error, String or Err method cannot wait, or use Redis, the clock, timers or goroutines. Do that in Lock, Unlock or a goroutine.
  zh: Error、String 和 Err 方法里不能等待，也不能使用 Redis、时钟、定时器或 goroutine。请把这些操作放到 Lock、Unlock 或 goroutine 里。
go.context:
  en: "The context that Lock returned panics: {text}"
  zh: "Lock 返回的 context 发生了 panic：{text}"
go.internal:
  en: "Lock Lab could not run this code, and the fault is its own: {text}. Try writing it another way."
  zh: "Lock Lab 无法运行这段代码，问题出在它自己：{text}。请换一种写法试试。"

log.printed: {en: "prints: {text}", zh: "打印：{text}"}
log.printed-often: {en: "prints {times} time(s): {text}", zh: "打印 {times} 次：{text}"}
log.output-cut: {en: later output is left out, zh: 之后的输出不再显示}
