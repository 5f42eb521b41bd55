part: core
title: {en: "Whose lock did you delete?", zh: 你删的是谁的锁？}
topic: {en: An owner token, zh: 唯一标识防误删}
asks:
  en: What if the holder is not dead, only slow?
  zh: 如果持锁者没有宕机，只是太慢了呢？
intro:
  en: |
    Nobody crashes today. The card payment is just slow.

    **Buggy** writes `111` in the key, as before. **Fixed** writes a *token* that names the holder, `service:thread`, and `Unlock` reads it back first. Follow both who Redis says holds the lock, and who believes it.
  zh: |
    今天没有人宕机，只是支付接口有点慢。

    **有 Bug** 的版本照旧往 key 里写 `111`。**已修复**的版本写入持锁者的唯一标识（token），格式是 `服务:线程`，`Unlock` 会先把它读回来。请同时盯住两件事：Redis 说锁是谁的，谁又以为锁是自己的。
closing:
  en: |
    A lease can end while its holder is still working, and Redis tells nobody. A bare `DEL` then removes the *next* holder's lock, which lets in a third, and so on.

    **Fixed:** the key names its holder, and `Unlock` deletes only its own. The damage stops spreading.

    **Still broken:** a token does not keep the lease alive, so a slow holder still shares the lock and can still lose an update. That waits for lesson 7. First, look hard at the new `Unlock`, and count its commands.
  zh: |
    业务还没做完，锁就可能过期，而 Redis 不会通知任何人。这时直接 `DEL`，删掉的是下一个持锁者的锁，于是第三个又进来了，一错再错。

    **修好了什么**：key 里记着持锁者，`Unlock` 只删自己的锁。这就是防误删，错误不再扩散。

    **还差什么**：唯一标识不能给锁续命。业务一慢，照样两个线程同时持锁，照样超卖，这要到第 7 课才解决。先仔细看看新的 `Unlock`，数一数它发了几条命令。
change:
  text:
    en: "The key now holds its owner's id, and `Unlock` looks before it deletes."
    zh: key 里现在记着持锁者的标识，`Unlock` 先核对再删除。
  lines: [take, release]
challenge: not-yours
introduces: [compare, knobs]
java:
  en: |
    Make the value unique, such as a `UUID`, pass it to `setIfAbsent`, and compare it with `opsForValue().get("lock")` before you `delete`. Redisson's `RLock` names its holder `clientId:threadId`, and `unlock()` by anyone else throws `IllegalMonitorStateException`.

    **The trap:** a thread id alone is not a token. It is unique only within one JVM, and every instance may have a thread 31.
  zh: |
    生成一个唯一值（比如 `UUID`）传给 `setIfAbsent`，`delete` 之前先和 `opsForValue().get("lock")` 比对。Redisson 的 `RLock` 用 `客户端 ID:线程 ID` 标识持锁者，别人调用 `unlock()` 会抛 `IllegalMonitorStateException`。

    **坑**：光用线程 ID 不行。它只在一个 JVM 里唯一，每个实例都可能有一个 31 号线程。
sources:
  - {title: "Redis: Distributed locks", url: "https://redis.io/docs/latest/develop/clients/patterns/distributed-locks/"}
  - title: "Redisson: RedissonBaseLock.java"
    url: https://github.com/redisson/redisson/blob/66863978b4a92093b97c1f8c96f182a77e81d50e/redisson/src/main/java/org/redisson/RedissonBaseLock.java
buggy: atomic
fixed: token

scenarios:
  - id: overrun
    title: {en: A slow holder, zh: 持锁者太慢}
    story:
      en: The TTL is 3 s, and A's work takes 4 s. B arrives at 3.5 s and works for 2 s. C arrives at 4.5 s.
      zh: 过期时间 3 秒，A 的业务却要 4 秒。B 在第 3.5 秒到达，业务 2 秒；C 在第 4.5 秒到达。
    clients: [{work: 4s}, {arrive: 3.5s, work: 2s}, {arrive: 4.5s, work: 0.5s}]
  - id: calm
    title: {en: A quiet day, zh: 风平浪静}
    story:
      en: Each sale takes 1 s of its 3 s lease, and B arrives half a second after A. How slow must A be before it matters?
      zh: 过期时间 3 秒，每笔业务只用 1 秒，B 比 A 晚半秒到。A 要慢到什么程度才会出事？
    clients: [{}, {arrive: 0.5s}]
  - id: slow-and-alone
    new-case: true
    title: {en: "Slow, with no rival", zh: 很慢，但没有对手}
    story:
      en: "The TTL is 3 s and A works for 4 s, but nobody else comes."
      zh: 过期时间 3 秒，A 的业务要 4 秒，不过没有别人来。
    clients: [{work: 4s}]

