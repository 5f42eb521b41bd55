# Finding how to call a lock from a project, and the page Check my lock.

shape.none:
  en: No Redis lock was found here. Name what takes it and what releases it, with --lock and --unlock. If the lock is inline in a sale, name that with --entry.
  zh: 这里没有找到 Redis 锁。请用 --lock 和 --unlock 指明加锁和解锁的函数。如果锁直接写在业务方法里，请用 --entry 指明那个方法。
shape.no-such:
  en: Nothing here that could be called that way is named {name}. Check its spelling, and give the file or folder that has it.
  zh: 这里没有名叫 {name}、又能这样调用的函数。请检查拼写，并给出它所在的文件或文件夹。
shape.no-release:
  en: "{name} may take a lock, but nothing was found that releases it. Name that with --unlock. If {name} is the whole sale, give it as --entry."
  zh: "{name} 像是加锁函数，但没有找到对应的解锁函数。请用 --unlock 指明。如果 {name} 就是整个业务方法，请用 --entry 给出。"
shape.argument:
  en: "There is no telling what to pass for {name}. Add a function that takes the lock with the values that you use, and name it with --lock."
  zh: 不知道该给 {name} 传什么。请另写一个函数，用你实际使用的值来加锁，再用 --lock 指明它。
shape.result:
  en: "There is no telling which {type} means that {name} has the lock. Add a function that calls it and returns a boolean, and name that with --lock."
  zh: 不知道 {name} 返回什么样的 {type} 才算拿到了锁。请另写一个调用它并返回布尔值的函数，再用 --lock 指明它。
shape.unset:
  en: "The lock uses {name}, which your program sets when it starts. Check a copy in which this line gives it a value."
  zh: 这把锁用到了 {name}，而它是程序启动时才赋值的。请复制一份，在这一行直接给它赋值，然后检查副本。
shape.cannot-call:
  en: "{name} cannot be called from here. Add a plain function that calls it, and name that with --lock."
  zh: 这里无法调用 {name}。请另写一个调用它的普通函数，再用 --lock 指明它。
shape.entry-or-lock:
  en: An entry is the whole sale, and a stock is what it sells from. Give those, or else the lock and the unlock, and not both.
  zh: entry 是整个业务方法，stock 是它扣减的库存。要么给出这两项，要么给出 lock 和 unlock，不能同时给。
shape.doubt:
  en: "More than one lock here works, so say which you mean, with --lock and --unlock or by giving only its file: {choices}"
  zh: 这里不止一把锁能用，请用 --lock 和 --unlock 指明是哪一把，或者只给出它所在的文件：{choices}
shape.fails-alone:
  en: "It was called as {call}, and that does not work even alone. {cause} If it is meant to be called another way, say how, with --lock and --unlock or with --entry."
  zh: 调用方式是 {call}，但这样连单独运行都不行。{cause}如果它不该这样调用，请用 --lock 和 --unlock，或者用 --entry 指明。
shape.alone.redis: {en: "Redis answers: {error}.", zh: "Redis 的回复是：{error}。"}
shape.alone.never: {en: It never says that it has the lock., zh: 它始终没有表示拿到了锁。}
shape.alone.no-key: {en: It says that it has the lock when it has written no key., zh: 它没有写入任何 key，就表示拿到了锁。}
shape.alone.key-changes: {en: Each acquisition takes another key., zh: 每次加锁用的 key 都不一样。}
shape.alone.lease: {en: Its lease is too short or too long for the TTL to have been given rightly., zh: 租期短得或长得离谱，看来 TTL 没有传对。}
shape.alone.no-stock: {en: It sends no command on the stock. Name that key with --stock., zh: 它没有对库存发出任何命令。请用 --stock 指明库存的 key。}
shape.alone.no-sale:
  en: It does not lower the stock by one. That must be a plain number in a key of its own, which --stock can name.
  zh: 它没有把库存减一。库存必须是单独一个 key 里的普通数字，可以用 --stock 指明。
shape.in-adapter:
  en: Something went wrong in the file that Lock Lab wrote to call your code, which says nothing about the lock.
  zh: 出错的地方在 Lock Lab 为调用你的代码而生成的文件里，这说明不了锁本身有问题。
shape.likelier:
  en: "No bug was found in {other}, but {name} could not be judged. If {other} is the one that you use, name it with --lock."
  zh: "{other} 里没有发现 Bug，但 {name} 没能评判。如果你用的就是 {other}，请用 --lock 指明。"
shape.nil-given:
  en: The code met an empty value, which may be one that Lock Lab had to make up. Add a function that makes the lock as your program does, and name it with --lock.
  zh: 代码遇到了空值，而它可能是 Lock Lab 猜着填进去的。请另写一个函数，按你程序里的方式创建锁，再用 --lock 指明它。

