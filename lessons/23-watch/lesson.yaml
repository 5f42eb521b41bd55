part: designs
title: {en: "Go ahead, and check later", zh: 先干了再说}
topic: {en: Optimistic locking, zh: 乐观锁}
asks:
  en: Can two sales overlap, with no lock, and the stock still add up?
  zh: 不加锁，让两笔业务同时做，库存还能对得上吗？
intro:
  en: |
    A lock expects a clash, and keeps everyone else out. The other way is to hope for none, and notice if there was one.

    Neither version has a lock. **Buggy** reads, works and writes. **Fixed** sends `WATCH` before it reads, and wraps its write in `MULTI` and `EXEC`.
  zh: |
    加锁是认定会有冲突，先把别人都挡在外面。还有一种思路：先假定没有冲突，真有了再说，只要发现得了就行。

    两个版本都不加锁。**有 Bug** 的版本读库存、处理业务、写库存。**已修复**的版本读之前先发 `WATCH`，写的时候用 `MULTI` 和 `EXEC` 包起来。
closing:
  en: |
    `WATCH` stops nobody. It makes `EXEC` run nothing if the key has been written since, and the sale then starts again.

    **Fixed:** Redis checks at the moment of the write. There is no TTL to outlive, and a sale that freezes or dies holds up nobody.

    **The price:** each clash throws work away, and a crowd throws most of it away. So that work must be safe to do twice, which charging a card is not. If the whole change fits in one script, nothing is ever redone. The other scenarios show all three.
  zh: |
    `WATCH` 谁也不拦。它只是让 `EXEC` 在 key 被写过之后什么都不执行，这笔业务于是从头再来。

    **修好了什么**：Redis 在写入的那一刻才检查。没有过期时间可超，哪笔业务冻结或者宕机，也耽误不了别人。

    **代价**：每冲突一次就白干一遍，人一多，大半都是白干。所以这段业务必须经得起重做，扣款就不行。如果整个修改放得进一个脚本，那就一次也不用重来。这些在其余几个场景里都看得到。
change:
  text:
    en: It watches the stock before it reads, and starts again if `EXEC` runs nothing.
    zh: 读之前先监视库存；`EXEC` 没有执行，就从头再来。
  lines: [watch, guarded-write]
challenge: optimist
java:
  en: |
    Put `watch`, `multi` and `exec` in one `SessionCallback`. An aborted `exec()` returns an empty list, and throws nothing. Redisson 4.7.0 has no lock to offer for this. Its nearest call is `RAtomicLong.compareAndSet`, one script that compares values, so unlike `WATCH` it misses a change that was changed back.

    **The trap:** `WATCH` belongs to a connection. Outside a session the template may use another for each call, and then nothing is watched. And a `get` after `multi` is only queued, and returns `null`.
  zh: |
    `watch`、`multi`、`exec` 要放在同一个 `SessionCallback` 里。事务被放弃时，`exec()` 返回空列表，不抛异常。Redisson 4.7.0 没有与此对应的锁，最接近的是 `RAtomicLong.compareAndSet`：它用一个脚本比较值，所以和 `WATCH` 不同，发现不了改了又改回去的 ABA 问题。

    **坑**：`WATCH` 是跟着连接走的。不在 session 里，template 每次调用都可能换一条连接，等于什么也没监视。另外，`multi` 之后的 `get` 只是入队，返回的是 `null`。
sources:
  - {title: "Redis: Transactions", url: "https://redis.io/topics/transactions/"}
  - {title: "Spring Data Redis: Transactions", url: "https://docs.spring.io/spring-data-redis/reference/redis/transactions.html"}
measures: [sent]
buggy: unguarded
fixed: optimistic

