part: core
title: {en: "How long is long enough?", zh: 多久才算够久？}
topic: {en: Renewal by a watchdog, zh: 看门狗自动续期}
asks:
  en: Which TTL is right, when you cannot know how long the work will take?
  zh: 不知道业务要跑多久，过期时间该设多长？
intro:
  en: |
    Slow work broke our lock in lesson 4, and we never mended that. So the team has made the TTL ten times as long. No sale could take *that* long, surely.

    **Buggy** is the lock from the last lesson. **Fixed** also starts a timer, often called a *watchdog*.
  zh: |
    第 4 课里，业务还没做完锁就过期了，这个问题一直没解决。于是团队把过期时间调大了十倍：总不会有业务跑那么久吧？

    **有 Bug** 的版本就是上一课的锁。**已修复**的版本还会启动一个定时器，也就是常说的看门狗。
closing:
  en: |
    No TTL is right. Any value can be outrun by slow work, and every second that you add is a second more to wait after a crash. Try it with the numbers.

    **Fixed:** a timer resets the TTL, by default every third of it, as long as the key still holds our id. A live holder keeps the lock, and a dead one's timer dies with it. After `Unlock` the next renewal gets 0 and stops, so nothing needs cancelling.

    **Still broken:** a freeze stops the timer too. And renewal hangs on one small detail, which the next lesson gets wrong.
  zh: |
    没有哪个过期时间是对的：设多长都可能被更慢的业务超过，而每多一秒，宕机后别人就要多等一秒。可以打开“调参数”试试。

    **修好了什么**：自动续期。只要 key 里还是自己的 ID，看门狗就定时重置 TTL，默认每隔三分之一个 TTL 一次。持锁者活着，锁就一直在；持锁者宕机，看门狗也随之消失。`Unlock` 之后，下一次续期得到 0 便自行停止，不必取消。

    **还差什么**：进程冻结时，看门狗也会一起冻结。而且续期依赖一个小细节，下一课就把它写错给你看。
change:
  text:
    en: "A timer now resets the TTL, for as long as the key has our id."
    zh: 多了一个定时器：只要 key 里还是自己的标识，就重置 TTL。
  lines: [set-timer, renew]
challenge: overtime
java:
  en: |
    In Redisson 4.7.0, `lock.lock()` starts this watchdog for you: a 30 s lease (`lockWatchdogTimeout`), renewed every 10 s.

    **The trap:** giving a lease time turns renewal off. `lock(10, SECONDS)` and `tryLock(5, 10, SECONDS)` both expire after 10 s, finished or not. To limit the wait and keep the watchdog, use `tryLock(5, SECONDS)`, whose one number is the time to wait.
  zh: |
    Redisson 4.7.0 的 `lock.lock()` 自带看门狗：过期时间 30 秒（`lockWatchdogTimeout`），每 10 秒续期一次。

    **坑**：一旦指定了 leaseTime，看门狗就不启动。`lock(10, SECONDS)` 和 `tryLock(5, 10, SECONDS)` 都会在 10 秒后过期，不管业务做没做完。既想限制等待时间又要自动续期，请用 `tryLock(5, SECONDS)`，这里唯一的数字是等待时间。
sources:
  - {title: "Redisson: Locks and synchronizers", url: "https://github.com/redisson/redisson/blob/66863978b4a92093b97c1f8c96f182a77e81d50e/docs/data-and-services/locks-and-synchronizers.md"}
  - title: "Redisson: RedissonLock.java"
    url: https://github.com/redisson/redisson/blob/66863978b4a92093b97c1f8c96f182a77e81d50e/redisson/src/main/java/org/redisson/RedissonLock.java
  - title: "Redisson: RenewalTask.java"
    url: https://github.com/redisson/redisson/blob/66863978b4a92093b97c1f8c96f182a77e81d50e/redisson/src/main/java/org/redisson/renewal/RenewalTask.java
buggy: reentrant
fixed: renewal