shape.take: {en: "Takes it, until it says yes: {code}", zh: "加锁（不成功就重试）：{code}"}
shape.release: {en: "Releases it: {code}", zh: "解锁：{code}"}
shape.callback: {en: The sale is the callback., zh: 业务在回调里执行。}
shape.entry: {en: "Sells, until it reaches the stock: {code}", zh: "执行业务（没碰到库存就重试）：{code}"}
shape.entry.stock: {en: "Its key {key} is the stock.", zh: "它的 key {key} 就是库存。"}
shape.others: {en: "Not judged, and there for --lock to pick: {names}.", zh: "以下函数没有评判，可以用 --lock 选择：{names}。"}
shape.passed-over: {en: "{name} was passed over. {problem}", zh: "跳过了 {name}。{problem}"}
shape.whole:
  en: As a whole sale it was judged by whether the stock adds up, whether everyone gets a turn, and whose key it deletes or renews. Whether two threads hold the lock at once, re-entry and fencing were not judged.
  zh: 作为完整的业务方法，评判的是库存对不对得上、每个请求是否都轮得到，以及它删除或续期的是谁的 key。是否有两个线程同时持锁、可重入和 fencing 没有评判。
shape.owner-unclear:
  en: Waiters write to the lock's key too, so there is no telling whose it is when it is deleted.
  zh: 等待者也会写这把锁的 key，所以删除时无法判断它属于谁。

check.title: {en: Check my lock, zh: 检查我的锁}
check.lead:
  en: Give it the Redis lock from your own project, in Go or Java, just as it is. It finds how to call it, and shows the run that breaks it.
  zh: 把你项目里的 Redis 锁原样贴进来，Go 或 Java 都行。它会自己找出调用方式，并给出能把这把锁弄坏的那次运行。
check.no-java:
  en: "**This server runs only Go.** For Java, run `locklab check MyLock.java` on your own computer, which needs only a JDK."
  zh: "**这台服务器只能运行 Go。** 要检查 Java，请在自己的电脑上运行 `locklab check MyLock.java`，只需要装有 JDK。"
check.paste: {en: Paste the lock's code, zh: 粘贴锁的代码}
check.choose: {en: Add files, zh: 添加文件}
check.drop: {en: "Or drop them here: the lock, its Lua scripts, and what else it needs.", zh: 也可以直接拖进来：锁的源文件、它的 Lua 脚本，以及它用到的其他文件。}
check.remove: {en: Remove, zh: 移除}
check.not-code: {en: "Only .go, .java and .lua files are read.", zh: 只能读取 .go、.java 和 .lua 文件。}
check.empty: {en: "Paste some code, or add a file.", zh: 请先粘贴代码，或者添加文件。}
check.neither:
  en: What is pasted is neither Go nor Java. Paste the class or the functions that take and release the lock. A Lua script goes with them, as a file.
  zh: 粘贴的内容既不是 Go，也不是 Java。请粘贴负责加锁和解锁的类或函数；Lua 脚本可以作为文件一起提交。
check.java-refused:
  en: This is Java, and this server runs only Go. Save it as a file, and run "locklab check MyLock.java" on your own computer, which needs only a JDK.
  zh: 这是 Java 代码，而这台服务器只运行 Go。请把它存成文件，在自己的电脑上运行“locklab check MyLock.java”，只需要装有 JDK。
check.too-much:
  en: That is more than this page can send, which is about 45 KB in all. Give only the files that the lock needs, or run "locklab check" on your own computer.
  zh: 内容太多了，这个页面一共只能发送约 45 KB。请只给出锁用到的文件，或者在自己的电脑上运行“locklab check”。
check.offline: {en: The server could not be reached. Your code is still here. Try again., zh: 连不上服务器。你的代码还在，请再试一次。}
check.privacy:
  en: "The code goes to this server, which runs it in a sandbox and writes it nowhere. It never connects to an address in it. **The link to a run carries the code that ran**, so whoever has the link can read that. `locklab check` on your own computer sends nothing."
  zh: "代码会发到这台服务器，在沙箱里运行，不会写入磁盘保存；代码里的地址绝不会被连接。**每次运行的链接里都带着运行过的代码**，拿到链接的人都能看到。在自己电脑上运行 `locklab check` 则不会发送任何东西。"
check.wishes: {en: "Say how to call it (optional)", zh: 指定调用方式（可选）}
check.wish.lock: {en: What takes the lock, zh: 加锁的函数}
check.wish.unlock: {en: What releases it, zh: 解锁的函数}
check.wish.entry: {en: "Or else the whole sale, with its lock inline", zh: 或者：锁直接写在里面的业务方法}
check.wish.stock: {en: The key of that sale's stock, zh: 该方法扣减的库存 key}
check.called: {en: "How this {language} is called", zh: "这段 {language} 代码的调用方式"}
check.own-shape: {en: "It has Lock Lab's own shape, so it is called as the lessons' locks are.", zh: 它就是 Lock Lab 自己的写法，所以调用方式和课程里的锁一样。}
check.change: {en: Change, zh: 修改}
check.other: {en: "Check {name}", zh: "改查 {name}"}
check.adapter: {en: written by Lock Lab to call your code, zh: Lock Lab 为调用你的代码而生成}
