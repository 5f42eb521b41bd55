part: beyond
title: {en: "All green, nothing sold", zh: 监控全绿，一单没卖}
asks:
  en: Nothing has crashed. So why has the shop stopped?
  zh: 没有任何服务宕机，怎么就卖不动了？
intro:
  en: Your pager goes off. Step through the run, then point to the guilty line.
  zh: 告警电话响了。一步步看完这次运行，再指出哪一行是元凶。
mystery:
  symptom:
    en: |
      **No sales for 40 minutes.** Every service passes its health check, and none has logged an error. Requests pile up behind `lock`. Last time, restarting A cured it within half a minute.
    zh: |
      **已经 40 分钟没有成交**。所有服务的健康检查都正常，也没有错误日志，请求全堵在 `lock` 上。上次出现时重启了 A，不到半分钟就恢复了。
  suspects:
    - id: work
      file: plain.go
      code: "s.Work(s.WorkTime)"
      java: "work(workTime)"
      reply:
        en: A is stuck here, and this call deserves a timeout. But any call can stick. Why did the lease not rescue the others?
        zh: A 的确卡死在这里，这个调用也该加超时。但任何调用都可能卡死，过期时间为什么没能救下其他服务？
    - id: deferred
      file: plain.go
      code: "defer unlock(ctx, lock, &err)"
      java: "lock.unlock()"
      reply:
        en: It will run when the sale returns. A lock must cope with a holder that never unlocks, as it did in lesson 2.
        zh: 业务一返回它就会执行。持锁者永远不解锁的情况，锁本来就得扛得住，第 2 课就是这么做的。
    - id: owner-check
      file: renew.lua
      code: "if redis.call('HEXISTS', key, id) == 1 then"
      reply:
        en: It answers truly, since the lock is A's. Redis cannot know how A is getting on. Who keeps asking?
        zh: 它答得没错，锁确实是 A 的。A 干得怎么样，Redis 无从知道。是谁在不停地问？
    - id: next-timer
      file: lock.go
      # Lock has the same call. The brace picks the one in keepAlive.
      code: "l.AfterFunc(l.RenewEvery, l.keepAlive)\n\t}"
      java: "TIMER.schedule(this::keepAlive,\n        renewEvery.toMillis(), MILLISECONDS);\n  }"
      guilty: true
      reply:
        en: Each renewal sets the next, with no end. That proves that the process is alive, and says nothing of its worker.
        zh: 每次续期都安排下一次，没有尽头。这只能证明进程还活着，证明不了业务还在推进。
