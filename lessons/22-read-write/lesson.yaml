part: designs
title: {en: The reader who never left, zh: 赖着不走的读者}
topic: {en: A read-write lock, zh: 读写锁}
asks:
  en: If many hold the lock together, whose TTL is it?
  zh: 好几个人一起持锁，过期时间算谁的？
intro:
  en: |
    A page that only shows the stock changes nothing, so such *readers* can share the lock. A *writer* must be alone.

    **Buggy** gets that almost for free. It is lesson 7's re-entrant lock, with one id for all readers. In **Fixed**, each holder also has a key of its own. Watch the count.
  zh: |
    只展示库存的页面什么都不改，这样的*读者*可以共用一把锁；*写者*则必须独占。

    **有 Bug** 的版本几乎没费力气：它就是第 7 课的可重入锁，只是让所有读者共用一个 ID。**已修复**的版本里，每个持锁者还有一个自己的 key。请留意那个计数。
closing:
  en: |
    A count does not say who is in it. Renewing it renews the dead with the living, and a late reader can give back a hold that is another's. Cancelling the timer would not cure it: each new reader resets the one TTL too.

    **Fixed:** each hold has its own field and its own lease, which only its holder renews. A field whose lease has gone is swept out.

    **Still broken:** readers who overlap keep a writer out for as long as they keep coming. To stop that, a waiting writer must bar new readers.
  zh: |
    一个计数说不清里面都有谁。给它续期，死的活的就一起续上了；迟到的读者还可能把别人的那一份释放掉。取消定时器也治不了根：每来一个新读者，那唯一的 TTL 照样会重置。

    **修好了什么**：每一份锁都有自己的字段、自己的租约，只由本人续期。租约没了的字段会被清掉。

    **还差什么**：只要读者前后相接、源源不断，写者就一直进不去，这叫写饥饿。要解决它，得让等待中的写者拦住新来的读者。
change:
  text:
    en: Each reader keeps its own id, and renews a lease of its own.
    zh: 每个读者保留自己的 ID，续的也是自己的租约。
  lines: [read-lock, renew]
challenge: ghost-reader
java:
  en: |
    In Redisson 4.7.0, `getReadWriteLock("lock")` is a hash with a `mode` and a count for each thread, and each read hold has an expiring key of its own. The last live reader's release frees the lock, whatever dead ones have left. Writers get no priority there either. Ours is simpler: it polls, is not re-entrant, and lets no writer take the read lock as well.

    **The trap:** a reader cannot upgrade. A thread that holds `readLock()` and calls `writeLock().lock()` waits for itself.
  zh: |
    在 Redisson 4.7.0 里，`getReadWriteLock("lock")` 是一个 hash，存着 `mode` 和每个线程的计数；每一份读锁另有一个会过期的 key。最后一个活着的读者释放时，锁就空了，不管死掉的读者留下了什么。它同样不给写者优先权。我们的更简单：靠轮询，不可重入，写者也不能再加读锁。

    **坑**：读锁不能升级。拿着 `readLock()` 再去调 `writeLock().lock()`，就是自己等自己。
sources:
  - title: "Redisson: RedissonReadLock.java"
    url: https://github.com/redisson/redisson/blob/66863978b4a92093b97c1f8c96f182a77e81d50e/redisson/src/main/java/org/redisson/RedissonReadLock.java
  - title: "Redisson: RedissonWriteLock.java"
    url: https://github.com/redisson/redisson/blob/66863978b4a92093b97c1f8c96f182a77e81d50e/redisson/src/main/java/org/redisson/RedissonWriteLock.java
  - {title: "Redisson: a report of read holds that were not renewed", url: "https://github.com/redisson/redisson/issues/1604"}
measures: [waited]
buggy: readers
fixed: readwrite

