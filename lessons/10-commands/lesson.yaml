part: trip
title: {en: The commands by hand, zh: 亲手敲一遍命令}
topic: {en: "SET, EXPIRE and TTL", zh: SET、EXPIRE 与 TTL}
asks:
  en: What do SET, EXPIRE and TTL really answer?
  zh: SET、EXPIRE 和 TTL 到底会返回什么？
intro:
  en: |
    No services today: only you and Redis. Type each command that is offered into the console, or press Next to have it typed for you, and watch the key `lock`.

    Stray whenever you like. Back undoes a command, and the clock moves only when you step.
  zh: |
    这一课没有服务，只有你和 Redis。把提示的命令敲进控制台，或者点“下一步”让它自动输入，同时盯着 `lock` 这个 key。

    想试别的命令，尽管试。点“后退”就能撤销；你不往下走，时间也不会走。
closing:
  en: |
    `TTL` answers **-2** for no key, **-1** for a key that never expires, and otherwise the seconds left, rounded. So 0 does not mean gone: ask `PTTL`.

    `NX` writes only a missing key, and `XX` only one that exists. Both refuse with nil, which is not an error. `SET … EX … NX` is a whole acquire in one command.

    A plain `SET` throws the TTL away, and turns a lease into a lock for ever. Try it again with `KEEPTTL`.
  zh: |
    `TTL` 返回 **-2** 表示 key 不存在，**-1** 表示永不过期，其余情况是四舍五入后的剩余秒数。所以 0 不代表 key 没了，要看准就用 `PTTL`。

    `NX` 只在 key 不存在时写入，`XX` 只在 key 存在时写入。条件不满足都返回 nil，这不是报错。`SET … EX … NX` 一条命令就能完成加锁。

    不带选项的 `SET` 会清掉过期时间，锁就再也不会自己释放了。加上 `KEEPTTL` 再试一次。
java:
  en: |
    On `opsForValue()`, `setIfAbsent` is `NX` and `setIfPresent` is `XX`. Each takes a `Duration`, and returns `false` where Redis answers nil. `set(key, value)` is the plain `SET`, and drops the TTL.

    **The trap:** `set(key, value, 20)` compiles, and sets no TTL. With no `TimeUnit`, that number is an offset, and the command is `SETRANGE`.
  zh: |
    `opsForValue()` 的 `setIfAbsent` 对应 `NX`，`setIfPresent` 对应 `XX`。两者都能传 `Duration`，Redis 返回 nil 时它们返回 `false`。`set(key, value)` 就是不带选项的 `SET`，会清掉过期时间。

    **坑**：`set(key, value, 20)` 能通过编译，却不会设置过期时间。少了 `TimeUnit`，这个数是偏移量，发出去的命令是 `SETRANGE`。
sources:
  - {title: "Redis: SET", url: "https://redis.io/commands/set/"}
  - {title: "Redis: EXPIRE", url: "https://redis.io/commands/expire/"}
  - {title: "Redis: TTL", url: "https://redis.io/commands/ttl/"}
  - title: "Redis: expire.c, where TTL is rounded"
    url: https://github.com/redis/redis/blob/04542cff92147b9b686a2071c4c53574771f4f88/src/expire.c
  - title: "Spring Data Redis: ValueOperations.java"
    url: https://github.com/spring-projects/spring-data-redis/blob/01034949d2de4ee359170da300c64553b16c572b/src/main/java/org/springframework/data/redis/core/ValueOperations.java
console: true
buggy: nolock
fixed: nolock

