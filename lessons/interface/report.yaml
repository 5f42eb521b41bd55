# The report on a lock.

report.bug: {en: 1 bug, zh: 1 个 Bug}
report.bugs: {en: "{n} bugs", zh: "{n} 个 Bug"}
report.no-bug: {en: No bug found, zh: 没有发现 Bug}
report.not-judged: {en: "No bug found, but not all was judged", zh: 没有发现 Bug，但有些项目没能判定}
report.progress: {en: "Tried {done} of {all} properties", zh: "已检查 {done} 项，共 {all} 项"}
report.starting: {en: Running the lock alone, zh: 正在单独运行这把锁}
report.only-alone:
  en: The lock fails even alone, so nothing else was tried. Mend that, and check again.
  zh: 这把锁单独运行就出错了，所以没有再试别的。先修好它，再检查一次。
report.bounds:
  en: "Bounds: a TTL of {ttl}; up to 3 services, 2 threads of one, or 2 sales each; at most one fault ({kinds}); runs of up to {steps} steps; {states} states."
  zh: "范围：TTL {ttl}；最多 3 个服务，或同一服务的 2 个线程，或各 2 笔业务；故障最多 1 次（{kinds}）；每次运行最多 {steps} 步；共 {states} 个状态。"
report.bounds-nodes:
  en: "Bounds: {nodes} nodes; a TTL of {ttl}; 2 services, 2 threads of one, or 2 sales each; at most one fault ({kinds}); runs of up to {steps} steps; {states} states."
  zh: "范围：{nodes} 个节点；TTL {ttl}；2 个服务，或同一服务的 2 个线程，或各 2 笔业务；故障最多 1 次（{kinds}）；每次运行最多 {steps} 步；共 {states} 个状态。"
report.group.bug: {en: Bugs, zh: Bug}
report.group.missing: {en: Missing, zh: 没有实现}
report.group.limit: {en: Limits, zh: 固有局限}
report.group.bug.about: {en: A better lock on one Redis would not do this., zh: 同样只用一个 Redis，更好的锁不会这样。}
report.group.missing.about: {en: The lock does not set out to do this., zh: 这把锁本来就没打算做这些。}
report.group.limit.about: {en: No lease on one Redis can do this., zh: 单个 Redis 上的任何租约都做不到。}
report.lesson: {en: "Lesson {number}: {title}", zh: "第 {number} 课：{title}"}
report.run: {en: See the run, zh: 看看经过}
report.open:
  en: "Open a link while locklab serves, or replay it with: locklab run 'LINK'"
  zh: "启动 locklab 后打开链接，或者用 locklab run '链接' 重放。"
report.about:
  en: Tries your lock with rivals, threads, nested calls, errors and each kind of fault, in every order, and says what is wrong with it.
  zh: 让你的锁面对竞争者、多线程、嵌套调用、命令出错和各种故障，试遍每一种顺序，再告诉你哪里有问题。

not-judged.untried:
  en: No run reached the situation that one of the checks is about, so that check says nothing.
  zh: 有一项检查针对的情形，在所有运行里都没有出现，所以它说明不了什么。
not-judged.undecided:
  en: A search reached its limit before it had an answer, as it does if a value changes at every retry or renewal.
  zh: 有一次搜索还没得出结论就到了上限。每次重试或续期都有某个值在变时，就会这样。

cause.refused-delete:
  en: A thread that was refused the lock deletes the key all the same. That is the holder's key, so the next thread gets in beside the holder.
  zh: 没抢到锁的线程照样把 key 删了。那是持锁者的 key，于是下一个线程和持锁者同时进来了。
cause.refused-delete.advice:
  en: Take the lock before the block that releases it, and enter that block only on a yes. Delete the key only if it still has your own id.
  zh: 在 try 或 defer 之前加锁，抢到了才进入会释放锁的那一段；并且只有 key 里还是自己的 ID 才删除。
cause.refusal-as-yes:
  en: Redis refuses to set the key, and the thread goes on as if it had the lock.
  zh: Redis 明明拒绝了写入，线程却当作抢到了锁，继续往下走。
cause.refusal-as-yes.advice:
  en: Test what the command returns. A refusal is false, 0 or nil, and is no error.
  zh: 检查这条命令的返回值。被拒绝时返回的是 false、0 或 nil，而不是错误。
cause.short-renewal:
  en: The renewal cuts the lease short, so the key expires under its holder.
  zh: 续期反而把租期改短了，持锁者还在干活，key 就过期了。
cause.short-renewal.advice:
  en: Look for seconds that are taken for milliseconds. PEXPIRE takes milliseconds, and EXPIRE seconds.
  zh: 看看是不是把秒当成了毫秒。PEXPIRE 的单位是毫秒，EXPIRE 的单位是秒。
cause.release-skipped:
  en: The check of the owner times out, so the release never runs. The watchdog is never stopped, and keeps the key for ever.
  zh: 核对持有者的命令超时了，后面的释放就没有执行。看门狗也就没人停，会永远给 key 续期。
