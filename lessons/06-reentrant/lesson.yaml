part: core
title: {en: Knocking on your own door, zh: 敲自己家的门}
topic: {en: Reentrancy, zh: 可重入}
asks:
  en: What happens when the holder asks for the lock again?
  zh: 持锁的线程再加一次锁，会发生什么？
intro:
  en: |
    The shop now takes coupons. A colleague wrote `redeemCoupon`, which takes the lock, as it should. You call it from the sale, which already holds that lock.

    **Buggy** is the lock from the last lesson. **Fixed** keeps the lock in a hash, and takes it with a script.
  zh: |
    商城上线了优惠券。同事写的 `redeemCoupon` 会先加锁，这没毛病；你在下单流程里调用它，而下单流程已经持有同一把锁。

    **有 Bug** 的版本就是上一课的锁。**已修复**的版本把锁存成一个 hash，用脚本来加锁。
closing:
  en: |
    `NX` refuses everyone, the holder included. With no TTL, that is a deadlock. With one it is worse, because it seems to work: the inner call waits out its own lease, takes a new one, and releases it while the outer sale carries on unprotected.

    **Fixed:** the lock is *reentrant*. A hash maps the holder's id to a count. Each `Lock` adds one and resets the TTL, each `Unlock` takes one off, and only zero deletes the key.

    **Still broken:** the TTL is still a guess at how long the work will take.
  zh: |
    `NX` 谁都拦，连持锁者自己也不例外。没有过期时间，这就是死锁；有过期时间反而更糟，因为看上去能跑通：内层等到自己的锁过期，重新加锁、解锁，而外层业务还在毫无保护地继续。

    **修好了什么**：锁变成了可重入的。hash 里记着持锁者的 ID 和重入次数，每次 `Lock` 加一并重置 TTL，每次 `Unlock` 减一，减到零才删除 key。

    **还差什么**：过期时间仍然只是对业务耗时的一个猜测。
change:
  text:
    en: "A script now lets the holder in again, and counts its holds in a hash."
    zh: 加锁改成了脚本：持锁者可以再次进入，次数记在 hash 里。
  lines: [take, "'HINCRBY', key, id, -1) … end"]
challenge: inner-call
java:
  en: |
    `setIfAbsent` is not reentrant, unlike `synchronized` and `ReentrantLock`. Redisson's `redisson.getLock("lock")` is: it keeps this same hash of `clientId:threadId` to count, which `getHoldCount()` reads.

    **The trap:** every `lock()` needs its own `unlock()`, in a `finally`. Miss one and the count never reaches zero. And re-entry is by thread: hand the inner call to an executor and wait for it, and it is a stranger to your lock.
  zh: |
    和 `synchronized`、`ReentrantLock` 不同，`setIfAbsent` 不可重入。Redisson 的 `redisson.getLock("lock")` 可以：它用的正是这种 hash，field 是 `客户端 ID:线程 ID`，value 是重入次数，可用 `getHoldCount()` 查看。

    **坑**：每次 `lock()` 都要在 `finally` 里配一次 `unlock()`，少一次，计数就归不了零。另外重入认的是线程：把内层调用丢进线程池再等它，它对这把锁来说就是外人。
sources:
  - {title: "Redisson: Locks and synchronizers", url: "https://github.com/redisson/redisson/blob/66863978b4a92093b97c1f8c96f182a77e81d50e/docs/data-and-services/locks-and-synchronizers.md"}
  - title: "Redisson: RedissonLock.java"
    url: https://github.com/redisson/redisson/blob/66863978b4a92093b97c1f8c96f182a77e81d50e/redisson/src/main/java/org/redisson/RedissonLock.java
buggy: lua+nested
fixed: reentrant+nested