scenarios:
  - id: slow-work
    title: {en: A very slow payment, zh: 支付特别慢}
    story:
      en: The TTL is now 30 s. Today the bank takes 45 s over A's payment, and B arrives at 5 s.
      zh: 过期时间现在是 30 秒。偏偏今天银行处理 A 的支付用了 45 秒，B 在第 5 秒到达。
    ttl: 30s
    clients: [{work: 45s}, {arrive: 5s}]
  - id: long-work
    title: {en: 1000 seconds of work, zh: 跑 1000 秒的业务}
    story:
      en: A works alone for 1000 s, with a TTL of 30 s. Fixed is the one to watch here. Press Play in the menu, and watch the TTL refill.
      zh: A 独自跑 1000 秒的业务，过期时间 30 秒。这个场景请切到“已修复”：点菜单里的播放，看 TTL 一次次被续满。
    ttl: 30s
    clients: [{work: 1000s}]
  - id: crash
    title: {en: The holder crashes, zh: 持锁者宕机}
    story:
      en: The TTL is 30 s. A crashes 25 s into its 45 s of work, with B waiting. Fixed is the one to watch here.
      zh: 过期时间 30 秒。A 的业务要 45 秒，做到第 25 秒时宕机，B 还在等。这个场景请切到“已修复”。
    ttl: 30s
    clients: [{work: 45s}, {arrive: 5s}]
    faults:
      - {do: crash, target: A, at: read, delay: 25s}
  - id: last-timer
    title: {en: The timer after Unlock, zh: 解锁之后的定时器}
    story:
      en: A works for 15 s and unlocks. Fixed is the one to watch here, since its timer fires every 10 s and nothing cancels it.
      zh: A 做了 15 秒业务后解锁。这个场景请切到“已修复”：它的定时器每 10 秒触发一次，而且没有人取消它。
    ttl: 30s
    clients: [{work: 15s}]
  - id: calm
    title: {en: A quiet day, zh: 风平浪静}
    story:
      en: Each sale takes 1 s of its 30 s lease. On a day like this, the TTL looks absurdly generous.
      zh: 过期时间 30 秒，每笔业务只用 1 秒。在这样的日子里，30 秒简直宽裕得离谱。
    ttl: 30s
    clients: [{}, {arrive: 0.5s}]
  - id: missed-renewal
    new-case: true
    title: {en: A missed renewal, zh: 错过一次续期}
    story:
      en: "The TTL is 30 s, with a renewal every 10 s. A freezes from 5 s to 22 s, while B waits."
      zh: 过期时间 30 秒，每 10 秒续期一次。A 从第 5 秒冻结到第 22 秒，B 一直在等。
    ttl: 30s
    clients: [{work: 35s}, {arrive: 1s}]
    faults:
      - {do: freeze, target: A, for: 17s, at: read, delay: 5s}

notes:
  - when: {event: took, stage: renewal, rivals: none}
    passing: true
    head: {en: "{thread} takes the lock for {left}.", zh: "{thread} 拿到了锁，有效期 {left}。"}
    text:
      en: "Before `Lock` returns, it sets a timer for {renew} from now."
      zh: "`Lock` 返回之前，先设了一个 {renew}后触发的定时器。"
  - when: {event: broke, verdict: exclusion, stage: reentrant, cause: took, last-loss: expired}
    head: {en: Two holders at once., zh: 两个线程同时持锁。}
    text:
      en: "A TTL of {ttl} did not see {others} to the end of the sale, and now {thread} is in too."
      zh: "{ttl}的过期时间没能保 {others} 做完业务，现在 {thread} 也进来了。"
  - when: {event: timer-fired, status: done}
    passing: true
    head: {en: "{thread}'s timer fires.", zh: "{thread} 的定时器触发了。"}
    text: {en: "The sale is over, but nobody told the timer.", zh: 业务已经结束了，可没有人告诉定时器。}
  - when: {event: timer-fired, holder-is: self, has-ttl: "yes", status: working}
    passing: true
    head: {en: "{thread}'s timer fires.", zh: "{thread} 的定时器触发了。"}
    text:
      en: "The key is down to {left}, and there is still {work-left} of work to do."
      zh: "key 只剩 {left}，业务还要 {work-left}。"
  - when: {event: renewed, holder-is: self, had-ttl: "yes"}
    head: {en: The watchdog renews the lease., zh: 看门狗续期成功。}
    text:
      en: "{thread}'s id is still in the key, so the TTL goes from {was-left} back to {left}. The next timer is set for {renew} from now."
      zh: "key 里还是 {thread} 的 ID，TTL 从 {was-left}回到 {left}。下一次续期在 {renew}之后。"
  - when: {event: not-renewed, status: done, reply: "0"}
    head: {en: The watchdog stops by itself., zh: 看门狗自己停了。}
    text:
      en: "{thread}'s id is no longer in Redis, so the script returns 0, and no further timer is set."
      zh: "Redis 里已经没有 {thread} 的 ID，脚本返回 0，也就不再设下一个定时器。"
  - when: {event: crashed, stage: renewal, holder-is: self, has-ttl: "yes"}
    head: {en: "{thread} crashes, and its watchdog with it.", zh: "{thread} 宕机了，看门狗也一起没了。"}
    text:
      en: "The timer lived in the same process, and that is the point. The key has {left} to live."
      zh: "定时器和业务在同一个进程里，要的就是这个效果。key 还剩 {left}。"