scenarios:
  - id: tour
    title: {en: The life of one key, zh: 一个 key 的一生}
    story:
      en: Fifteen commands, all on one key, which does not exist yet.
      zh: 一共十五条命令，操作的都是同一个 key。它现在还不存在。
    clients: []
    faults:
      - {do: type, text: SET lock 111, at: start}
      - {do: type, text: TTL lock, at: start}
      - {do: type, text: EXPIRE lock 20, at: start}
      - {do: type, text: TTL lock, at: start}
      - {do: type, text: TTL lock, at: start, delay: 12s}
      - {do: type, text: TTL lock, at: start, delay: 21s}
      - {do: type, text: GET lock, at: start, delay: 21s}
      - {do: type, text: SET lock 111 EX 20 XX, at: start, delay: 21s}
      - {do: type, text: SET lock 111 EX 20 NX, at: start, delay: 21s}
      - {do: type, text: SET lock 222 EX 20 NX, at: start, delay: 21s}
      - {do: type, text: PEXPIRE lock 400, at: start, delay: 21s}
      - {do: type, text: TTL lock, at: start, delay: 21s}
      - {do: type, text: PTTL lock, at: start, delay: 21s}
      - {do: type, text: SET lock 333, at: start, delay: 21s}
      - {do: type, text: TTL lock, at: start, delay: 21s}

notes:
  - when: {event: typed, line: SET lock 111, had-ttl: no-key}
    head: {en: You create the key., zh: 你创建了这个 key。}
    text:
      en: "To Redis, `lock` is a name like any other, and `111` is only a string."
      zh: "对 Redis 来说，`lock` 只是个普通的名字，`111` 也只是个字符串。"
  - when: {event: typed, command: TTL|PTTL, reply: "-1"}
    head: {en: "-1: the key never expires.", zh: "-1：这个 key 永不过期。"}
    text:
      en: It exists, and has no TTL. A lock like this outlives a holder that crashes.
      zh: key 存在，但没有过期时间。这样的锁，持锁者一宕机就成了死锁。
  - when: {event: typed, command: TTL|PTTL, reply: "-2"}
    head: {en: "-2: there is no such key.", zh: "-2：这个 key 不存在。"}
    text:
      en: Expired, deleted or never set, the answer is the same.
      zh: 过期了、被删了、从来没有过，返回值都一样。
  - when: {event: typed, line: TTL lock, reply: "0", has-ttl: "yes"}
    head: {en: "0, and the key is alive.", zh: "返回 0，可 key 还活着。"}
    text:
      en: "It has {left} to live, and `TTL` rounds to the nearest second."
      zh: "它还剩 {left}，而 `TTL` 会四舍五入到整秒。"
  - when: {event: typed, line: TTL lock, has-ttl: "yes"}
    head: {en: "Seconds left: {reply}.", zh: "还剩 {reply} 秒。"}
    text: {en: Asking does not restart the countdown., zh: 查询不会让倒计时重新开始。}
  - when: {event: typed, line: PTTL lock, has-ttl: "yes"}
    head: {en: "Milliseconds left: {reply}.", zh: "还剩 {reply} 毫秒。"}
    text: {en: "`PTTL` reads the same countdown, unrounded.", zh: "`PTTL` 读的是同一个倒计时，只是不取整到秒。"}
  - when: {event: typed, command: EXPIRE, reply: "1", had-ttl: "no", has-ttl: "yes"}
    head: {en: "The countdown starts, from {left}.", zh: "倒计时开始，一共 {left}。"}
    text:
      en: "`EXPIRE` counts in seconds. Its reply, 1, means that the TTL was set."
      zh: "`EXPIRE` 的单位是秒。返回 1 表示设置成功。"
  - when: {event: typed, line: PEXPIRE lock 400, reply: "1"}
    head: {en: "The key now has {left} to live.", zh: "key 现在只剩 {left}。"}
    text:
      en: "`PEXPIRE` counts in milliseconds. A new TTL replaces the old one, and is not added to it."
      zh: "`PEXPIRE` 的单位是毫秒。新的过期时间会覆盖旧的，不会累加。"
  - when: {event: expired, key: lock}
    head: {en: The countdown ends., zh: 倒计时结束。}
    text: {en: "Redis deletes `lock` with no command from you.", zh: "你什么命令也没发，Redis 自己删掉了 `lock`。"}
  - when: {event: typed, line: GET lock, had-ttl: no-key}
    head: {en: "nil: there is nothing to read.", zh: "nil：什么也没读到。"}
    text: {en: "A value goes with its key. Nil is an answer, and not an error.", zh: key 没了，值也就没了。nil 是正常的回复，不是报错。}
  - when: {event: typed, line: SET lock 111 EX 20 XX, reply: nil}
    head: {en: "nil: nothing was written.", zh: "nil：没有写入。"}
    text:
      en: "`XX` writes only a key that exists, so it could never take a free lock."
      zh: "`XX` 只在 key 存在时才写入，所以空闲的锁它永远抢不到。"
  - when: {event: typed, line: SET lock 111 EX 20 NX|SET lock 222 EX 20 NX, reply: OK}
    head: {en: "OK: you hold the lock.", zh: "OK：你拿到了锁。"}
    text: {en: "One command wrote `{value}` and gave it {left} to live.", zh: "一条命令，既写入了 `{value}`，又设置了 {left}的过期时间。"}
  - when: {event: typed, line: SET lock 111 EX 20 NX|SET lock 222 EX 20 NX, reply: nil}
    head: {en: "nil: the lock is taken.", zh: "nil：锁已经被占了。"}
    text:
      en: "`NX` writes only a missing key. This one keeps its value, and its TTL is untouched."
      zh: "`NX` 只在 key 不存在时才写入。现有的值和过期时间都原封不动。"
  - when: {event: typed, command: SET, had-ttl: "yes", has-ttl: "no"}
    head: {en: "Your `SET` wiped the TTL.", zh: "你的 `SET` 清掉了过期时间。"}
    text:
      en: "The key had {was-left} to live. `SET` replaces all of it, countdown included."
      zh: "这个 key 本来还剩 {was-left}。`SET` 会把它整个换掉，连倒计时也不留。"

