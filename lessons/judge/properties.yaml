# What a lock is judged by, in the order that findings are given. The report tries them
# all, and an exercise names those that it asks for. docs/judge.md describes the fields.
# Times are for a TTL of 3 s, and stretch with the lock's own.

- id: calm-waits
  lesson: retry
  exercises-only: true
  finding: {en: A waiter floods Redis with commands., zh: 等锁的一方不停地给 Redis 发命令。}
  advice: {en: "Pause between two tries, and start nothing until the lock is taken.", zh: 两次尝试之间要休眠，抢到锁之前什么都不要启动。}
  runs:
    # A waiter that never pauses is found in the short run, since the long one would be dear to play.
    - {clients: [{work: 0.4s}, {arrive: 0.1s}], most-commands: 250}
    - {clients: [{work: 2s}, {arrive: 0.1s}], most-commands: 1000}

- id: rivals
  lesson: setnx
  blame: entry
  finding: {en: "Rivals do not take turns, even with no fault.", zh: 即使没有任何故障，竞争者也做不到轮流持锁。}
  advice: {en: One command must both see that the key is free and set it., zh: 必须用一条命令同时完成“检查 key 不存在”和“写入 key”。}
  # Ownership would fail a lock whose waiters write to the key, as INCR does.
  verdicts: [exclusion, progress, stock]
  searches: [{clients: 3, sometimes: contended}]
  runs:
    - {clients: [{work: 0.5s}, {arrive: 0.1s}], by: 10s}
    - clients: [{sales: 2, work: 2.4s}, {arrive: 0.5s, work: 2.4s}, {arrive: 0.7s, work: 0.1s}]

- id: pause
  lesson: setnx
  after: [rivals]
  finding:
    en: A thread that is held up briefly between two commands lets a second holder in. Any scheduler does that, for far less than a lease.
    zh: 线程只要在两条命令之间稍稍停顿，就会出现第二个持锁者。这种停顿远短于租期，任何调度器都会造成。
  advice:
    en: Do not count on timing. Let one command, or one script, decide who gets the lock.
    zh: 不要指望时间差。让一条命令或一个脚本来决定谁拿到锁。
  hint:
    en: A read and then a write can always be pulled apart, however long you sleep. Use `SETNX`, or `SET` with `NX`, and trust only its reply.
    zh: 先读后写总能被拆开，中间睡多久都没用。请用 `SETNX` 或带 `NX` 的 `SET`，并且只相信它的返回值。
  verdicts: [exclusion, stock]
  searches: [{faults: [pause], sometimes: paused}]

- id: sales
  lesson: stop-renewing
  after: [rivals]
  blame: entry
  finding:
    en: The lock works once. What one sale leaves behind spoils the next one on that thread.
    zh: 这把锁只在第一次好用。一笔业务留下的状态，会搞坏同一线程的下一笔。
  advice: {en: Leave every shared variable as you found it when you unlock., zh: 解锁时，把共享变量都恢复原样。}
  hint:
    en: Each sale gets a new lock object. Look for a package variable or a key that `Lock` sets and `Unlock` does not put back.
    zh: 每笔业务都会新建一个锁对象。找一找：哪个包级变量或 key 是 `Lock` 改了、`Unlock` 却没恢复的？
    en.java: Each sale gets a new lock object. Look for a static field, a `ThreadLocal` or a key that `lock` sets and `unlock` does not put back.
    zh.java: 每笔业务都会新建一个锁对象。找一找：哪个 static 字段、`ThreadLocal` 或 key 是 `lock` 改了、`unlock` 却没恢复的？
  verdicts: [exclusion, progress, stock]
  searches: [{sales: 2, sometimes: second-sale}]

