part: trip
title: {en: "Who stops the timer?", zh: 看门狗由谁来停？}
topic: {en: Cancelling renewal, zh: 取消续期}
asks:
  en: A timer that stops by itself needs no cancelling. Or does it?
  zh: 续期定时器会自己停下来，那还需要取消它吗？
intro:
  en: |
    Lesson 7 left its timer to stop by itself. That is **Buggy** here. In **Fixed**, `Unlock` has a few more lines.

    A server's threads come from a pool, so one thread, with one id, makes sale after sale. Both versions sell correctly, until a release fails. Watch the count of timers.
  zh: |
    第 7 课让定时器自己停下来，这就是本课**有 Bug** 的版本。**已修复**的版本在 `Unlock` 里多了几行。

    服务端的线程来自线程池，同一个线程会顶着同一个 ID 一笔接一笔地卖。只要释放不失败，两个版本都不会卖错。请留意定时器的个数。
closing:
  en: |
    A timer asks "is my id in the key?", and means "is my sale still running?". On a pooled thread the two differ: an old timer finds the next sale's hold, renews it, and lives on. Every sale adds one, for as long as the thread stays busy.

    Worse, a release can fail. The id then stays in the key, and the timer renews it for ever: nobody gets the lock again. The second scenario shows that.

    **Fixed:** `Unlock` cancels the timer that its `Lock` set. A renewal may be in flight just then, so the timer checks, under a mutex, before it sets the next.

    Keep the stop on 0 as well: a lock can be lost without any `Unlock`.
  zh: |
    定时器问的是“key 里有没有我的 ID”，想知道的却是“我那笔业务还在不在”。线程一复用，两者就不是一回事了：旧定时器碰上下一笔业务的锁，续期成功，接着活下去。只要线程一直忙，每卖一笔就多一个。

    更糟的是，释放可能失败。ID 留在 key 里，定时器就会永远续下去，谁也别想再拿到锁。第二个场景演示的就是这个。

    **修好了什么**：`Lock` 启动的定时器，由 `Unlock` 取消。取消时可能正好有一次续期在路上，所以定时器要先在互斥锁里确认一下，再安排下一次。

    “返回 0 就停”也得留着：不调用 `Unlock`，锁照样可能丢。
change:
  text:
    en: "`Unlock` now cancels the timer that `Lock` set."
    zh: "`Lock` 启动的定时器，现在由 `Unlock` 取消。"
  lines: [stop-timer]
challenge: back-from-the-dead
java:
  en: |
    Redisson does both. It keeps one renewal entry for each lock in a client, cancels it when the last hold is unlocked, and also stops when a renewal answers 0.

    **The trap:** `java.util.Timer` starts a thread of its own, so `new Timer()` for each renewal piles up threads as well. Share one `ScheduledExecutorService`, keep the `ScheduledFuture`, and `cancel` it in `unlock()`.
  zh: |
    Redisson 两手都做：同一个客户端里，每把锁只登记一个续期任务，最后一层锁释放时取消它；续期返回 0 时也会停。

    **坑**：每个 `java.util.Timer` 都会启动自己的线程，每次续期都 `new Timer()`，堆起来的就不只是定时器了。应当共用一个 `ScheduledExecutorService`，保存好 `ScheduledFuture`，在 `unlock()` 里 `cancel`。
sources:
  - title: "Redisson: RenewalTask.java"
    url: https://github.com/redisson/redisson/blob/66863978b4a92093b97c1f8c96f182a77e81d50e/redisson/src/main/java/org/redisson/renewal/RenewalTask.java
  - title: "Redisson: LockTask.java"
    url: https://github.com/redisson/redisson/blob/66863978b4a92093b97c1f8c96f182a77e81d50e/redisson/src/main/java/org/redisson/renewal/LockTask.java
  - {title: "Redisson: a report of renewal that outlives unlock()", url: "https://github.com/redisson/redisson/issues/7272"}
measures: [timers, sent]
buggy: renewal
fixed: cancel

scenarios:
  - id: pooled-thread
    title: {en: "One thread, six sales", zh: 一个线程，六笔业务}
    story:
      en: The TTL is 30 s, and a timer waits 10 s. A's one thread makes six sales of 7 s each, back to back.
      zh: 过期时间 30 秒，定时器 10 秒触发。A 的同一个线程连续处理六笔业务，每笔 7 秒。
    ttl: 30s
    clients: [{work: 7s, sales: 6}]
  - id: failed-release
    title: {en: A release that fails, zh: 释放失败了}
    story:
      en: The TTL is 30 s, and a timer waits 10 s. A's release times out, and never reaches Redis. B comes for the lock at 8 s.
      zh: 过期时间 30 秒，定时器 10 秒触发。A 的释放命令超时了，根本没到 Redis。第 8 秒，B 来要锁。
    ttl: 30s
    retry: 1s
    clients: [{work: 7s}, {arrive: 8s, work: 7s}]
    faults: [{do: error, target: A, at: deleting}]
  - id: calm
    title: {en: A single sale, zh: 只有一笔业务}
    story:
      en: The TTL is 30 s, and a timer waits 10 s. A makes one sale of 15 s, and then has nothing to do.
      zh: 过期时间 30 秒，定时器 10 秒触发。A 只处理一笔 15 秒的业务，之后就闲着。
    ttl: 30s
    clients: [{work: 15s}]