questions:
  - id: fresh-key
    before: {event: typed, line: TTL lock, had-ttl: "no"}
    ask:
      en: "Next comes `TTL lock`, which asks how long the key has left. What is the answer?"
      zh: "下一条是 `TTL lock`，查询 key 还能活多久。它会返回什么？"
    choices:
      - id: default
        right-if: never
        text: {en: "Redis's default lifetime", zh: Redis 默认的过期时间}
        wrong: {en: There is no default. A key has a TTL only if you give it one., zh: 没有默认值。你不设置，key 就没有过期时间。}
        misconception: {en: Every key expires in the end., zh: key 迟早都会过期。}
      - id: zero
        right-if: {reply: "0"}
        text: {en: "0", zh: "0"}
        wrong: {en: "0 would be a countdown, and this key has none. The answer is {reply}.", zh: "0 也是倒计时的读数，而这个 key 根本没有倒计时。返回的是 {reply}。"}
      - id: minus-one
        right-if: {reply: "-1"}
        text: {en: "-1", zh: "-1"}
        wrong: {en: "The answer is {reply}.", zh: "返回的是 {reply}。"}
  - id: missing-key
    before: {event: typed, line: TTL lock, had-ttl: no-key}
    ask: {en: "The key is gone. What does `TTL lock` answer now?", zh: "key 已经不在了。现在 `TTL lock` 会返回什么？"}
    choices:
      - id: zero
        right-if: {reply: "0"}
        text: {en: "0", zh: "0"}
        wrong: {en: The countdown does not rest at 0. It goes with the key., zh: 倒计时不会停在 0，它随 key 一起消失了。}
      - id: minus-one
        right-if: {reply: "-1"}
        text: {en: "-1", zh: "-1"}
        wrong: {en: "-1 is for a key that exists and never expires.", zh: "-1 表示 key 存在，而且永不过期。"}
      - id: minus-two
        right-if: {reply: "-2"}
        text: {en: "-2", zh: "-2"}
        wrong: {en: "The answer is {reply}.", zh: "返回的是 {reply}。"}
  - id: xx
    before: {event: typed, line: SET lock 111 EX 20 XX}
    ask: {en: "What does `SET lock 111 EX 20 XX` answer?", zh: "`SET lock 111 EX 20 XX` 会返回什么？"}
    choices:
      - id: ok
        right-if: {reply: OK}
        text: {en: OK, zh: OK}
        wrong: {en: "`XX` needs a key to overwrite, and there was none.", zh: "`XX` 要求 key 已经存在，而它并不存在。"}
      - id: refused
        right-if: {reply: nil}
        text: {en: nil, zh: nil}
        wrong: {en: "The key existed, which is all that `XX` asks.", zh: "key 是存在的，`XX` 的条件满足了。"}
      - id: error
        right-if: {rejected: "yes"}
        text: {en: An error, zh: 报错}
        wrong: {en: "The command is well formed, and a condition is never an error.", zh: 命令本身没写错。条件满不满足，都不算错误。}
  - id: second-nx
    before: {event: typed, line: SET lock 222 EX 20 NX, had-ttl: yes|no}
    ask:
      en: "Now play a rival, with `SET lock 222 EX 20 NX`. What happens?"
      zh: "现在换你当竞争者，发送 `SET lock 222 EX 20 NX`。会怎样？"
    choices:
      - id: refused
        right-if: {reply: nil}
        text: {en: It fails at once, zh: 立刻失败}
        wrong: {en: "Redis answered {reply}.", zh: "Redis 返回了 {reply}。"}
      - id: blocks
        right-if: never
        text: {en: It waits until the key is free, zh: 一直阻塞，直到 key 空出来}
        wrong: {en: "`SET` never waits. Trying again is the caller's job.", zh: "`SET` 从不等待，要重试得调用方自己来。"}
      - id: overwrites
        right-if: {reply: OK}
        text: {en: "It succeeds, as the value differs", zh: 成功，因为值不一样}
        wrong: {en: "`NX` asks whether the key exists, and never looks at its value.", zh: "`NX` 只看 key 在不在，不看值是什么。"}
  - id: under-a-second
    before: {event: typed, line: TTL lock, was-left: 0.4 s}
    ask: {en: "The key has {left} to live. What does `TTL lock` answer?", zh: "key 还剩 {left}。`TTL lock` 会返回什么？"}
    choices:
      - id: zero
        right-if: {reply: "0"}
        text: {en: "0", zh: "0"}
        wrong: {en: "The answer is {reply}.", zh: "返回的是 {reply}。"}
      - id: fraction
        right-if: never
        text: {en: "0.4", zh: "0.4"}
        wrong: {en: "`TTL` answers in whole seconds.", zh: "`TTL` 只返回整数秒。"}
      - id: one
        right-if: {reply: "1"}
        text: {en: "1, since it is still alive", zh: 1，因为它还活着}
        wrong: {en: "Under half a second rounds down.", zh: 不到半秒，就舍掉了。}
        misconception: {en: A TTL of 0 means that the key is gone., zh: TTL 是 0，说明 key 已经没了。}
  - id: plain-set
    before: {event: typed, line: SET lock 333, had-ttl: "yes"}
    ask:
      en: "Now change the value, with a plain `SET lock 333`. What becomes of the TTL?"
      zh: "现在用不带选项的 `SET lock 333` 改一下值。过期时间会怎样？"
    choices:
      - id: kept
        right-if: {has-ttl: "yes"}
        text: {en: It runs on, zh: 继续倒计时}
        wrong: {en: "That takes `KEEPTTL`.", zh: "那得加上 `KEEPTTL`。"}
        misconception: {en: SET changes only the value., zh: SET 只会改值。}
      - id: restarted
        right-if: never
        text: {en: It starts again, zh: 重新开始计时}
        wrong: {en: "Redis keeps a deadline, and not the length that you asked for.", zh: Redis 只记到期时刻，不记你当初设了多久。}
      - id: wiped
        right-if: {has-ttl: "no"}
        text: {en: It is removed, zh: 被清除}
        wrong: {en: "The key still has {left} to live.", zh: "key 还剩 {left}。"}