- id: unsubscribes
  lesson: wake
  after: [rivals, sales]
  blame: entry
  finding:
    en: Each wait leaves a subscription open. They add up, until Redis takes no more connections.
    zh: 每等一次锁，就留下一个没关的订阅。越积越多，直到 Redis 再也接不下新连接。
  advice: {en: "Close the subscription when the wait ends, however it ends.", zh: 等待一结束就关闭订阅，不管是怎么结束的。}
  hint:
    en: Put `defer released.Close()` just after you subscribe.
    zh: 订阅之后，紧接着写 `defer released.Close()`。
    en.java: Subscribe in a `try (…)`, which closes it.
    zh.java: 把订阅写在 `try (…)` 里，它会自动关闭。
  verdicts: [unsubscribes]
  searches: [{sales: 2, sometimes: second-sale}]

- id: threads
  lesson: reentrant
  after: [rivals, sales]
  blame: entry
  finding:
    en: Two threads of one service do not take turns. A server handles many requests at once, and they share its variables and its UUID.
    zh: 同一个服务里的两个线程做不到轮流持锁。服务器会同时处理许多请求，它们共用同一批变量、同一个 UUID。
  advice:
    en: Make the owner the service's UUID and the thread's id together, and keep it in the lock object, not in a package or static variable.
    zh: 持锁者的标识要同时包含服务的 UUID 和线程 ID，并且存在锁对象里，不要放在包级变量或静态变量里。
  hint:
    en: A package variable is shared by all the threads of a service, so it cannot say who holds the lock. Let Redis say, and name the holder with `stages.ThreadID(ctx)`.
    zh: 包级变量是一个服务里所有线程共用的，不能用它来记谁持有锁。让 Redis 来记，并用 `stages.ThreadID(ctx)` 标识持锁者。
    en.java: A static field and `uuid` are shared by all the threads of a service. Name the holder with `uuid + ":" + Thread.currentThread().getId()`.
    zh.java: static 字段和 `uuid` 是一个服务里所有线程共用的。请用 `uuid + ":" + Thread.currentThread().getId()` 标识持锁者。
  verdicts: [exclusion, progress, stock]
  searches: [{clients: 1, threads: 2, sometimes: contended}]

- id: errors
  lesson: errors
  after: [rivals]
  finding:
    en: An error from Redis counts as having the lock. A command can time out, and then nobody knows whether it ran.
    zh: Redis 返回错误，却被当成了加锁成功。命令可能超时，那时谁也不知道它有没有执行。
  advice: {en: "Only a clear yes is a yes. After an error, return it or try again.", zh: 只有明确的“是”才算成功。出错了，就返回错误或者重试。}
  hint:
    en: 'Keep the error, and return it: `if took || err != nil { return ctx, err }`. A `nil` error tells the caller that it has the lock.'
    zh: 接住错误，并把它返回：`if took || err != nil { return ctx, err }`。返回的错误是 `nil`，就等于告诉调用方“锁拿到了”。
    en.java: Let the exception leave `lock`, or catch it and try again. A `lock` that returns tells the caller that it has the lock.
    zh.java: 让异常从 `lock` 抛出去，或者捕获之后重试。`lock` 一旦正常返回，就等于告诉调用方“锁拿到了”。
  verdicts: [exclusion, stock]
  searches: [{faults: [error], sometimes: failed-take}]

- id: crash-in-sale
  lesson: expire
  apart-from: [rivals]
  blame: take
  finding: {en: A holder that crashes keeps everyone else out for good., zh: 持锁者一宕机，其他人就永远进不来。}
  advice: {en: "Give the key a TTL that only its holder sets, and have waiters try again by the time that it ends.", zh: 给 key 设置 TTL，只由持锁者来设；等待者最迟要在它到期时再试一次。}
  verdicts: [progress, exclusion, stock]
  searches: [{faults: [crash], during-sale: true, sometimes: holder-crashed}]
  runs:
    - clients: [{}, {arrive: 0.5s}]
      faults: [{do: crash, target: A, at: read}]
      by: 10s

- id: crash
  lesson: atomic
  after: [crash-in-sale]
  apart-from: [rivals]
  blame: take
  finding: {en: A crash between two commands leaves a key that never expires., zh: 在两条命令之间宕机，会留下一个永不过期的 key。}
  advice: {en: Set the key and its TTL in one command or script., zh: 用一条命令或一个脚本，同时写入 key 和 TTL。}
  verdicts: [progress, exclusion, stock]
  searches: [{faults: [crash], sometimes: holder-crashed}]
  runs:
    - clients: [{}, {arrive: 0.5s}]
      faults: [{do: crash, target: A, at: read}]
      by: 10s
    - clients: [{}, {arrive: 0.5s}]
      faults: [{do: crash, target: A, at: took}]
      by: 10s