notes:
  - when: {event: took, stage: token, rivals: none}
    head: {en: "{thread} takes the key, and signs it.", zh: "{thread} 抢到了 key，还签上了名。"}
    text:
      en: "The value is `{value}`: this service, this thread. It has {left} to live."
      zh: "值是 `{value}`，指明了哪个服务的哪个线程。过期时间 {left}。"
  - when: {event: took, stage: atomic, rivals: none}
    passing: true
    head: {en: "{thread} takes the key for {left}.", zh: "{thread} 抢到了 key，有效期 {left}。"}
    text: {en: "The value is `{value}`, the same as anyone would write.", zh: "值是 `{value}`，换了谁来写都一样。"}
  - when: {event: broke, verdict: exclusion, stage: token, cause: took}
    head: {en: "Two holders, token or no token.", zh: 有了唯一标识，照样两个线程同时持锁。}
    text:
      en: "A token goes when its key goes. {thread} found no key, and nothing has told {others} to stop."
      zh: "key 没了，标识也就跟着没了。{thread} 加锁时畅通无阻，而 {others} 还蒙在鼓里。"
  - when: {event: broke, verdict: ownership, stage: atomic}
    head: {en: "{thread} just deleted {owner}'s lock.", zh: "{thread} 误删了 {owner} 的锁。"}
    text:
      en: "`DEL` takes a name and asks no questions. It answers 1, so to {thread} this looks like a clean release."
      zh: "`DEL` 只认 key 的名字，不问是谁的。它返回 1，{thread} 还以为一切正常。"
  - when: {event: released-nothing, stage: token, command: GET, owner-is: other, rejected: "no"}
    head: {en: "{thread} looks first, and backs off.", zh: "{thread} 先看了一眼，收手了。"}
    text:
      en: "The key says `{reply}`, and {thread} is `{id}`. It sends no `DEL`, and `Unlock` returns an error."
      zh: "key 里是 `{reply}`，而 {thread} 是 `{id}`。它没有发 `DEL`，`Unlock` 返回错误。"
  - when: {event: broke, cause: overwrote, holder-is: self}
    head: {en: "The rightful holder loses an update.", zh: 名正言顺的持锁者也丢了一次扣减。}
    text:
      en: "The key is {thread}'s, yet the stock moved from {last-read} to {was-stock} behind its back. It writes {stock}, with {sold} sold out of {start-stock}."
      zh: "key 确实是 {thread} 的，库存却在它背后从 {last-read} 变成了 {was-stock}。它写入 {stock}，而 {start-stock} 件已经卖出 {sold} 件。"