scenarios:
  - id: nested
    title: {en: A sale with a coupon, zh: 用了优惠券的订单}
    story:
      en: The TTL is 3 s. At 1 s, A calls `redeemCoupon` for half a second, then has half a second more to do. B arrives at 1.725 s.
      zh: "过期时间 3 秒。第 1 秒，A 调用 `redeemCoupon`，耗时半秒，之后还有半秒的业务。B 在第 1.725 秒到达。"
    clients: [{coupon: true}, {arrive: 1.725s, work: 0.5s}]
  - id: self-deadlock
    title: {en: "The same, with no TTL", zh: 同一笔订单，锁不过期}
    story:
      en: The same sale with a coupon, but here Buggy is the `SETNX` lock of lesson 1, which has no TTL.
      zh: "还是那笔用了优惠券的订单，但“有 Bug”的版本换成了第 1 课的 `SETNX` 锁，没有过期时间。"
    buggy: setnx+nested
    clients: [{coupon: true}, {arrive: 1.725s, work: 0.5s}]
  - id: calm
    title: {en: A quiet day, zh: 风平浪静}
    story:
      en: Nobody has a coupon, so `redeemCoupon` is never called. B arrives half a second after A.
      zh: "没有人用优惠券，`redeemCoupon` 不会被调用。B 比 A 晚半秒到。"
    clients: [{}, {arrive: 0.5s}]
  - id: long-coupon
    new-case: true
    title: {en: A long order with a coupon, zh: 很长的优惠券订单}
    story:
      en: "The TTL is 3 s. A works for 2.5 s, calls `redeemCoupon`, and has 2.5 s more to do."
      zh: 过期时间 3 秒。A 先做 2.5 秒业务，再调用 `redeemCoupon`，之后还要 2.5 秒。
    clients: [{work: 2.5s, coupon: true}]

notes:
  - when: {event: took, believed: "yes", rivals: none}
    head: {en: "The inner `Lock` gets a new key.", zh: "内层的 `Lock` 拿到了一个新 key。"}
    text:
      en: "{thread}'s first key is gone, and its outer sale does not know. Two calls now rely on this one key."
      zh: "{thread} 原来的 key 已经没了，外层业务却不知情。现在两层调用都指望着这一个 key。"
  - when: {event: took, stage: reentrant, rivals: none}
    passing: true
    head: {en: "{thread} takes the lock.", zh: "{thread} 拿到了锁。"}
    text:
      en: "The key is now a hash with one field, `{id}`, whose value is {value}."
      zh: "key 现在是一个 hash，只有一个字段：`{id}`，值为 {value}。"
  - when: {event: worked, believes: "yes", next-phase: locking}
    head: {en: "{thread} calls `redeemCoupon`.", zh: "{thread} 调用 `redeemCoupon`。"}
    text:
      en: The card is charged, but the sale is not over, and it has not unlocked.
      zh: 款已经扣了，但这笔业务还没结束，也还没解锁。
  - when: {event: worked, believes: "yes", next-phase: unlocking}
    head: {en: "{thread} has redeemed the coupon.", zh: "{thread} 核销完了优惠券。"}
    text:
      en: "`redeemCoupon` tidies up after itself, and calls `Unlock`."
      zh: "`redeemCoupon` 有始有终，接着调用 `Unlock`。"
  - when: {event: refused, status: waiting, owner-is: self, believes: "yes"}
    head: {en: "{thread} is locked out by itself.", zh: "{thread} 被自己锁在了门外。"}
    text:
      en: Redis sees that the key exists, and does not ask whose it is. The thread that must unlock is the one that is waiting.
      zh: Redis 只看 key 在不在，不问是谁的。该去解锁的线程，正是在等锁的这一个。
  - when: {event: broke, verdict: progress, holder-is: self, believes: "yes", has-ttl: "no"}
    head: {en: "{thread} has deadlocked with itself.", zh: "{thread} 和自己死锁了。"}
    text:
      en: The inner call waits for the outer to unlock, and the outer for the inner to return. There is no TTL to end it.
      zh: 内层等外层解锁，外层等内层返回，又没有过期时间来打破僵局。
  - when: {event: retried, owner-is: self, believes: "yes", progress: broken}
    head: {en: "{thread} is still waiting for {thread}.", zh: "{thread} 还在等 {thread}。"}
    text:
      en: "At {time} it is alive, well and getting nowhere. Only it could delete the key."
      zh: "到了第 {time}，它活得好好的，却寸步难行。能删掉这个 key 的只有它自己。"
  - when: {event: reentered}
    head: {en: "{thread} walks back in.", zh: "{thread} 重入成功。"}
    text:
      en: "The script finds its id in the hash. The count goes up to {value}, and the TTL back to {left}."
      zh: "脚本在 hash 里找到了它的 ID，于是计数加到 {value}，TTL 重置为 {left}。"
  - when: {event: released, stage: lua|reentrant, believes: "yes", phase: unlocking}
    head: {en: "The inner `Unlock` deletes the key.", zh: "内层的 `Unlock` 把 key 删了。"}
    text:
      en: "The id matches, so nothing objects. But {thread}'s outer sale has yet to write the stock."
      zh: "ID 对得上，删得名正言顺。可 {thread} 的外层业务还没写回库存呢。"
  - when: {event: released, stage: reentrant, believes: "no"}
    head: {en: "{thread}'s count reaches zero.", zh: "{thread} 的计数归零了。"}
    text: {en: Only now does the script delete the key., zh: 到这时，脚本才删除 key。}