closing:
  en: |
    The timer is another thread. It renews for a hung worker as faithfully as for a busy one, and so takes away the TTL's one promise: that every hold ends.

    **Fixed:** a second timer caps the hold at three leases. It stops renewal and ends the holder's context, and the key runs out.

    **The cost:** a cap cannot tell hung from slow, so honest long work is cut off too. Try it: on the ordinary day, give A 100 s of work.

    From the field: [hung code that python-redis-lock kept renewing](https://github.com/ionelmc/python-redis-lock/issues/106).
  zh: |
    看门狗是另一个线程。业务线程是在忙还是卡死了，它都照样续期，于是过期时间唯一的承诺（锁迟早会释放）就落空了。

    **修好了什么**：再加一个定时器，持锁最多三个 TTL。时间一到就停止续期，并结束持锁者的 context，key 随后自然过期。

    **代价**：上限分不清卡死和慢，正常的长任务同样会被打断。试试看：在“平常的一天”里，把 A 的业务调到 100 秒。

    真实案例：[代码卡死了，python-redis-lock 还在续期](https://github.com/ionelmc/python-redis-lock/issues/106)。
  en.java: |
    The timer is another thread. It renews for a hung worker as faithfully as for a busy one, and so takes away the TTL's one promise: that every hold ends.

    **Fixed:** a second timer caps the hold at three leases. It stops renewal and interrupts the holder, and the key runs out.

    **The cost:** a cap cannot tell hung from slow, so honest long work is cut off too. Try it: on the ordinary day, give A 100 s of work.

    From the field: [hung code that python-redis-lock kept renewing](https://github.com/ionelmc/python-redis-lock/issues/106).
  zh.java: |
    看门狗是另一个线程。业务线程是在忙还是卡死了，它都照样续期，于是过期时间唯一的承诺（锁迟早会释放）就落空了。

    **修好了什么**：再加一个定时器，持锁最多三个 TTL。时间一到就停止续期，并中断持锁者，key 随后自然过期。

    **代价**：上限分不清卡死和慢，正常的长任务同样会被打断。试试看：在“平常的一天”里，把 A 的业务调到 100 秒。

    真实案例：[代码卡死了，python-redis-lock 还在续期](https://github.com/ionelmc/python-redis-lock/issues/106)。
change:
  text:
    en: A second timer now ends the hold after three TTLs.
    zh: 多了第二个定时器：持锁满三个 TTL 就结束。
  lines: [l.stopCap = … lose(, "l.held.Err() … }", MAX_LEASES *, TIMER.schedule(stop, "if (timeIsUp) … }"]
challenge: undead
java:
  en: |
    Redisson's watchdog renews for as long as the Redisson instance is alive, whatever your thread is doing. For a limit, pass a lease, as in `lock(90, TimeUnit.SECONDS)`, and put a timeout on every call made under the lock.

    **The trap:** a lease turns renewal off, so a crash now blocks the others for all that is left of it. And nothing interrupts your thread when it ends.
  zh: |
    只要 Redisson 实例还活着，看门狗就一直续期，不管你的线程在干什么。想设上限，就传入 leaseTime，比如 `lock(90, TimeUnit.SECONDS)`，并且给持锁期间的每个调用都加上超时。

    **坑**：传了 leaseTime 就没有自动续期，一旦宕机，别人得等到它走完。而且时间到了，也没有谁来中断你的线程。
sources:
  - {title: "python-redis-lock: set a maximum number of refreshes", url: "https://github.com/ionelmc/python-redis-lock/issues/106"}
  - {title: "Redisson: Locks and synchronizers", url: "https://github.com/redisson/redisson/blob/66863978b4a92093b97c1f8c96f182a77e81d50e/docs/data-and-services/locks-and-synchronizers.md"}
  - {title: "Redisson: a lease time means no watchdog", url: "https://github.com/redisson/redisson/issues/4405"}
buggy: renewal
fixed: capped

scenarios:
  - id: hung-worker
    title: {en: The day of the outage, zh: 出故障的那一天}
    story:
      en: The TTL is 30 s, and a sale should take 1 s. B arrives at 15 s.
      zh: 过期时间 30 秒，一笔业务按说只要 1 秒。B 在第 15 秒到达。
    ttl: 30s
    clients: [{}, {arrive: 15s}]
    faults:
      - {do: hang, target: A, at: read, delay: 0.5s}
  - id: calm
    title: {en: An ordinary day, zh: 平常的一天}
    story:
      en: The TTL is 30 s, and each sale takes 1 s. B arrives half a second after A.
      zh: 过期时间 30 秒，每笔业务 1 秒。B 比 A 晚半秒到。
    ttl: 30s
    clients: [{}, {arrive: 0.5s}]

notes:
  - when: {event: hung}
    head: {en: "{thread}'s worker goes quiet.", zh: "{thread} 的业务线程没动静了。"}
    text: {en: "It is in a call that will never return. There is no error, so nothing is logged.", zh: 它进了一个永远不会返回的调用。没有报错，自然也没有日志。}
  - when: {event: renewed, stage: renewal, owner-state: hung}
    head: {en: "The TTL is back at {left}.", zh: "TTL 又回到了 {left}。"}
    text: {en: "The time is {time}. Items sold: {sold}.", zh: "现在是第 {time}，共卖出 {sold} 件。"}
  - when: {event: renewed, stage: capped, owner-state: hung}
    head: {en: "{thread}'s timer renews for a hung worker.", zh: "业务线程卡死了，{thread} 的定时器照样续期。"}
    text:
      en: "It is another thread, and cannot tell hung from busy. The time is {time}."
      zh: "它是另一个线程，分不清卡死和忙碌。现在是第 {time}。"
  - when: {event: refused, stage: capped, owner-state: hung, status: waiting, rejected: "no"}
    head: {en: "{thread} is refused by a hung holder.", zh: "{thread} 被一个卡死的持锁者挡住了。"}
    text:
      en: "But this `Lock` sets a second timer, which caps a hold at three leases."
      zh: "好在这个 `Lock` 还启动了第二个定时器：持锁时间最多三个 TTL。"
  - when: {event: told, stage: capped, holder-is: self, has-ttl: "yes"}
    head: {en: "{thread} reaches the cap.", zh: "{thread} 的持锁时间到了上限。"}
    text:
      en: "Its context ends, which tells it that the lock is lost. Renewal stops, with {left} left on the key."
      zh: "它的 context 结束了，等于通知它锁已经丢了。续期到此为止，key 还剩 {left}。"
      en.java: It is interrupted, which tells it that the lock is lost. Renewal stops, with {left} left on the key.
      zh.java: 它被中断了，等于通知它锁已经丢了。续期到此为止，key 还剩 {left}。
  - when: {event: expired, key: lock, stage: capped, owner-state: hung}
    head: {en: "{owner}'s key expires at last.", zh: "{owner} 的 key 终于过期了。"}
    text: {en: "{owner} is still hung, but it no longer holds anyone up.", zh: "{owner} 仍然是卡死的，但再也挡不住别人了。"}

questions:
  - id: stuck-call
    before: {event: hung, holder-is: self}
    ask:
      en: "{thread} holds the lock, and the call that it is in will never return. Does its deferred `Unlock` run?"
      zh: "{thread} 持有锁，而它正在等的调用永远不会返回。`defer` 里的 `Unlock` 会执行吗？"
      en.java: "{thread} holds the lock, and the call that it is in will never return. Does the `unlock` in its `finally` run?"
      zh.java: "{thread} 持有锁，而它正在等的调用永远不会返回。`finally` 里的 `unlock` 会执行吗？"
    lines: [clean-up, work]
    retired-in: [capped]
    choices:
      - id: runs
        right-if: {has-ttl: no-key}
        text: {en: "Yes: `defer` always runs", zh: "会，`defer` 一定会执行", en.java: "Yes: `finally` always runs", zh.java: "会，`finally` 一定会执行"}
        wrong: {en: "`defer` runs when the function returns or panics, and this one does neither.", zh: "函数返回或者 panic 时 `defer` 才执行，而这里两样都没发生。", en.java: "`finally` runs when its `try` returns or throws, and this one does neither.", zh.java: "`try` 正常结束或抛出异常时 `finally` 才执行，而这里两样都没发生。"}
        misconception: {en: A deferred call always runs., zh: defer 一定会执行。, en.java: "A `finally` always runs.", zh.java: "finally 一定会执行。"}
      - id: kept
        right-if: {holder-is: self}
        text: {en: "No, and the key stays", zh: 不会，key 留在那里}
        wrong: {en: The key is gone., zh: key 已经没了。}
  - id: countdown
    before: {event: timer-fired, holder-is: self, holder-state: hung}
    settled-by: {event: renewed|expired, key: lock}
    ask: {en: "{holder}'s key has {left} to live. What will its TTL do?", zh: "{holder} 的 key 还剩 {left}。接下来 TTL 会怎么变？"}
    lines: [keep-alive, give-up]
    again: true
    choices:
      - id: runs-out
        right-if: {event: expired}
        text: {en: Run straight down to zero, zh: 一路减到零}
        wrong: {en: "It fell to {was-left}, and now it is {left}.", zh: "它减到了 {was-left}，现在又成了 {left}。"}
        misconception: {en: A TTL frees the lock of any holder that stops., zh: 持锁者只要不动了，锁就会过期。}
      - id: rises
        right-if: {event: renewed}
        text: {en: "Fall, then go back up", zh: 先减少，再涨回去}
        wrong: {en: The key ran out first., zh: key 先过期了。}
  - id: newcomer
    before: {event: refused, owner-state: hung, rejected: "no"}
    ask: {en: "{thread} wants the lock that {owner} has. Will it ever get it?", zh: "{thread} 想要 {owner} 手里的锁。它等得到吗？"}
    lines: [keep-alive, give-up, maxLeases*, MAX_LEASES *]
    choices:
      - id: later
        right-if: {progress: holds}
        text: {en: "Yes, in the end", zh: 等得到}
        wrong: {en: "For that, the key must be deleted or run out. Step on, and watch for either.", zh: 那得有人删掉 key，或者它自己过期。往下走，看看等不等得到。}
      - id: stuck
        right-if: {progress: broken}
        text: {en: "No, never", zh: 永远等不到}
        wrong: {en: "This hold has an end, although {owner} will never unlock.", zh: "{owner} 虽然永远不会解锁，这把锁却有到头的时候。"}
  - id: at-the-cap
    before: {event: told, stage: capped, owner-is: self, had-ttl: "yes"}
    ask: {en: "{thread} is about to reach the cap. What happens to its key?", zh: "{thread} 马上就到持锁上限了。它的 key 会怎样？"}
    lines: [l.stopCap = … lose(, "Runnable stop … TIMER.schedule(stop", give-up]
    choices:
      - id: deleted
        right-if: never
        text: {en: The cap deletes it, zh: 立刻被删除}
        wrong:
          en: The cap sends nothing to Redis. What is left of the lease gives a slow holder time to stop.
          zh: 到上限时不会给 Redis 发任何命令。剩下的那段 TTL，正好留给慢的持锁者收手。
      - id: runs-out
        right-if: {has-ttl: "yes"}
        text: {en: It is left to run out, zh: 留着，等它自己过期}
        wrong: {en: It has gone already., zh: 它已经没了。}
