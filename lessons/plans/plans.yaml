# Teaching plans. Each goes on from the one before it. The clicker plays a step's run to its end, and then opens the next step.
- id: 45-minutes
  title: {en: "45 minutes: one lock, eight bugs", zh: "45 分钟：一把锁，八个坑"}
  steps:
    - link: /lessons/setnx?scenario=race&side=buggy&step=1
      note:
        en: "Minute 0. Ask: Redis is single-threaded. Can two sales overlap?\nThey should find: Yes. Two are sold, and the stock falls by one."
        zh: "第 0 分钟。提问：Redis 是单线程的，两笔业务会重叠吗？\n应得出：会。卖出两件，库存只减了一件。"
    - link: /lessons/setnx?scenario=race&side=fixed&step=0
      note:
        en: "SETNX lets one sale in at a time."
        zh: "SETNX 一次只放一笔业务进来。"
    - link: /lessons/expire?scenario=crash&side=buggy&step=2
      note:
        en: "Minute 5. Ask: Does defer, or a restart, free the key?\nThey should find: Neither. It needs a TTL."
        zh: "第 5 分钟。提问：defer 或者重启，能释放这个 key 吗？\n应得出：都不能。要设过期时间。"
    - link: /lessons/expire?scenario=crash&side=fixed&step=0
      note:
        en: "The dead holder's key now expires."
        zh: "宕机者的 key 现在会自己过期。"
    - link: /lessons/atomic?scenario=crash-between&side=buggy&step=1
      note:
        en: "Minute 10. Ask: EXPIRE is the very next line. Does it run?\nThey should find: No. Take the key and set its TTL in one command."
        zh: "第 10 分钟。提问：下一行就是 EXPIRE，它会执行吗？\n应得出：不会。抢 key 和设过期时间要用同一条命令。"
    - link: /lessons/atomic?scenario=crash-between&side=fixed&step=0
      note:
        en: "One command leaves no gap to die in."
        zh: "只有一条命令，就没有可以宕机的空隙了。"
    - link: /lessons/token?scenario=overrun&side=buggy&step=8
      note:
        en: "Minute 14. Ask: Whose key does A delete?\nThey should find: B's."
        zh: "第 14 分钟。提问：A 删掉的是谁的 key？\n应得出：B 的。"
    - link: /lessons/token?scenario=overrun&side=fixed&step=4
      note:
        en: "Minute 18. Ask: Does an owner token keep B out?\nThey should find: No. It only stops the wrong delete."
        zh: "第 18 分钟。提问：唯一标识能把 B 挡在外面吗？\n应得出：不能，它只防误删。"
    - link: /lessons/lua?scenario=freeze-before-delete&side=buggy&step=11
      note:
        en: "Minute 21. Ask: A has checked the token. What can go wrong now?\nThey should find: The key has changed hands. Both steps belong in one script."
        zh: "第 21 分钟。提问：A 已经核对过标识了，还会出什么问题？\n应得出：key 已经易主。判断和删除要放进同一个脚本。"
    - link: /lessons/lua?scenario=freeze-before-delete&side=fixed&step=0
      note:
        en: "A can freeze before the script or after it, and never inside."
        zh: "A 可以冻结在脚本之前或之后，唯独不会在中间。"
    - link: /lessons/reentrant?scenario=nested&side=buggy&step=3
      note:
        en: "Minute 26. Ask: Does the nested call deadlock for ever?\nThey should find: Worse: it waits out its own TTL, and then frees the lock in mid-sale."
        zh: "第 26 分钟。提问：嵌套调用会永远死锁吗？\n应得出：更糟：它等到自己的锁过期，然后在业务中途把锁释放了。"
    - link: /lessons/reentrant?scenario=nested&side=fixed&step=0
      note:
        en: "The hash counts holds, and only the last unlock frees the key."
        zh: "hash 记录重入次数，最后一次解锁才删 key。"
    - link: /lessons/renewal?scenario=slow-work&side=buggy&step=4
      note:
        en: "Minute 31. Ask: Name a TTL that is long enough. Then turn the knobs to beat it.\nThey should find: There is none. Renew instead."
        zh: "第 31 分钟。提问：说一个足够长的 TTL，然后调参数打败它。\n应得出：不存在。只能续期。"
    - link: /lessons/renewal?scenario=slow-work&side=fixed&step=4
      note:
        en: "The TTL saws between 30 s and 20 s for as long as the holder lives."
        zh: "只要持锁者还活着，TTL 就在 30 秒和 20 秒之间来回。"
    - link: /lessons/timer-id?scenario=wrong-thread&side=buggy&step=5
      note:
        en: "Minute 38. Ask: Which id does the timer send?\nThey should find: Its own, so it renews nothing."
        zh: "第 38 分钟。提问：定时器发的是哪个 ID？\n应得出：它自己的，所以什么也没续上。"
    - link: /lessons/fencing?scenario=frozen-holder&side=buggy&step=3
      note:
        en: "Minute 41. Ask: Is the lock finished now?\nThey should find: No. The watchdog freezes too, and there are two holders. For homework, set the side trips."
        zh: "第 41 分钟。提问：这把锁现在完美了吗？\n应得出：没有。看门狗会一起冻结，于是出现两个持锁者。作业可以布置几节番外。"