questions:
  - id: inner-lock
    before: {event: refused|reentered, owner-is: self, believed: "yes", rejected: "no"}
    ask:
      en: "{thread} holds the lock, and `redeemCoupon` asks for it again. What happens to that call?"
      zh: "{thread} 已经持有锁，`redeemCoupon` 又来加一次。这次调用会怎样？"
    lines: [take, l.Sleep(l.Retry), sleep(retry)]
    choices:
      - id: enters
        right-if: {event: reentered}
        text: {en: It gets in at once, zh: 立刻成功}
        wrong:
          en: "`{command}` asks whether the key exists, and never whose it is. {thread} got {reply}, as a stranger would."
          zh: "`{command}` 只问 key 在不在，从不问是谁的。{thread} 和外人一样，得到了 {reply}。"
      - id: deadlock
        right-if: {event: refused, had-ttl: "no"}
        text: {en: "It waits for ever: a deadlock", zh: 永远等下去：死锁}
        wrong:
          en: "That takes a lock that refuses its holder and also never expires. This key has a TTL, with {left} to run."
          zh: "锁既不认持锁者、又永不过期，才会死锁。这个 key 有过期时间，还剩 {left}。"
        misconception: {en: A nested call always deadlocks for ever., zh: 嵌套加锁一定会永远死锁。}
      - id: waits
        right-if: {event: refused, had-ttl: "yes"}
        text: {en: It waits until its own key expires, zh: 一直等到自己的 key 过期}
        wrong:
          en: "That takes a lock that refuses its holder and also has a TTL. This one does only one of the two."
          zh: 锁既不认持锁者、又有过期时间，才会这样。这把锁只占了其中一条。
  - id: inner-unlock
    before: {event: released|lowered, believes: "yes", phase: unlocking}
    ask:
      en: "The inner call unlocks, while {thread}'s outer sale still has work to do. What becomes of the key?"
      zh: "内层调用要解锁了，而 {thread} 的外层业务还没做完。key 会怎样？"
    lines: [release]
    choices:
      - id: stays
        right-if: {event: lowered, value: "1"}
        text: {en: It stays until the outer sale unlocks, zh: 留着，等外层解锁}
        wrong:
          en: "This key recorded one hold, so one `Unlock` removed it. Nothing in Redis knew of the outer sale."
          zh: "这个 key 只记了一次加锁，一次 `Unlock` 就删掉了。Redis 里没有任何外层业务的记录。"
      - id: deleted
        right-if: {event: released}
        text: {en: It is deleted, zh: 被删掉}
        wrong:
          en: "The script takes one off the count, and deletes only at zero. The count is now {value}."
          zh: "脚本只把计数减一，减到零才删除。现在计数是 {value}。"
  - id: outsider
    before: {event: took, believed: "no", rivals: one}
    ask:
      en: "{others} has called `Lock` more often than `Unlock`. {thread} tries for the lock. What happens?"
      zh: "{others} 调用 `Lock` 的次数比 `Unlock` 多。{thread} 来抢锁，会怎样？"
    lines: [take]
    choices:
      - id: refused
        right-if: {event: refused}
        text: {en: "Refused: {others} still has a hold", zh: "失败：{others} 还有一层锁没释放"}
        wrong:
          en: "That hold exists only in the code that {others} is running. In Redis there was no key, so {thread} got in."
          zh: "那层锁只存在于 {others} 的代码里。Redis 里没有 key，所以 {thread} 进来了。"
      - id: enters
        right-if: {event: took}
        text: {en: "{thread} gets in", zh: "{thread} 加锁成功"}
        wrong: {en: "{thread} was refused.", zh: "{thread} 加锁失败了。"}
  - id: stranger
    before: {event: refused|reentered, stage: reentrant, owner-is: other, rejected: "no"}
    ask:
      en: "This lock can be taken more than once. {thread} runs the same `acquire.lua` on {owner}'s key. What happens?"
      zh: "这把锁可以重复加。{thread} 对着 {owner} 的 key 执行同一个 `acquire.lua`，会怎样？"
    lines: [take]
    choices:
      - id: counted
        right-if: {event: reentered}
        text: {en: "The count goes up, and {thread} is in", zh: "计数加一，{thread} 进来"}
        wrong:
          en: "Only the holder may re-enter. The hash has no field `{id}`, so the script returns {reply}."
          zh: "只有持锁者才能重入。hash 里没有 `{id}` 这个字段，所以脚本返回 {reply}。"
      - id: own-field
        right-if: never
        text: {en: "{thread} gets a field of its own", zh: "{thread} 得到一个自己的字段"}
        wrong:
          en: The script adds a field only when there is no key at all, so the hash never names two holders.
          zh: 只有 key 完全不存在时，脚本才会新增字段，所以 hash 里不会出现两个持锁者。
      - id: refused
        right-if: {event: refused}
        text: {en: "{thread} is refused", zh: "{thread} 加锁失败"}
        wrong: {en: "{thread} was let in.", zh: "{thread} 被放进来了。"}
  - id: outer-unlock
    before: {event: released|released-nothing, stage: lua|reentrant, believes: "no", thread: A, rejected: "no"}
    ask:
      en: "Now {thread}'s sale makes its last `Unlock`. What comes of it?"
      zh: "现在，{thread} 的业务最后一次调用 `Unlock`。结果是？"
    lines: [release, not-held]
    retired-in: [reentrant+nested]
    choices:
      - id: released
        right-if: {event: released}
        text: {en: The key is deleted, zh: key 被删除}
        wrong:
          en: "{thread} has no key left to delete. The script returns {reply}, and the sale learns of it only now, at the very end."
          zh: "{thread} 已经没有 key 可删了。脚本返回 {reply}，而业务直到最后才知道。"
      - id: not-held
        right-if: {event: released-nothing}
        text: {en: "An error: the lock is not {thread}'s", zh: "报错：锁不是 {thread} 的"}
        wrong:
          en: "The key was still {thread}'s, and this was its last hold on it."
          zh: "key 仍然是 {thread} 的，而这正是最后一层锁。"

  - id: long-coupon
    new-case: true
    before: {event: reentered}
    settled-by: {event: wrote|overwrote}
    ask:
      en: "The sale takes 5 s in all, and the TTL is 3 s. {thread} is about to re-enter, at 2.5 s. Is its key still there when it writes?"
      zh: "整笔业务要 5 秒，过期时间却只有 3 秒。{thread} 马上要在第 2.5 秒重入。它写库存时，key 还在吗？"
    lines: [take]
    choices:
      - id: gone
        right-if: {holder-is: nobody}
        text: {en: "No: it expires at 3 s", zh: 不在：第 3 秒就过期了}
        wrong:
          en: "Re-entering runs `PEXPIRE` too, so the countdown started again."
          zh: 重入时同样会执行 `PEXPIRE`，倒计时重新开始了。
      - id: there
        right-if: {holder-is: self}
        text: {en: "Yes", zh: 还在}
        wrong:
          en: It had expired.
          zh: 它已经过期了。