questions:
  - id: outrun
    before: {event: expired|timer-fired, key: lock, outlasted: "yes", owner-state: holding}
    settled-by: {event: expired|renewed, key: lock}
    ask:
      en: "{owner} has {work-left} of work to go, and its key has {was-left}. What happens to the key next?"
      zh: "{owner} 的业务还要 {work-left}，它的 key 只剩 {was-left}。key 接下来会怎样？"
    lines: [set-timer, set-ttl]
    choices:
      - id: expires
        right-if: {event: expired}
        text: {en: "It expires: the work outlasts it", zh: 过期：撑不到业务做完}
        wrong:
          en: "The TTL is the same {ttl} in both versions. A timer has just reset it, so it need not be as long as the work."
          zh: "两个版本的 TTL 都是 {ttl}。定时器刚刚把它重置了，所以它不必和业务一样长。"
        misconception: &longer-ttl {en: Just choose a longer TTL., zh: 把过期时间设长一点就行了。}
      - id: reset
        right-if: {event: renewed}
        text: {en: "Its TTL goes back to {ttl}", zh: "TTL 回到 {ttl}"}
        wrong:
          en: "Only a command can reset a TTL, and none came from {owner} in time."
          zh: "只有命令才能重置 TTL，而 {owner} 没有及时发来任何命令。"
      - id: stretched
        right-if: never
        text: {en: Its TTL is stretched to fit the work, zh: TTL 被延长到正好够做完业务}
        wrong:
          en: You can see how much work is left, but the code cannot. It has no idea when the bank will answer.
          zh: 业务还剩多久，你看得到，代码可看不到。它根本不知道银行什么时候返回。
  - id: longer-ttl
    before: {event: took, stage: reentrant, rivals: one, last-loss: expired}
    ask:
      en: "{others} is still working, and {thread} tries for the lock. What happens, and would a longer TTL rule it out?"
      zh: "{others} 还在做业务，{thread} 来抢锁了。会怎样？把 TTL 调大能杜绝吗？"
    lines: [take-if, set-ttl]
    choices:
      - id: refused
        right-if: {event: refused}
        text: {en: "{thread} is refused, so there is nothing to fix", zh: "{thread} 加锁失败，没什么要改的"}
        wrong:
          en: "The key was gone, so the script let {thread} in."
          zh: "key 已经没了，所以脚本放 {thread} 进来了。"
      - id: longer
        right-if: never
        text: {en: "{thread} gets in; a longer TTL rules it out", zh: "{thread} 进来；TTL 调大就能杜绝"}
        wrong:
          en: It might save this run, but work has no upper limit. Double the TTL, then double the work. And a crash now blocks everyone for twice as long.
          zh: 也许能救这一次，但业务耗时没有上限。把 TTL 翻倍，再把业务耗时翻倍试试。何况一旦宕机，大家要等的时间也翻了倍。
        misconception: *longer-ttl
      - id: any
        right-if: {event: took}
        text: {en: "{thread} gets in; any TTL can be outrun", zh: "{thread} 进来；TTL 多大都可能不够"}
        wrong: {en: "{thread} was refused.", zh: "{thread} 加锁失败了。"}
  - id: late-write
    before: {event: wrote|overwrote, thread: A}
    ask:
      en: "{thread} read {last-read} when it began. Now, at {time}, it writes one less. What happens?"
      zh: "{thread} 一开始读到的是 {last-read}。现在是第 {time}，它要写回减一后的值。会怎样？"
    lines: [read, work, write]
    retired-in: [renewal]
    choices:
      - id: rejected
        right-if: never
        text: {en: Redis checks the lease before it accepts the write, zh: Redis 先检查锁还在不在，再决定是否写入}
        wrong:
          en: "`lock` and `stock` are two unrelated keys. Redis accepts a `SET` from anyone, with a lock or without."
          zh: "`lock` 和 `stock` 是两个毫不相干的 key。不管有没有锁，谁发 `SET` Redis 都接受。"
      - id: stale
        right-if: {event: overwrote}
        text: {en: It wipes out another sale, zh: 抹掉别人的一次扣减}
        wrong:
          en: "The stock was still {was-stock}, just as {thread} had read it."
          zh: "库存仍然是 {was-stock}，和 {thread} 读到的一样。"
      - id: right
        right-if: {event: wrote}
        text: {en: It writes the right number, zh: 写入的数是对的}
        wrong:
          en: "The stock moved to {was-stock} while {thread} worked, and {thread}'s {stock} wipes that out."
          zh: "{thread} 做业务期间，库存已经变成 {was-stock}，它写入的 {stock} 把这个变化抹掉了。"
  - id: last-timer
    before: {event: renewed|not-renewed, status: done, rejected: "no"}
    ask:
      en: "{thread} has unlocked, but its timer is about to run `renew.lua` anyway. What does that do?"
      zh: "{thread} 已经解锁了，它的定时器却还是要执行 `renew.lua`。会怎样？"
    lines: [renew, keep-alive]
    choices:
      - id: revives
        right-if: never
        text: {en: It brings the key back, zh: 把 key 又建回来}
        wrong:
          en: "The script only ever sends `PEXPIRE`, which cannot create a key."
          zh: "这个脚本最多只会执行 `PEXPIRE`，而它创建不了 key。"
      - id: stops
        right-if: {event: not-renewed}
        text: {en: "Nothing, and the timer stops", zh: 什么也不做，定时器就此停止}
        wrong:
          en: "The hash still had {thread}'s id in it, so the lease was renewed."
          zh: "hash 里还有 {thread} 的 ID，所以续期成功了。"
      - id: renews
        right-if: {event: renewed}
        text: {en: It renews whichever key is there, zh: 不管 key 是谁的，照样续期}
        wrong:
          en: "It first looks for the field `{id}`. That is gone, so it returns {reply} and touches nothing."
          zh: "它会先找 `{id}` 这个字段。找不到，就返回 {reply}，什么也不碰。"
  - id: crash
    before: {event: crashed, stage: renewal, owner-is: self, had-ttl: "yes"}
    settled-by: {event: expired|renewed, key: lock}
    ask:
      en: "{thread} is about to crash, holding a lock that renews itself. What becomes of the key?"
      zh: "{thread} 马上就要宕机，手里是一把会自动续期的锁。key 会怎样？"
    lines: [set-timer]
    choices:
      - id: for-ever
        right-if: {event: renewed, same-thread: "yes"}
        text: {en: "It is renewed for ever: a deadlock", zh: 被一直续期，造成死锁}
        wrong:
          en: "Redis renews nothing by itself. The timer was in {owner}'s process, and died with it."
          zh: "Redis 自己不会续期。定时器在 {owner} 的进程里，已经跟着一起没了。"
      - id: at-once
        right-if: never
        text: {en: The watchdog deletes it at once, zh: 看门狗立刻把它删掉}
        wrong:
          en: A dead process sends nothing. The others have to sit out the rest of the lease.
          zh: 死掉的进程什么也发不出来，其他服务只能把剩下的时间等完。
      - id: expires
        right-if: {event: expired, owner-state: crashed}
        text: {en: "It expires in {left}", zh: "{left}后过期"}
        wrong: {en: The key was renewed first., zh: key 在过期之前被续期了。}

  - id: missed-renewal
    new-case: true
    before: {event: frozen}
    settled-by: {event: wrote|overwrote, same-thread: "yes"}
    ask:
      en: "{thread} is about to freeze for 17 s, so its timer will be 12 s late. Does it keep the lock?"
      zh: "{thread} 马上要冻结 17 秒，它的定时器会迟到 12 秒。锁还保得住吗？"
    lines: [renew]
    choices:
      - id: lost
        right-if: {holder-is: other|nobody}
        text: {en: "No: a missed renewal loses it", zh: 保不住：错过续期就丢了}
        wrong:
          en: Redis counts only the TTL. Renewing at a third of it leaves room to be late.
          zh: Redis 只看 TTL。每三分之一个 TTL 续期一次，就是为了给迟到留余地。
      - id: kept
        right-if: {holder-is: self}
        text: {en: "Yes", zh: 保得住}
        wrong:
          en: The key expired first.
          zh: key 先过期了。