- id: 90-minutes
  title: {en: "90 minutes: what a lock can promise", zh: "90 分钟：锁能保证什么"}
  steps:
    - link: /lessons/fencing?scenario=frozen-holder&side=fixed&step=15
      note:
        en: "Minute 50. Ask: After a break: A wakes and writes. Who can still stop it?\nThey should find: Only the stock. There are still two holders, and no damage."
        zh: "第 50 分钟。提问：课间休息之后：A 醒来就写，谁还拦得住它？\n应得出：只有库存。持锁者仍有两个，但没有造成损失。"
    - link: /lessons/redlock?scenario=failover&side=buggy&step=2
      note:
        en: "Minute 57. Ask: Redis said yes. Does the replica have the key?\nThey should find: No. Replication comes after the reply."
        zh: "第 57 分钟。提问：Redis 已经回复成功，从节点上有这个 key 吗？\n应得出：没有。先回复，后复制。"
    - link: /lessons/redlock?scenario=failover&side=fixed&step=6
      note:
        en: "Minute 61. Ask: One node of five dies. Can B get in?\nThey should find: No. A majority survives."
        zh: "第 61 分钟。提问：五个节点坏了一个，B 进得来吗？\n应得出：进不来，多数派还在。"
    - link: /lessons/redlock?scenario=node-restart&side=fixed&step=10
      note:
        en: "Minute 65. Ask: And if one comes back empty?\nThey should find: That can give B a majority too."
        zh: "第 65 分钟。提问：如果有个节点清空数据重启了呢？\n应得出：B 也可能凑够多数。"
    - link: /lessons/lost-reply?scenario=resent-acquire&side=buggy&step=0
      note:
        en: "Minute 68. Ask: Read the alert aloud, step through, and put the suspects to a vote.\nThey should find: HINCRBY in acquire.lua counts a resent script twice."
        zh: "第 68 分钟。提问：先读告警，单步走完，再让大家投票找元凶。\n应得出：脚本被重发，acquire.lua 里的 HINCRBY 多计了一次。"
    - link: /lessons/early-unlock?scenario=slow-commit&side=buggy&step=0
      note:
        en: "Minute 75. Ask: There were never two holders. Which line loses the sale?\nThey should find: The deferred unlock runs before the commit, as under @Transactional."
        zh: "第 75 分钟。提问：从来没有两个持锁者，是哪一行弄丢了扣减？\n应得出：解锁发生在提交之前，和 @Transactional 里加锁是同一个坑。"
    - link: /lessons/early-unlock?scenario=slow-commit&side=compare&step=0
      note:
        en: "Both versions on one clock: watch where the write lands."
        zh: "两个版本用同一个时钟，注意写入落在哪里。"
    - link: /lessons/choose?scenario=freeze&side=buggy&step=7
      note:
        en: "Minute 81. Ask: Is this lock for efficiency or for correctness?\nThey should find: Correctness, which no lease can give alone."
        zh: "第 81 分钟。提问：这把锁是为了效率，还是为了正确性？\n应得出：为了正确性，而光靠租约保证不了。"
    - link: /lessons/choose?scenario=freeze&side=fixed&step=4
      note:
        en: "Minute 84. Ask: Does the sale need a lock at all?\nThey should find: No. One script does it."
        zh: "第 84 分钟。提问：这笔业务非得加锁吗？\n应得出：不用，一个脚本就够了。"
    - link: /lessons/choose?scenario=lost-reply&side=fixed&step=1
      note:
        en: "Minute 87. Ask: Is the script safe?\nThey should find: A lost reply takes two items. For homework, set the two mysteries that are left, lessons 17 and 18."
        zh: "第 87 分钟。提问：脚本就万无一失吗？\n应得出：回复一丢，就会扣两件。作业可以布置剩下的两道谜题：第 17、18 课。"