scenarios:
  - id: dead-reader
    title: {en: A reader dies, zh: 有个读者宕机了}
    story:
      en: A and B read, and C comes to write at 0.6 s. A is killed at 0.8 s. B reads until 3.7 s. The TTL is 3 s.
      zh: A 和 B 是读者，写者 C 在第 0.6 秒到达。A 在第 0.8 秒被杀掉，B 一直读到第 3.7 秒。过期时间是 3 秒。
    retry: 500ms
    clients: [{reader: true, work: 2s}, {reader: true, arrive: 0.2s, work: 3.5s}, {arrive: 0.6s, work: 0.5s}]
    faults: [{do: crash, target: A, at: read, delay: 0.8s}]
  - id: late-reader
    title: {en: A reader wakes late, zh: 读者醒得太晚}
    story:
      en: Reader A is frozen from 0.2 s to 4.2 s, past its TTL of 3 s. Reader B comes at 3.5 s, and writer C at 3.8 s.
      zh: 读者 A 从第 0.2 秒冻结到第 4.2 秒，超过了 3 秒的过期时间。读者 B 在第 3.5 秒到达，写者 C 在第 3.8 秒到达。
    retry: 500ms
    clients: [{reader: true, work: 0.5s}, {reader: true, arrive: 3.5s, work: 1.5s}, {arrive: 3.8s, work: 0.5s}]
    faults: [{do: freeze, target: A, for: 4s, at: read, delay: 0.2s}]
  - id: calm
    title: {en: "Readers share, a writer is alone", zh: 读读共享，写者独占}
    story:
      en: A and B read together. C comes to write at 0.6 s, and D comes to read at 1.3 s.
      zh: A 和 B 同时在读。写者 C 在第 0.6 秒到达，读者 D 在第 1.3 秒到达。
    retry: 500ms
    clients: [{reader: true, work: 0.8s}, {reader: true, arrive: 0.2s, work: 0.7s}, {arrive: 0.6s, work: 0.5s}, {reader: true, arrive: 1.3s, work: 0.5s}]
  - id: starved
    new-case: true
    title: {en: Readers keep coming, zh: 读者源源不断}
    story:
      en: Writer B comes at 0.3 s, while A reads. Readers C, D and E come later, each before the last has left.
      zh: A 正在读，写者 B 在第 0.3 秒到达。读者 C、D、E 随后陆续到来，每一个都赶在前一个离开之前。
    retry: 500ms
    clients:
      - {reader: true, work: 0.9s}
      - {arrive: 0.3s, work: 0.5s}
      - {reader: true, arrive: 0.7s, work: 0.9s}
      - {reader: true, arrive: 1.4s, work: 0.9s}
      - {reader: true, arrive: 2.1s, work: 0.9s}

notes:
  - when: {event: broke, verdict: progress, stage: readers, dead-holders: one|many}
    head: {en: "{thread} will wait for ever.", zh: "{thread} 将永远等下去。"}
    text: {en: "A dead holder's share is still in the count, and another's timer keeps the key alive.", zh: 死者的那一份还留在计数里，而别人的定时器会一直给这个 key 续命。}
  - when: {event: took|reentered, reads-only: "yes", believes: "yes", rivals: one|many, had-ttl: "yes", waiting: one|many, exclusion: holds}
    head: {en: "{thread} joins the readers, ahead of {waiters}.", zh: "{thread} 加入了读者，抢在 {waiters} 前面。"}
    text: {en: The script looks at who holds the lock. It knows nothing of who waits., zh: 脚本只看谁在持锁，并不知道有谁在等。}
  - when: {event: took|reentered, reads-only: "yes", believes: "yes", rivals: one|many, had-ttl: "yes", stage: readers, exclusion: holds}
    head: {en: "{thread} shares the lock with {others}.", zh: "{thread} 和 {others} 共用这把锁。"}
    text: {en: "To Redis it is the holder `readers` coming in again. The count is {value}.", zh: "在 Redis 看来，这是名叫 `readers` 的持锁者又重入了一次。计数是 {value}。"}
  - when: {event: took, reads-only: "yes", believes: "yes", rivals: one|many, had-ttl: "yes", stage: readwrite, exclusion: holds}
    head: {en: "{thread} shares the lock with {others}.", zh: "{thread} 和 {others} 共用这把锁。"}
    text: {en: "It has its own field in the hash, and its own lease, `lock:{id}`.", zh: "它在 hash 里有自己的字段，还有自己的租约 `lock:{id}`。"}
  - when: {event: refused, command: acquire.lua, reads-only: "no", status: waiting, holders: one|many}
    head: {en: "The writer {thread} is refused.", zh: "写者 {thread} 加锁失败。"}
    text: {en: A writer shares with nobody. It has to wait until the hash is empty., zh: 写者不和任何人共用，它得等到 hash 空了才行。}
  - when: {event: renewed, stage: readers, dead-holders: one|many, believes: "yes"}
    head: {en: "{thread} renews the key, for the dead too.", zh: "{thread} 续了期，连死者的份也续上了。"}
    text: {en: "There is one TTL, for a count of {value}.", zh: "计数是 {value}，过期时间却只有一个。"}
  - when: {event: renewed, stage: readers, dead-holders: one|many, holders: none}
    head: {en: "Nobody is reading, and {thread}'s timer renews the key.", zh: "已经没人在读了，{thread} 的定时器却还在续期。"}
    text: {en: "It asks whether `readers` holds the lock, and the count says yes.", zh: "它问的是 `readers` 还持不持锁，而计数说：还持着。"}
  - when: {event: lowered, stage: readers, dead-holders: one|many, holders: none}
    head: {en: "The last live reader leaves, and the count is {value}.", zh: "最后一个活着的读者走了，计数还有 {value}。"}
    text: {en: Nobody will ever give back what the dead took., zh: 死者拿走的那一份，永远不会有人来还。}
  - when: {event: expired, stage: readwrite, owner-state: crashed, has-ttl: "yes", holders: one|many}
    head: {en: "The dead {owner}'s own lease expires.", zh: "已宕机的 {owner} 自己的租约过期了。"}
    text: {en: "{believers} renewed the hash, and never this key.", zh: "{believers} 续的是 hash，从没续过这个 key。"}
  - when: {event: evicted}
    head: {en: "{thread} sweeps out a field that has no lease.", zh: "{thread} 清掉了一个没有租约的字段。"}
    text: {en: "The hash has another holder still, so {thread} waits on.", zh: "hash 里还有别的持锁者，{thread} 接着等。"}
  - when: {event: broke, verdict: ownership, stage: readers, reads-only: "yes", holders: one|many}
    head: {en: "{thread} gives back a hold that is not its own.", zh: "{thread} 释放的不是自己的那一份。"}
    text: {en: "The count falls to 0 while {others} is still reading.", zh: "计数减到了 0，可 {others} 还在读。"}