cause.release-skipped.advice:
  en: Stop the watchdog whatever the check does. With Redisson, call unlock() without asking isHeldByCurrentThread() first, and catch IllegalMonitorStateException.
  zh: 不管核对的结果如何，都要停掉看门狗。用 Redisson 时，不要先问 isHeldByCurrentThread()，直接调用 unlock()，并捕获 IllegalMonitorStateException。
cause.stock-error:
  en: A command on the stock times out, and the sale goes on as if it knew the result.
  zh: 读写库存的命令超时了，业务却当作已经知道结果，继续往下做。
cause.stock-error.advice:
  en: Look at the error of each command on the stock, and end the sale there.
  zh: 每条读写库存的命令都要检查错误，出错就结束这笔业务。

exercise.withstands:
  en: It withstands all else that the lesson's fix does, such as threads, errors and a short pause
  zh: 本课的修复版扛得住的其他情况，它也扛得住，比如多线程、命令出错和短暂停顿
exercise.threads: {en: "Here a service has two threads, such as A and A2.", zh: 这里一个服务有两个线程，比如 A 和 A2。}
exercise.broke.no-panic: {en: "{who}'s lock fails with “{error}”.", zh: "{who} 的锁崩溃了：“{error}”。"}
exercise.broke.own-renewal: {en: "{who}'s timer lengthens a lease that is another service's.", zh: "{who} 的定时器给别的服务的租期续了期。"}
exercise.broke.lasting-renewal: {en: "{who}'s key expires while it works, and nothing is left to renew it.", zh: "{who} 还在干活，key 就过期了，而且已经没有谁会再续期。"}
exercise.broke.no-script: {en: "The lock sends a script, which this exercise does not allow.", zh: 这把锁发送了脚本，而这道题不允许用脚本。}
exercise.broke.unsubscribes: {en: "{who} has made two sales, and the subscription of each is still open.", zh: "{who} 做完了两笔业务，两次的订阅却都还开着。"}
exercise.broke.lease-kept: {en: "{who}'s key expires while it works.", zh: "{who} 还在干活，key 就过期了。"}
exercise.broke.spares-holder: {en: "{who} deletes the key while another holds the lock.", zh: "别人还持有锁，{who} 就把 key 删了。"}
exercise.broke.rising-tokens: {en: "{who} gets a token that the stock has seen already, or a lower one.", zh: "{who} 拿到的令牌，库存已经见过了，甚至比见过的还小。"}
exercise.broke.not-shut-out: {en: "{who} is turned away by a key that nobody has used for a long time.", zh: "{who} 被一个早已没人用的 key 挡在了门外。"}

try-lock.true-when-held: {en: It returns true while another service holds the lock., zh: 别的服务还持有锁，它却返回了 true。}
try-lock.false-when-taken:
  en: It takes a free lock and then returns false, so its caller will never unlock it.
  zh: 它明明抢到了空闲的锁，却返回 false，调用方就再也不会解锁了。
try-lock.false-when-free: {en: It returns false although the lock is free., zh: 锁明明是空闲的，它却返回了 false。}
try-lock.blocks: {en: "It is still waiting at {time}, long after it should have returned false.", zh: "到了 {time}它还在等，其实早该返回 false 了。"}
try-lock.impatient: {en: It returns false without waiting for the time that it was given., zh: 它没有等够给定的时间，就返回了 false。}
try-lock.throws: {en: "It throws: {error}", zh: "它抛出了异常：{error}"}
try-lock.not-offered: {en: "One form of tryLock is not written: {error}", zh: "有一种形式的 tryLock 没有实现：{error}"}
ttl.unit: {en: "The lock sets a TTL of {seconds} s.", zh: "这把锁设置的 TTL 是 {seconds} 秒。"}
timer.pile-up:
  en: A service that is still waiting for the lock starts a timer at each try, and they pile up. Start one only once the lock is taken.
  zh: 还在等锁的服务每试一次就启动一个定时器，越积越多。抢到锁之后再启动。
timer.never-stops: {en: "At {time} the sale is long over, and its timer is still sending commands.", zh: "到了 {time}，业务早已结束，它的定时器却还在发命令。"}
report.warning: {en: "A warning, which changes no verdict:", zh: 提醒（不影响检查结果）：}

hand-in.note.stricter:
  en: "The lock for {exercise} meets its lesson's own goals, but is not counted: it lacks “{property}”, which earlier releases did not ask for. {cause}"
  zh: "{exercise} 的锁达成了本课自己的目标，但不计分：它不满足“{property}”，这是早先的版本没有要求的。{cause}"
not-judged.serializer:
  en: Whether {place} is right depends on a serializer that is set in code that was not given. Use a StringRedisTemplate there, or set the serializers in the lock.
  zh: "{place} 对不对，取决于一个在别处设置的序列化器，而那部分代码没有提供。请在这里改用 StringRedisTemplate，或者在锁里设置序列化器。"