scenarios:
  - id: overlap
    title: {en: Two sales overlap, zh: 两笔业务重叠}
    story:
      en: A sale takes 1 s. B arrives 0.5 s after A.
      zh: 每笔业务耗时 1 秒。B 比 A 晚到 0.5 秒。
    clients: [{}, {arrive: 0.5s}]
  - id: crowd
    title: {en: Four at once, zh: 四个一起来}
    story:
      en: Four sales of 1 s begin 0.1 s apart. Count how often the work is done.
      zh: 四笔业务每隔 0.1 秒开始一笔，各耗时 1 秒。数一数业务一共做了几遍。
    clients: &crowd [{}, {arrive: 0.1s}, {arrive: 0.2s}, {arrive: 0.3s}]
  - id: one-script
    title: {en: One script does better, zh: 一个脚本更省事}
    story:
      en: The same four sales. Buggy is the `WATCH` loop here, and Fixed checks and takes an item in one script.
      zh: 还是那四笔业务。这里有 Bug 的一方是 `WATCH` 循环，已修复的一方用一个脚本检查并扣减。
    buggy: optimistic
    fixed: script
    clients: *crowd
  - id: freeze
    title: {en: No TTL to outlive, zh: 没有过期时间可超}
    story:
      en: Buggy is lesson 5's lock here, with a TTL of 3 s. A freezes for 5 s in mid-sale. B arrives at 0.5 s.
      zh: 这里有 Bug 的一方是第 5 课的锁，过期时间 3 秒。A 的业务做到一半，被冻结 5 秒。B 在第 0.5 秒到达。
    buggy: lua
    clients: [{}, {arrive: 0.5s}]
    faults: [{do: freeze, target: A, for: 5s, at: read, delay: 0.2s}]
  - id: release
    title: {en: A release with no Lua, zh: 不用 Lua 的释放}
    story:
      en: Lesson 5's bug again. A freezes for 3 s between checking its key and deleting it. Fixed does that under `WATCH`.
      zh: 又是第 5 课的 Bug：A 检查完 key、还没删除，就被冻结了 3 秒。已修复的一方是在 `WATCH` 之下做这两步的。
    buggy: token
    fixed: watched
    clients: [{}, {arrive: 0.5s, work: 2s}]
    faults: [{do: freeze, target: A, for: 3s, at: deleting}]
  - id: calm
    title: {en: One after the other, zh: 一前一后}
    story:
      en: B arrives after A has finished.
      zh: A 做完之后，B 才到达。
    clients: [{}, {arrive: 1.5s}]
  - id: same-value
    new-case: true
    title: {en: "Written, and not changed", zh: 写过，但没变}
    story:
      en: The stock is 10. While A works, someone at the console sets it to 10.
      zh: 库存是 10。A 处理业务期间，有人在控制台把它又设成了 10。
    clients: [{}]
    faults: [{do: type, text: SET stock 10, thread: A, at: read, delay: 0.5s}]

notes:
  - when: {event: prepared, command: WATCH, version: optimistic}
    head: {en: "{thread} watches the stock.", zh: "{thread} 开始监视库存。"}
    text: {en: "That keeps nobody out. Redis will only note any write to the key.", zh: 这拦不住任何人，Redis 只是会记下这个 key 有没有被写过。}
  - when: {event: prepared, command: MULTI}
    passing: true
    head: {en: "{thread} opens a transaction.", zh: "{thread} 开启事务。"}
    text: {en: "Its commands will be queued until `EXEC`.", zh: "接下来的命令都先入队，等到 `EXEC` 才执行。"}
  - when: {event: prepared, command: SET|DEL, reply: QUEUED}
    passing: true
    head: {en: "{thread}'s `{command}` is queued.", zh: "{thread} 的 `{command}` 入队了。"}
    text: {en: Nothing has been written yet., zh: 现在还什么都没写。}
  - when: {event: wrote, command: EXEC}
    head: {en: "{thread}'s `EXEC` writes the stock: {stock}.", zh: "{thread} 的 `EXEC` 把库存写成 {stock}。"}
    text: {en: "Sold: {sold}. Rounds of work: {works}. Aborts: {aborts}.", zh: "卖出 {sold} 件，业务做了 {works} 遍，事务被放弃 {aborts} 次。"}
  - when: {event: aborted, version: optimistic}
    head: {en: "{thread}'s `EXEC` runs nothing.", zh: "{thread} 的 `EXEC` 什么也没执行。"}
    text: {en: "The stock was written after its `WATCH`. It throws its work away, and starts again.", zh: "`WATCH` 之后库存被写过。这一遍白干了，从头再来。"}
  - when: {event: aborted, version: watched, holder-is: other}
    head: {en: "{thread}'s `EXEC` runs nothing.", zh: "{thread} 的 `EXEC` 什么也没执行。"}
    text: {en: "The key changed hands after the check, and {holder} keeps it.", zh: "检查之后 key 易了主，{holder} 的锁保住了。"}
  - when: {event: wrote, version: script}
    head: {en: "{thread}'s script takes an item, and leaves {stock}.", zh: "{thread} 的脚本扣掉一件，还剩 {stock}。"}
    text: {en: "There is no gap to clash in. Commands so far: {sent}.", zh: "中间没有空档，也就无从冲突。目前共发出 {sent} 条命令。"}