questions:
  - id: lease-ends
    before: {event: expired, key: lock, owner-state: holding, outlasted: "yes"}
    ask:
      en: "{owner} is alive and busy, and its TTL is about to reach zero. What happens?"
      zh: "{owner} 活得好好的，还在忙，可它的 TTL 马上就要归零。会怎样？"
    lines: [take, work]
    retired-in: [token]
    choices:
      - id: kept
        right-if: {holder-state: holding}
        text: {en: "Redis keeps the key while {owner} is connected", zh: "只要 {owner} 还连着，Redis 就留着 key"}
        wrong:
          en: A TTL is only a countdown. Redis does not know who set the key, or whether they are alive.
          zh: TTL 只是个倒计时。key 是谁设置的、那个人是否还活着，Redis 一概不知。
      - id: told
        right-if: {owner-state: selling|done}
        text: {en: "The key goes, and {owner} gets an error", zh: "key 被删除，{owner} 收到报错"}
        wrong:
          en: "An error would be the reply to a command, and {owner} has sent none. It is busy with the card."
          zh: "报错只能是某条命令的回复，而 {owner} 正忙着扣款，什么命令也没发。"
      - id: silent
        right-if: {has-ttl: no-key, owner-state: holding}
        text: {en: "The key goes, and {owner} works on", zh: "key 被删除，{owner} 照常干活"}
        wrong: {en: "{owner} did not carry on without its key.", zh: "{owner} 并没有在丢了 key 之后继续干活。"}
  - id: newcomer
    before: {event: took, rivals: one}
    ask:
      en: "{others} has not unlocked, and is still selling. Now {thread} asks for the lock. What happens?"
      zh: "{others} 还没解锁，业务也还在做。这时 {thread} 来加锁，会怎样？"
    lines: [take]
    again: true
    choices:
      - id: reserved
        right-if: {event: refused}
        text: {en: "Refused: the value that {others} wrote keeps it out", zh: "失败：{others} 写下的值会挡住它"}
        wrong:
          en: "The value went with the key. `NX` asks only whether the key exists, so no token, however unique, could keep {thread} out."
          zh: "值已经随 key 一起消失了。`NX` 只看 key 在不在，标识再唯一也挡不住 {thread}。"
        misconception: {en: A token guarantees exclusion., zh: 有了唯一标识，就能保证互斥。}
      - id: both
        right-if: {event: took, holders: many}
        text: {en: "It gets in, and they sell side by side", zh: 成功，两边同时卖}
        wrong: {en: Only one of them is selling., zh: 只有一方在卖。}
      - id: evicted
        right-if: {event: took, holders: one}
        text: {en: "It gets in, and {others} is stopped", zh: "成功，{others} 被叫停"}
        wrong:
          en: "Redis cannot reach into another process. Nothing stops {others}."
          zh: "Redis 管不到别的进程，没有什么能让 {others} 停下来。"
  - id: late-unlock
    before: {event: deleted-other|released-nothing, owner-is: other, rejected: "no"}
    ask:
      en: "{thread} is done, and calls `Unlock`. What becomes of the key?"
      zh: "{thread} 做完了业务，调用 `Unlock`。key 会怎样？"
    lines: [release]
    choices:
      - id: deleted
        right-if: {event: deleted-other}
        text: {en: "{thread} deletes it, though it is {owner}'s", zh: "明明是 {owner} 的，却被 {thread} 删掉"}
        wrong:
          en: "This `Unlock` reads the value first. It is not {thread}'s token, so no `DEL` is sent."
          zh: "这个 `Unlock` 会先读出 key 的值。那不是 {thread} 的标识，所以它不发 `DEL`。"
      - id: protected
        right-if: never
        text: {en: Redis lets only its creator delete it, zh: Redis 只允许创建者删除它}
        wrong:
          en: "Redis keeps no owner for a key, and would run anyone's `DEL`. Any check has to be in our own code."
          zh: "Redis 的 key 没有“主人”，谁发 `DEL` 都照删不误。要检查，只能靠我们自己的代码。"
      - id: left
        right-if: {event: released-nothing}
        text: {en: "{thread} sees whose it is, and leaves it", zh: "{thread} 发现不是自己的，不去动它"}
        wrong:
          en: "Nothing looked at the key as it was deleted. `DEL` removed {owner}'s lock, and answered {reply}."
          zh: "删除的那一刻，没有任何检查。`DEL` 删掉了 {owner} 的锁，返回 {reply}。"
  - id: third
    before: {event: took|refused, thread: C, rivals: one, rejected: "no"}
    ask:
      en: "{others} took the lock fairly, and is still selling. Does {thread} get in?"
      zh: "{others} 是正常拿到锁的，业务还没做完。{thread} 进得来吗？"
    lines: [take]
    retired-in: [token]
    choices:
      - id: refused
        right-if: {event: refused}
        text: {en: "No, it has to wait", zh: 进不来，得等}
        wrong:
          en: "The lock is the key, and the key was gone. {thread} took it as if nobody were inside."
          zh: "锁就是那个 key，而 key 已经没了。{thread} 就像里面没人一样拿到了锁。"
      - id: enters
        right-if: {event: took}
        text: {en: "Yes, at once", zh: 进得来，一次就成功}
        wrong:
          en: "{owner}'s key is still there, with {left} to live, so {thread} got {reply}."
          zh: "{owner} 的 key 还在，还剩 {left}，所以 {thread} 得到 {reply}。"
  - id: adds-up
    before: {event: wrote|overwrote, thread: B, exclusion: broken}
    ask:
      en: "{thread} read {last-read} after it took the lock, and now writes one less. Is that the right number?"
      zh: "{thread} 拿到锁之后读到 {last-read}，现在要写回减一后的值。这个数对吗？"
    lines: [read, work, write]
    retired-in: [token]
    choices:
      - id: right
        right-if: {event: wrote}
        text: {en: "Yes: it read under the lock", zh: 对：它是持锁时读的}
        wrong:
          en: "A lock protects you only while everyone else stays out. The stock had moved to {was-stock}, and {thread} wrote {stock}."
          zh: "别人都待在外面，锁才保护得了你。库存已经变成 {was-stock}，{thread} 却写入了 {stock}。"
      - id: stale
        right-if: {event: overwrote}
        text: {en: "No: it wipes out another sale", zh: 不对：会抹掉别人的扣减}
        wrong:
          en: "The stock was still {was-stock}, as {thread} had read it."
          zh: "库存仍是 {thread} 读到的 {was-stock}。"

  - id: slow-and-alone
    new-case: true
    before: {event: released-nothing|checked}
    ask:
      en: "{thread}'s key has expired, nobody else came, and the stock is right. What does its `Unlock` do?"
      zh: "{thread} 的 key 过期了，没有别人来过，库存也是对的。它的 `Unlock` 会怎样？"
    lines: [release]
    choices:
      - id: succeeds
        right-if: {event: checked}
        text: {en: "Succeeds: no harm was done", zh: 成功：反正没出事}
        wrong:
          en: It cannot know that. It sees only that its id is no longer there.
          zh: 这一点它无从知道。它只看得到自己的标识已经不在了。
      - id: fails
        right-if: {event: released-nothing}
        text: {en: Reports that the lock is not held, zh: 报错：没有持有锁}
        wrong:
          en: The key still had its id.
          zh: key 里还是它的标识。
      - id: retakes
        right-if: never
        text: {en: "Takes the key again, and deletes it", zh: 重新加锁，再删掉}
        wrong:
          en: "It only reads and deletes. With no key, there is nothing to delete."
          zh: 它只会读和删。没有 key，就没什么可删的。