notes:
  - when: {event: never-ran, phase: unlocking, by-timer: "no", stage: renewal, holder-is: self}
    head: {en: "{thread}'s release times out, and the key stays.", zh: "{thread} 的释放超时了，key 还在。"}
    text: {en: "`Unlock` returns the error, and the sale is over. Live timers: {timers}.", zh: "`Unlock` 返回错误，这笔业务到此结束。存活的定时器：{timers} 个。"}
  - when: {event: never-ran, phase: unlocking, by-timer: "no", stage: cancel, holder-is: self}
    head: {en: "{thread}'s release times out, and the key stays.", zh: "{thread} 的释放超时了，key 还在。"}
    text: {en: "`Unlock` had cancelled its timer first. The key has {left} to live.", zh: "不过 `Unlock` 已经先取消了定时器。key 还能活 {left}。"}
  - when: {event: renewed, stage: renewal, status: done}
    head: {en: "{thread} has finished, and its timer renews the key.", zh: "{thread} 早已结束，它的定时器却还在续期。"}
    text: {en: "The id is still in the key, so the timer sets itself again.", zh: ID 还在 key 里，定时器于是又安排了下一次。}
  - when: {event: took, rivals: none, believes: "yes"}
    head: {en: "{thread} takes the key, and sets a timer.", zh: "{thread} 抢到了 key，启动一个定时器。"}
    text: {en: "Its id is `{id}`. Live timers: {timers}.", zh: "它的 ID 是 `{id}`。存活的定时器：{timers} 个。"}
  - when: {event: released, stage: renewal}
    head: {en: "{thread} releases the lock.", zh: "{thread} 释放了锁。"}
    text: {en: "This `Unlock` touches no timer. Live timers: {timers}.", zh: "这个 `Unlock` 不管定时器。存活的定时器：{timers} 个。"}
  - when: {event: released, stage: cancel}
    head: {en: "{thread} releases the lock.", zh: "{thread} 释放了锁。"}
    text: {en: "This `Unlock` cancels its timer first. Live timers: {timers}.", zh: "这个 `Unlock` 会先取消定时器。存活的定时器：{timers} 个。"}
  - when: {event: renewed, stage: renewal, timers: "2|3|4|5|6"}
    head: {en: "One of {thread}'s {timers} timers renews the lease.", zh: "{thread} 的 {timers} 个定时器里，有一个续期成功。"}
    text:
      en: "It finds its id in the key, and cannot tell which sale put it there. So it sets itself again."
      zh: 它在 key 里找到了自己的 ID，却分不清是哪一笔业务写的，于是又安排了下一次。
  - when: {event: not-renewed, stage: renewal, reply: "0"}
    head: {en: "A timer of {thread}'s gets 0, and stops.", zh: "{thread} 的一个定时器得到 0，停了下来。"}
    text: {en: "Live timers: {timers}. Commands so far: {sent}.", zh: "存活的定时器：{timers} 个。目前共发出 {sent} 条命令。"}