questions:
  - id: second-reader
    before: {event: took|reentered|refused, command: acquire.lua, reads-only: "yes", rivals: one, had-ttl: "yes", stage: readers}
    ask:
      en: "{others} holds the lock, and {thread} comes to read. Does it get in?"
      zh: "锁在 {others} 手里，{thread} 要来读。它进得去吗？"
    lines: [read-lock, take-if]
    choices:
      - id: enters
        right-if: {believes: "yes"}
        text: {en: "Yes", zh: 进得去}
        wrong: {en: "The field in the key is a writer's, and a writer shares with nobody.", zh: key 里的字段是写者的，写者不和任何人共用。}
      - id: waits
        right-if: {believes: "no"}
        text: {en: No. One holder at a time, zh: 进不去，一次只能有一个}
        wrong: {en: "Both send the id `readers`, so the script takes it for a re-entry.", zh: "两边发的 ID 都是 `readers`，脚本把它当成了重入。"}
  - id: dead-reader
    before: {event: crashed, reads-only: "yes", believed: "yes", rivals: one, waiting: one}
    settled-by: {event: broke|took, reads-only: "no"}
    ask:
      en: "Reader {thread} is about to be killed, while {others} reads on. When does the writer get in?"
      zh: "读者 {thread} 马上要被杀掉，{others} 还在读。写者什么时候进得去？"
    lines: [read-lock, renew]
    choices:
      - id: later
        right-if: {event: took}
        text: {en: "Once the dead hold has expired, and the other is released", zh: 等死者的那份过期、另一份也释放之后}
        wrong: {en: "The dead hold has no TTL of its own. The other reader's timer renews the key while `readers` is in it, which is now for ever.", zh: "死者的那一份没有自己的过期时间。只要 key 里还有 `readers`，另一个读者的定时器就会续期，而它再也不会消失了。"}
        misconception: {en: The TTL cleans up after any dead holder., zh: 不管谁宕机，TTL 都能兜底。}
      - id: never
        right-if: {event: broke}
        text: {en: Never, zh: 永远进不去}
        wrong: {en: "Nobody renews the dead reader's own lease, so it runs out.", zh: 死者自己的租约没人续，总会到期。}
  - id: last-reader
    before: {event: lowered|released, reads-only: "yes", rivals: none, thread: B, waiting: one, stage: readers}
    ask:
      en: "{thread} is the only one who is still reading, and now unlocks. Is the key deleted?"
      zh: "还在读的只剩 {thread} 了，它现在解锁。key 会被删掉吗？"
    lines: [release.lua]
    choices:
      - id: deleted
        right-if: {event: released}
        text: {en: "Yes", zh: 会}
        wrong: {en: "The count goes down to {value}. It does not know who is alive.", zh: "计数只减到 {value}。它可不知道谁还活着。"}
      - id: stays
        right-if: {event: lowered}
        text: {en: "No", zh: 不会}
        wrong: {en: The count reached 0., zh: 计数减到了 0。}

  - id: starved
    new-case: true
    before: {event: took|refused, command: acquire.lua, reads-only: "yes", rivals: one, thread: C}
    ask:
      en: "{others} is reading, and a writer has been waiting. Now {thread} comes to read. Who goes first?"
      zh: "{others} 在读，一个写者已经等了一阵。现在 {thread} 也来读，谁先进？"
    lines: [who-shares]
    choices:
      - id: writer
        right-if: {event: refused}
        text: {en: "The writer, who came first", zh: 写者，它先来的}
        wrong: {en: "A refusal leaves no trace, so the script sees only readers, and lets {thread} in.", zh: "加锁失败不留痕迹，脚本只看得到读者，就放 {thread} 进去了。"}
        misconception: {en: A waiting writer holds new readers back., zh: 有写者在等，新来的读者就得让路。}
      - id: reader
        right-if: {event: took}
        text: {en: The new reader, zh: 新来的读者}
        wrong: {en: A writer had the lock., zh: 锁在写者手里。}