- id: slow-release
  lesson: token
  after: [rivals]
  finding: {en: A holder whose lease has run out deletes the next holder's key., zh: 租期已过的持锁者，会删掉下一个持锁者的 key。}
  advice:
    en: Store an id that no other thread or service has. Delete the key only if it still has that id, with the check and the delete in one script.
    zh: 写入一个别的线程、别的服务都不会有的 ID，只有 key 里还是这个 ID 才删除，并把判断和删除放进同一个脚本。
  verdicts: [ownership, progress]
  searches: [{faults: [slow, freeze], during-sale: true, sometimes: lease-lost}]
  runs:
    - clients: [{}, {arrive: 3.5s, work: 2s}]
      faults: [{do: slow, target: A, for: 3s, at: read}]

- id: own-release
  lesson: lua
  after: [rivals, slow-release]
  apart-from: [crash]
  finding: {en: The key can change hands between the check of its owner and the delete., zh: 检查完持有者、还没删除的时候，key 可能已经换了主人。}
  advice: {en: Check and delete in one script., zh: 把判断和删除放进同一个脚本。}
  verdicts: [ownership, progress]
  searches: [{faults: [slow, freeze], sometimes: lease-lost}]

- id: late-release
  lesson: token
  exercises-only: true
  finding:
    en: An unlock that comes after its lease has ended changes the next holder's key, and two holders follow.
    zh: 租期过后才到的解锁，改动了下一个持锁者的 key，结果出现了两个持锁者。
  advice: {en: Write nothing unless the key still has your own id., zh: key 里没有自己的标识，就什么都不要写。}
  hint:
    en: Begin the release by looking for your id, as `HEXISTS key id` does, and return at once if it is not there.
    zh: 释放时先查自己的标识还在不在，比如用 `HEXISTS key id`；不在就立刻返回。
  verdicts: [exclusion, stock]
  runs:
    - clients: [{work: 0.5s, sales: 2}, {arrive: 0.6s, work: 2.4s}]
      faults: [{do: freeze, target: A, for: 4s, at: wrote}]

- id: threads-release
  lesson: token
  after: [rivals, threads, slow-release]
  finding:
    en: Any thread of the holder's service counts as the owner, so one can delete another's key. A server handles many requests at once.
    zh: 持锁服务里的任何线程都被当成了持有者，于是一个线程能删掉另一个的 key。要知道服务器会同时处理许多请求。
  advice: {en: "Put the thread's id in the owner, beside the service's UUID.", zh: 持锁者的标识里，除了服务的 UUID，还要有线程 ID。}
  hint:
    en: Store the whole of `stages.ThreadID(ctx)`, and compare the whole of it.
    zh: 存进去的和用来比较的，都要是完整的 `stages.ThreadID(ctx)`。
    en.java: Store and compare `uuid + ":" + Thread.currentThread().getId()`, and not `uuid` alone.
    zh.java: 存进去的和用来比较的，都要是 `uuid + ":" + Thread.currentThread().getId()`，不能只用 `uuid`。
  verdicts: [ownership]
  searches: [{clients: 1, threads: 2, faults: [slow, freeze], during-sale: true, sometimes: outlasted}]

- id: error-cleanup
  lesson: errors
  after: [rivals, errors, slow-release]
  finding:
    en: After a command has timed out, the lock deletes a key that is not its own.
    zh: 命令超时之后，这把锁会删掉不属于自己的 key。
  advice: {en: An error does not say whose the key is. Check the owner there too., zh: 错误并不能说明 key 是谁的。这时同样要先核对持有者。}
  hint:
    en: Find the `DEL` that runs after an error. Take it out, or let it delete only a key that has your id.
    zh: 找到出错之后执行的那条 `DEL`。去掉它，或者让它只删存着自己标识的 key。
  verdicts: [spares-holder]
  searches: [{faults: [error], sometimes: failed-release}]

- id: lease-length
  lesson: zero-ttl
  blame: take
  finding: {en: The lease is far too short or too long., zh: 租期长得或短得离谱。}
  advice: {en: Look for seconds that are taken for milliseconds., zh: 看看是不是把秒和毫秒弄混了。}
  hint:
    en: '`PEXPIRE` and `PX` take `l.TTL.Milliseconds()`. `EXPIRE` and `EX` take seconds.'
    zh: '`PEXPIRE` 和 `PX` 的参数是 `l.TTL.Milliseconds()`；`EXPIRE` 和 `EX` 的单位是秒。'
    en.java: '`PEXPIRE` and `PX` take `ttl.toMillis()`. `EXPIRE` and `EX` take seconds.'
    zh.java: '`PEXPIRE` 和 `PX` 的参数是 `ttl.toMillis()`；`EXPIRE` 和 `EX` 的单位是秒。'
  runs: [{clients: [{work: 4s}], ttl-within: [100ms, 1h], verdicts: [progress]}]

- id: slow-work
  lesson: timer-id
  needs: [renewal]
  after: [rivals]
  blame: timer
  finding: {en: "The lock sets out to renew its lease, and loses it all the same when work is slow.", zh: 这把锁想要续期，可业务一慢，锁还是丢了。}
  advice:
    en: Renew well before the TTL ends, again and again, with the id of the thread that took the lock.
    zh: 要赶在 TTL 耗尽之前、一次又一次地续期，用的必须是加锁线程的 ID。
  searches: [{faults: [slow], sometimes: outlasted}]
  runs:
    - clients: [{work: 10s}, {arrive: 0.5s}]
    - clients: [{work: 10s}, {arrive: 0.5s}]
      faults: [{do: crash, target: A, at: read, delay: 4.5s}]
      by: 15s
    # A's last timer must not keep a dead B's key alive.
    - clients: [{work: 0.2s}, {arrive: 0.25s}, {arrive: 0.5s}]
      faults: [{do: crash, target: B, at: read}]
      by: 10s
    # Nor must the timer of an A that lost the lock in a freeze.
    - clients: [{work: 25s}, {arrive: 0.5s, work: 10s}, {arrive: 9.5s}]
      faults: [{do: freeze, target: A, for: 8s, at: read, delay: 0.5s}, {do: crash, target: B, at: start, delay: 9s}]
      verdicts: [progress]
      by: 20s

- id: renews-each-sale
  lesson: renewal
  needs: [renewal]
  after: [rivals, sales, threads, slow-work]
  blame: timer
  finding: {en: "A service's first sale is renewed, and a later one is not.", zh: 一个服务里，第一笔业务得到了续期，后面的却没有。}
  advice:
    en: Start a renewal for each hold, and end it at the unlock, so that it keeps no thread from the next.
    zh: 每次持锁都要启动续期，解锁时结束它，别让它一直占着线程。
  hint:
    en: Call `l.AfterFunc` each time that `Lock` succeeds, with no package variable or `sync.Once` in the way.
    zh: 每次 `Lock` 成功都要调用 `l.AfterFunc`，不要让包级变量或 `sync.Once` 挡住它。
    en.java: Schedule a renewal each time that the lock is taken. Let each task renew once and schedule the next, since a loop would keep the executor's thread.
    zh.java: 每次加锁成功都要安排续期。每个任务只续一次，再安排下一次；写成循环会一直占着线程池的线程。
  verdicts: [exclusion, stock, lease-kept]
  searches:
    - {work: 4s, sales: 2, stagger: 5s, sometimes: second-sale}
    - {work: 4s, clients: 1, threads: 2, sometimes: second-holder}

- id: renews-own
  lesson: renewal
  needs: [renewal]
  after: [rivals, slow-release]
  finding:
    en: The watchdog lengthens the lease of another holder, which can keep a dead holder's key alive.
    zh: 看门狗会给别人的租期续期，宕机者的 key 可能因此一直活下去。
  advice: {en: Check the owner and set the TTL in one script., zh: 把核对持有者和重设 TTL 放进同一个脚本。}
  hint:
    en: Renew with one script, such as `if redis.call('HEXISTS', KEYS[1], ARGV[1]) == 1 then return redis.call('PEXPIRE', KEYS[1], ARGV[2]) end return 0`.
    zh: 用一个脚本来续期，比如 `if redis.call('HEXISTS', KEYS[1], ARGV[1]) == 1 then return redis.call('PEXPIRE', KEYS[1], ARGV[2]) end return 0`。
  verdicts: [own-renewal]
  searches: [{faults: [slow, freeze], sometimes: lease-lost}]

- id: renews-after-error
  lesson: errors
  needs: [renewal]
  after: [slow-work]
  finding:
    en: One renewal that times out ends all renewals, and the holder works on without being told.
    zh: 只要有一次续期超时，之后就再也不续了，而持锁者毫不知情，还在继续干活。
  advice: {en: Catch the error and renew again. Stop only when Redis says that the key is not yours., zh: 捕获错误，继续续期。只有 Redis 明确说 key 不是你的，才停下。}
  hint:
    en: Start the next timer `if ours || err != nil`.
    zh: 在 `ours || err != nil` 时启动下一个定时器。
    en.java: Put the renewal in `try { … } catch (DataAccessException e) { }`, and schedule the next one after that.
    zh.java: 把续期放进 `try { … } catch (DataAccessException e) { }`，然后再安排下一次。
  verdicts: [lasting-renewal]
  searches: [{clients: 1, work: 7s, faults: [error], sometimes: failed-renewal}]

- id: renewal-stops
  lesson: stop-renewing
  needs: [renewal]
  after: [rivals, renews-each-sale]
  blame: timer
  finding:
    en: The watchdog never stops. Each sale leaves one more timer behind, which calls Redis for ever.
    zh: 看门狗永远不会停。每笔业务都会多留下一个定时器，没完没了地访问 Redis。
  advice: {en: "End the renewals at the unlock, or when Redis says that the key is not yours.", zh: 解锁时结束续期；Redis 说 key 不是你的时，也要结束。}
  hint:
    en: The script returns 0 for a key that is not yours. Start no further timer after that reply.
    zh: key 不是你的时，脚本会返回 0。收到这个结果，就不要再启动下一个定时器。
  runs: [{clients: [{work: 2.5s}], renewal-stops: true}]

- id: error-frees
  lesson: stop-renewing
  after: [crash-in-sale, crash, renews-each-sale, renewal-stops]
  apart-from: [rivals, sales, threads]
  finding:
    en: After a command has timed out, the lock is never free again. What the error left behind, such as a watchdog or a key with no TTL, stays for good.
    zh: 一条命令超时之后，锁就再也空不出来了。出错时遗留的东西，比如看门狗或没有 TTL 的 key，会一直留着。
  advice:
    en: Stop renewing, and give back whatever else you hold, before the release and whatever it returns.
    zh: 先停止续期、交还手里的其他东西，再去释放；不管释放结果如何都要这么做。
  hint:
    en: Any command may be the last that gets through. See that the key has a TTL after each one, and that nothing renews it once you have unlocked.
    zh: 任何一条命令都可能是最后一条成功的。要保证每条命令之后 key 都带着 TTL，而且解锁之后没有谁再给它续期。
  verdicts: [progress]
  searches:
    - {faults: [error], sometimes: failed-release}
    - {clients: 1, threads: 2, faults: [error], sometimes: failed-release}

- id: sale-after-error
  lesson: errors
  after: [rivals, sales, errors, error-cleanup]
  finding:
    en: After a command has timed out, the thread's next sale goes in without the lock. It trusts a note of its own that the error left behind.
    zh: 一条命令超时之后，这个线程的下一笔业务没拿到锁就进去了。它相信了自己的一份记录，而那份记录是出错时遗留下来的。
  advice:
    en: Forget the hold before the release is sent, whatever it returns, and note a hold only once Redis has said yes.
    zh: 发出释放命令之前就清掉持锁记录，不管它返回什么；只有 Redis 明确同意之后，才记下持锁。
  hint:
    en: Look for a variable that `Unlock` puts back only if Redis answers. Put it back first.
    zh: 找一找：哪个变量是 Redis 正常回复之后，`Unlock` 才恢复的？把恢复挪到最前面。
    en.java: Look for a field or a `ThreadLocal` that `unlock` puts back only if Redis answers. Put it back first, or in a `finally`.
    zh.java: 找一找：哪个字段或 `ThreadLocal` 是 Redis 正常回复之后，`unlock` 才恢复的？把恢复挪到最前面，或者放进 `finally`。
  verdicts: [exclusion, stock]
  searches: [{sales: 2, stagger: 0.5s, faults: [error], sometimes: failed-release}]

- id: fresh-start
  lesson: errors
  exercises-only: true
  finding:
    en: A sale that went wrong leaves something behind, and the thread's next sale then never frees the lock.
    zh: 一笔出了问题的业务留下了残余，这个线程的下一笔业务就再也放不开锁了。
  advice: {en: "Count a hold only once Redis has said yes, and forget it before the release.", zh: Redis 明确同意之后才计入持锁；释放之前就把它清掉。}
  hint:
    en: Look for a count that a failed `Lock` raises, or that `Unlock` does not lower when the lease was lost.
    zh: 找一找：哪个计数在 `Lock` 失败时也加了，或者在租期已丢时 `Unlock` 没有减回去？
    en.java: Look for a count that a failed `tryLock` raises, or that `unlock` does not lower when it throws.
    zh.java: 找一找：哪个计数在 `tryLock` 失败时也加了，或者在 `unlock` 抛异常时没有减回去？
  verdicts: [progress]
  runs:
    - clients: [{work: 0.2s, sales: 2}, {arrive: 1s, work: 0.2s}]
      faults: [{do: error, target: A, at: arrived}]
      by: 10s
    - clients: [{work: 0.2s, sales: 2}, {arrive: 5s, work: 0.2s}]
      faults: [{do: freeze, target: A, for: 4s, at: wrote}]
      by: 14s

- id: lost-reply
  lesson: lost-reply
  after: [rivals]
  apart-from: [crash-in-sale, crash, error-frees, slow-release, own-release]
  finding:
    en: A command that runs twice breaks the lock. A client sends one again when its connection drops before the reply.
    zh: 命令执行两次，锁就坏了。回复到达前连接断开，客户端就会重发命令。
  advice: {en: "Make each command safe to repeat: store a value, and do not add to one.", zh: 让每条命令都可以安全地重复：直接写入值，而不是在原值上累加。}
  hint:
    en: Go through your commands, and run each twice in your head. `SET` does no harm the second time. `INCR` does, and so may a `DEL` that checks no owner.
    zh: 把自己的每条命令都在心里执行两遍。`SET` 第二遍没有害处；`INCR` 有，不核对持有者的 `DEL` 也可能有。
  searches: [{faults: [lost-reply], sometimes: resent}]
  runs:
    - clients: [{}, {arrive: 0.5s}]
      faults: [{do: lost-reply, target: A, at: arrived}]
      by: 10s

- id: nested
  lesson: reentrant
  needs: [re-entry]
  after: [rivals]
  blame: release
  finding: {en: "A nested call gets in, and its unlock then lets a rival in.", zh: 嵌套调用进得来，可它一解锁，竞争者也进来了。}
  advice: {en: "Count the holds, and free the lock only at the last unlock.", zh: 给持锁次数计数，最后一次解锁才真正释放。}
  searches: [{sale: nested, sometimes: re-entered}]
  runs:
    - sale: nested
      clients: [{coupon: true, sales: 2}, {arrive: 0.5s, coupon: true}]
    - sale: nested
      clients: [{work: 0.2s, coupon: true}, {arrive: 0.5s}]
      faults: [{do: crash, target: A, at: read, delay: 0.25s}]
      by: 12s

- id: nested-crash
  lesson: reentrant
  needs: [re-entry]
  after: [rivals, crash-in-sale, crash, nested]
  blame: release
  finding: {en: "After a nested call the key has no TTL, so a crash jams the lock.", zh: 嵌套调用之后 key 就没有 TTL 了，一宕机锁就堵死。}
  advice: {en: The inner lock and unlock must both leave the key with a TTL., zh: 内层的加锁和解锁，都必须让 key 保留 TTL。}
  hint:
    en: '`SET` with no TTL and `PERSIST` both take the TTL away. `HINCRBY` leaves it as it is.'
    zh: 不带 TTL 的 `SET` 和 `PERSIST` 都会去掉 TTL，`HINCRBY` 则不会动它。
  verdicts: [progress]
  searches: [{sale: nested, faults: [crash], sometimes: re-entered}]

- id: nested-slow
  lesson: renewal
  needs: [re-entry, renewal]
  after: [rivals, slow-work, nested]
  blame: timer
  finding: {en: A nested call stops the renewal of the outer one., zh: 嵌套调用把外层的续期停掉了。}
  advice: {en: Renew until the outermost unlock., zh: 续期要一直持续到最外层解锁。}
  hint:
    en: Keep each timer in its own lock object, so that the inner unlock can stop only the inner one.
    zh: 每个定时器都存在自己的锁对象里，这样内层解锁就只会停掉内层的那个。
  searches: [{sale: nested, faults: [slow], sometimes: re-entered}]
  runs:
    - sale: nested
      clients: [{work: 8s, coupon: true}, {arrive: 0.5s, coupon: true}]

- id: nested-lost-reply
  lesson: lost-reply
  needs: [re-entry]
  after: [rivals, nested, lost-reply]
  apart-from: [crash-in-sale, crash, nested-crash, error-frees]
  finding:
    en: A command that runs twice spoils the count of holds. A client sends one again when its connection drops before the reply.
    zh: 命令执行两次，持锁计数就错了。回复到达前连接断开，客户端就会重发命令。
  advice: {en: "Keep the depth in the thread, and have Redis only store it.", zh: 重入深度由线程自己记，Redis 只负责存。}
  searches: [{sale: nested, faults: [lost-reply], sometimes: resent}]

- id: fenced
  lesson: fencing
  needs: [fencing]
  after: [rivals]
  blame: take
  finding: {en: The fencing tokens do not stop a holder that has lost its lease., zh: fencing 令牌拦不住已经丢了锁的持锁者。}
  advice: {en: Take each token from a counter in Redis that only ever rises., zh: 每个令牌都从 Redis 里一个只增不减的计数器取。}
  verdicts: [stock]
  searches: [{sale: fenced, faults: [freeze, clock-jump], sometimes: lease-lost}]
  runs:
    - sale: fenced
      clients: [{sales: 2}, {arrive: 0.5s}, {arrive: 20s}]

- id: tokens-rise
  lesson: fencing
  needs: [fencing]
  after: [rivals, fenced]
  blame: take
  finding: {en: A new holder gets a token that is no higher than an earlier one., zh: 新持锁者拿到的令牌，并不比之前的大。}
  advice: {en: The counter must outlive the lock. Never delete it or give it a TTL., zh: 计数器必须比锁活得久。不要删它，也不要给它设 TTL。}
  hint:
    en: '`INCR` the counter each time that a free lock is taken, in the same script. No other command may change it.'
    zh: 每次抢到空闲的锁，就在同一个脚本里对计数器 `INCR`。别的命令都不能改它。
  verdicts: [rising-tokens]
  searches: [{sale: fenced, stagger: 100s, faults: [crash], sometimes: second-holder}]

- id: try-lock
  lesson: setnx
  after: [rivals]
  finding: {en: tryLock() does not keep its contract., zh: tryLock() 没有遵守约定。}
  advice: {en: "It must try once, and say truly whether it has the lock.", zh: 它应当只试一次，并如实回答有没有拿到锁。}
  hint:
    en: 'Put the one try in `tryLock`, and have `lock` call it: `while (!tryLock()) sleep(retry);`.'
    zh: 把“试一次”写在 `tryLock` 里，再让 `lock` 调用它：`while (!tryLock()) sleep(retry);`。
  runs:
    - sale: try-once
      clients: [{work: 2s}, {arrive: 0.1s}]
      answers: [{thread: A, gets: true}, {thread: B, gets: false, by: 1.9s}]

- id: timed-try-lock
  lesson: retry
  after: [rivals, try-lock]
  finding: {en: "tryLock(time, unit) does not keep its contract.", zh: "tryLock(time, unit) 没有遵守约定。"}
  advice: {en: "It must go on trying until it has the lock or the time is up, and say truly which.", zh: 它应当一直尝试，直到拿到锁或者时间用完，并如实回答结果。}
  hint:
    en: Call `tryLock()` in a loop until `System.nanoTime()` passes a deadline. Or delete the method, since no exercise needs it.
    zh: 循环调用 `tryLock()`，直到 `System.nanoTime()` 超过截止时间。也可以直接删掉这个方法，练习用不到它。
  runs:
    # Each waits for as long as its own work would take.
    - sale: try-timed
      clients: [{work: 2.4s}, {arrive: 0.1s, work: 0.6s}]
      answers: [{thread: A, gets: true}, {thread: B, gets: false, after: 0.4s, by: 2.3s}]
    - sale: try-timed
      clients: [{work: 0.5s}, {arrive: 0.1s, work: 2.4s}]
      answers: [{thread: B, gets: true}]

# What a lock may not set out to do. Each search shows what follows from that.

- id: renewal
  group: missing
  lesson: renewal
  after: [rivals]
  finding: {en: "It does not renew its lease, so work that outlasts the TTL loses the lock.", zh: 它不续期，业务耗时一旦超过 TTL，锁就丢了。}
  verdicts: [exclusion]
  searches: [{faults: [slow]}]

- id: re-entry
  group: missing
  lesson: reentrant
  finding: {en: "It is not reentrant, so a holder that locks again is kept out by its own key.", zh: 它不可重入，持锁者再次加锁时，会被自己的 key 挡在门外。}
  verdicts: [progress]
  searches: [{sale: nested, clients: 1}]

- id: fencing
  group: missing
  lesson: fencing
  after: [rivals]
  finding: {en: "It hands out no fencing token, so a holder that has lost its lease can still write.", zh: 它不发放 fencing 令牌，丢了锁的持锁者照样能写入。}
  verdicts: [stock]
  searches: [{faults: [freeze]}]

# What no lease on one Redis can withstand.

- id: freeze
  group: limit
  lesson: fencing
  after: [rivals]
  finding: {en: A service that freezes for longer than the TTL wakes believing that it holds the lock., zh: 服务冻结得比 TTL 还久，醒来后仍以为锁在自己手里。}
  verdicts: [exclusion]
  searches: [{faults: [freeze]}]

- id: failover
  group: limit
  lesson: redlock
  after: [rivals]
  finding: {en: A Redis that fails over or restarts can forget the key., zh: Redis 主从切换或重启时，可能把 key 忘掉。}
  verdicts: [exclusion]
  searches: [{faults: [failover, node-restart]}]

- id: clock-jump
  group: limit
  lesson: redlock
  after: [rivals]
  finding: {en: A jump of Redis's clock ends a lease early., zh: Redis 的时钟一跳，租期就提前结束。}
  verdicts: [exclusion]
  searches: [{faults: [clock-jump]}]

- id: hang
  group: limit
  lesson: hung-holder
  needs: [renewal]
  after: [rivals, crash-in-sale, crash]
  finding:
    en: A watchdog cannot tell a hung holder from a slow one. It renews for ever, unless a cap makes the slow one lose the lock too.
    zh: 看门狗分不清持锁者是卡死了还是只是慢。它会永远续下去；除非设一个上限，可那样慢的持锁者也会丢锁。
  verdicts: [progress]
  searches: [{faults: [hang]}]