- id: 135-minutes
  title: {en: "135 minutes: from synchronized to Redisson", zh: "135 分钟：从 synchronized 到 Redisson"}
  steps:
    - link: /lessons/local?scenario=second-server&side=buggy&step=0
      note:
        en: "Minute 95. Ask: After a break: this passed every test on a laptop. What does a second server do to it?\nThey should find: Each process has its own mutex."
        zh: "第 95 分钟。提问：课间休息之后：这段代码单机测试全过，加一台服务器会怎样？\n应得出：每个进程各有一把锁。"
    - link: /lessons/errors?scenario=never-arrived&side=buggy&step=0
      note:
        en: "Minute 99. Ask: The SET timed out. Did it run?\nThey should find: Nobody knows, so it must not count as a yes."
        zh: "第 99 分钟。提问：SET 超时了，它执行了没有？\n应得出：不知道，所以不能当成成功。"
    - link: /lessons/errors?scenario=ran-anyway&side=fixed&step=0
      note:
        en: "The same error, and this time it ran. Only the key can tell."
        zh: "同样的错误，这一次却执行了。只有查 key 才知道。"
    - link: /lessons/wake?scenario=too-early&side=buggy&step=0
      note:
        en: "Minute 105. Ask: Who hears a message that is published before the SUBSCRIBE?\nThey should find: Nobody. Subscribe, try again, and wake at the TTL too."
        zh: "第 105 分钟。提问：SUBSCRIBE 之前发布的消息，谁听得到？\n应得出：谁也听不到。要先订阅、再试一次，TTL 到了也得醒。"
    - link: /lessons/wake?scenario=polling&side=compare&step=0
      note:
        en: "This is Redisson's loop, beside polling. Compare the commands sent."
        zh: "这就是 Redisson 的等锁循环。和轮询比一比命令数。"
    - link: /lessons/fair?scenario=passed-over&side=buggy&step=0
      note:
        en: "Minute 112. Ask: B has waited longest. Is it next?\nThey should find: No. That takes a queue."
        zh: "第 112 分钟。提问：B 等得最久，下一个是它吗？\n应得出：不是，那得排队才行。"
    - link: /lessons/fair?scenario=dead-waiter&side=buggy&step=0
      note:
        en: "Minute 115. Ask: A waiter dies, holding nothing. Does it matter?\nThey should find: It blocks the queue, so a place needs a deadline too."
        zh: "第 115 分钟。提问：一个手里没锁的等待者宕机了，要紧吗？\n应得出：它会堵死队列，所以排队也得有截止时间。"
    - link: /lessons/read-write?scenario=dead-reader&side=compare&step=0
      note:
        en: "Minute 121. Ask: Two readers share one TTL, and one dies. When does its hold end?\nThey should find: Not while anyone renews. Each hold needs its own lease."
        zh: "第 121 分钟。提问：两个读者共用一个 TTL，死了一个，它那一份什么时候失效？\n应得出：只要有人续期就不会失效。每一份都得有自己的租约。"
    - link: /lessons/watch?scenario=overlap&side=fixed&step=0
      note:
        en: "Minute 127. Ask: With no lock, what stops the second write?\nThey should find: EXEC runs nothing, and the work is done again."
        zh: "第 127 分钟。提问：不加锁，靠什么拦住第二次写入？\n应得出：EXEC 不执行，业务重做一遍。"
    - link: /lessons/watch?scenario=one-script&side=compare&step=0
      note:
        en: "Minute 131. Ask: Is WATCH a good fit for a flash sale?\nThey should find: No: most tries are wasted. For homework, set the exercises of lessons 13, 20 and 23."
        zh: "第 131 分钟。提问：WATCH 适合秒杀吗？\n应得出：不适合，大多数尝试都白费。作业可以布置第 13、20、23 课的练习。"