questions:
  - id: second-reader
    before: {event: arrived, thread: B, sold: "0", version: unguarded|optimistic}
    settled-by: {event: read, thread: B}
    ask:
      en: "A has read the stock, and is still working. A request now reaches {thread}. When can it read?"
      zh: "A 读完了库存，还在处理业务。现在 {thread} 收到请求，它什么时候能读？"
    lines: [watch, bare-read]
    again: true
    choices:
      - id: at-once
        right-if: {sold: "0"}
        text: {en: At once, zh: 马上}
        wrong: {en: A sale was written first., zh: 有一笔业务先写入了。}
      - id: waits
        right-if: {sold: "1|2|3|4"}
        text: {en: Once A has written, zh: 等 A 写完}
        wrong: {en: "Nothing here makes anyone wait. It reads {reply} too.", zh: "这里没有什么会让人等。它读到的也是 {reply}。"}
        misconception: {en: Redis keeps a key for the client that is using it., zh: 一个 key 有人在用，Redis 就会替他占着。}
  - id: first-write
    before: {event: wrote|overwrote|aborted, thread: A, version: unguarded, sold: "0|1"}
    ask:
      en: "{thread} is about to write. Does it matter that others may have read the same number?"
      zh: "{thread} 要写入了。别人可能读到了同一个数，这对它有影响吗？"
    lines: [guarded-write]
    choices:
      - id: lands
        right-if: {event: wrote|overwrote}
        text: {en: No. Its write lands, zh: 没有，照样写入}
        wrong: {en: Redis did not run it., zh: Redis 没有执行它。}
      - id: refused
        right-if: never
        text: {en: Yes. Redis refuses it, zh: 有，Redis 会拒绝}
        wrong: {en: "A read leaves no mark on a key. The stock is now {stock}.", zh: "读不会在 key 上留下痕迹。库存现在是 {stock}。"}
  - id: second-write
    before: {event: wrote|overwrote|aborted, stock-moved: "yes", version: unguarded|optimistic}
    ask:
      en: "{thread} read {last-read}, and the stock is now {stock}. What becomes of its write?"
      zh: "{thread} 读到的是 {last-read}，库存现在是 {stock}。它的写入会怎样？"
    lines: [guarded-write]
    choices:
      - id: lands
        right-if: {event: wrote|overwrote}
        text: {en: "It lands, and an update is lost", zh: 照样写入，丢掉一次扣减}
        wrong: {en: "The key was written after its `WATCH`, so `EXEC` answers nil.", zh: "`WATCH` 之后 key 被写过，`EXEC` 返回 nil。"}
      - id: dropped
        right-if: {event: aborted}
        text: {en: Redis does not run it, zh: Redis 不执行它}
        wrong: {en: "A bare `SET` has no condition. Redis does not know what it was worked out from.", zh: "光秃秃的 `SET` 不带条件，Redis 也不知道这个数是怎么算出来的。"}
      - id: redone
        right-if: never
        text: {en: Redis works the number out again, zh: Redis 重新算一遍}
        wrong: {en: Redis was sent only the result. Any second try is up to the client., zh: Redis 收到的只是结果。要重来，只能靠客户端自己。}
        misconception: {en: Redis settles a clash by itself., zh: 冲突了，Redis 会自己处理好。}

  - id: same-value
    new-case: true
    before: {event: wrote|aborted}
    ask:
      en: "{thread} read {last-read}. The stock has been set since, and is still {stock}. Does `EXEC` go through?"
      zh: "{thread} 读到的是 {last-read}。之后库存被设置过一次，但仍然是 {stock}。`EXEC` 能成功吗？"
    lines: [watch, guarded-write]
    choices:
      - id: lands
        right-if: {event: wrote}
        text: {en: Yes. The value is the same, zh: 能，值又没变}
        wrong: {en: "`WATCH` compares no values. Any write to the key counts.", zh: "`WATCH` 不比较值，只要 key 被写过就算。"}
        misconception: {en: "`WATCH` is a compare-and-set.", zh: "`WATCH` 就是比较值的 CAS。"}
      - id: aborts
        right-if: {event: aborted}
        text: {en: "No", zh: 不能}
        wrong: {en: Nothing had written the key., zh: 没有谁写过这个 key。}