questions:
  - id: after-unlock
    before: {event: wrote, sold: "1", holder-is: self}
    settled-by: {event: released, same-thread: "yes"}
    ask:
      en: "{thread} will write the stock and unlock. How many timers will it have after that?"
      zh: "{thread} 接下来写库存、解锁。之后它还有几个定时器？"
    lines: [") Unlock(", void unlock(), stop-timer, "l.run(ctx, release)", run(RELEASE)]
    choices:
      - id: none
        right-if: {timers: "0"}
        text: {en: None, zh: 一个也没有}
        wrong:
          en: "The timer lives in {thread}'s process, and deleting a key in Redis does nothing to it."
          zh: "定时器在 {thread} 的进程里，删掉 Redis 里的 key 对它毫无影响。"
        misconception: {en: The timer goes with the key., zh: key 删了，定时器也就没了。}
      - id: one
        right-if: {timers: "1"}
        text: {en: One, zh: 还有一个}
        wrong: {en: "No timer is left. `Unlock` can stop one by keeping hold of its `stop` function.", zh: "一个也不剩了。只要保存好 `stop` 函数，`Unlock` 就能停掉定时器。", en.java: "No timer is left. `unlock` can stop one by keeping hold of its `Future`.", zh.java: "一个也不剩了。只要保存好 `Future`，`unlock` 就能停掉定时器。"}
  - id: next-sale
    before: {event: took, sold: "1", sales: "1"}
    ask:
      en: "{thread} locks for the next sale. How many timers will it have then?"
      zh: "{thread} 为下一笔业务加锁。之后它有几个定时器？"
    lines: [stop-timer, set-timer]
    choices:
      - id: one
        right-if: {timers: "1"}
        text: {en: One, zh: 一个}
        wrong: {en: "Each `Lock` sets a new timer, and knows nothing of the old one.", zh: "每次 `Lock` 都新建一个定时器，它并不知道还有个旧的。"}
      - id: two
        right-if: {timers: "2"}
        text: {en: Two, zh: 两个}
        wrong: {en: "It had none left, and `Lock` sets one.", zh: "之前一个也没剩，`Lock` 只新建一个。"}
  - id: old-timer
    before: {event: timer-fired|worked, sold: "1", holder-is: self, sales: "1", status: working|ready}
    settled-by: {event: renewed|not-renewed|wrote, same-thread: "yes"}
    ask:
      en: "{thread} has {wakes-in} of work left in the second sale. What does Redis see first?"
      zh: "第二笔业务，{thread} 还要做 {wakes-in}。Redis 最先等到的是什么？"
    lines: [stop-timer, renew]
    choices:
      - id: stops
        right-if: {event: not-renewed}
        text: {en: A renewal that gets 0, zh: 一次续期，返回 0}
        wrong:
          en: "No timer got 0. Every sale on this thread writes `{id}`, so even an old timer would find its field."
          zh: "没有哪个定时器得到 0。这个线程的每笔业务写的都是 `{id}`，就算是旧定时器也找得到自己的字段。"
        misconception: {en: An old timer cannot renew a new hold., zh: 旧的定时器续不了新加的锁。}
      - id: renews
        right-if: {event: renewed}
        text: {en: A renewal that gets 1, zh: 一次续期，返回 1}
        wrong:
          en: Nothing was renewed. That takes a timer that is still set, comes due, and finds its field.
          zh: 没有续期成功。那得有一个没被取消的定时器，到了时间，还找得到自己的字段。
      - id: quiet
        right-if: {event: wrote}
        text: {en: The write to the stock, zh: 写库存}
        wrong: {en: "A timer came due first. Each fires {renew} after it was set, whatever sale is running.", zh: "有个定时器先到点了。定时器启动 {renew}后就会触发，不管当时在做哪一笔业务。"}
  - id: sixth-sale
    before: {event: took, sold: "2"}
    settled-by: {event: took, sold: "5", same-thread: "yes"}
    ask:
      en: "Look ahead. How many timers will {thread} have once it has locked for the sixth sale?"
      zh: "往后想一想：{thread} 为第六笔业务加锁之后，会有几个定时器？"
    lines: [stop-timer, keep-alive]
    choices:
      - id: one
        right-if: {timers: "1"}
        text: {en: One, zh: 一个}
        wrong: {en: "It has {timers}. Earlier sales left theirs behind.", zh: "有 {timers} 个。前面的业务把定时器留了下来。"}
      - id: few
        right-if: {timers: "2|3"}
        text: {en: "Two or three: old ones die off", zh: 两三个，旧的会陆续停掉}
        wrong:
          en: "It has {timers}. A timer ends when it is cancelled or gets 0, and never of old age."
          zh: "有 {timers} 个。定时器只在被取消或者得到 0 时才结束，不会自己老死。"
      - id: six
        right-if: {timers: "6"}
        text: {en: Six, zh: 六个}
        wrong: {en: "It has {timers}. The others were stopped.", zh: "只有 {timers} 个，其余的都停了。"}
  - id: left-behind
    before: {event: arrived, holder-is: other, holder-state: done}
    settled-by: {event: broke|took}
    ask:
      en: "{holder}'s sale is over, and its key is still there, with {left} to live. When does the next service get the lock?"
      zh: "{holder} 的业务已经结束，它的 key 却还在，还能活 {left}。下一个服务什么时候拿到锁？"
    lines: [stop-timer, keep-alive]
    choices:
      - id: expiry
        right-if: {event: took}
        text: {en: When the key expires, zh: 等 key 过期}
        wrong:
          en: "The key never expires. A timer is still set, finds its id in the key, and renews it."
          zh: key 永远不会过期。有个定时器还活着，它在 key 里找得到自己的 ID，就一直续下去。
        misconception: {en: The TTL cleans up after any failure., zh: 不管出什么错，TTL 都能兜底。}
      - id: never
        right-if: {event: broke}
        text: {en: Never, zh: 永远拿不到}
        wrong: {en: "Nothing renews the key, so its TTL runs out.", zh: 没有人给 key 续期，TTL 总会耗尽。}
  - id: idle
    before: {event: timer-fired, status: done, has-ttl: no-key}
    settled-by: {event: renewed|not-renewed, same-thread: "yes"}
    ask:
      en: "{thread} has no more to sell, and a timer is still set. What happens when it fires?"
      zh: "{thread} 没有业务了，可还有定时器没触发。它触发时会怎样？"
    lines: [renew, keep-alive]
    choices:
      - id: revives
        right-if: {event: renewed}
        text: {en: It brings the key back, zh: 把 key 又续回来}
        wrong: {en: The script only lengthens a key that has its field. It creates nothing., zh: 脚本只给带有自己字段的 key 续期，不会凭空创建。}
      - id: stops
        right-if: {event: not-renewed}
        text: {en: "It gets 0, and stops", zh: 得到 0，然后停下}
        wrong: {en: Its field was in the key again., zh: key 里又有了它的字段。}
