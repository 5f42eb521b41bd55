title: {en: Sleep without oversleeping, zh: 可以睡，别睡过头}
brief:
  en: This waiter sleeps until a release is published. Make it get the lock whatever becomes of that message, and still never poll.
  zh: 现在的等待者会一直睡到收到释放消息。请做到：不管那条消息出了什么事，它都拿得到锁，而且不靠轮询。
keeps: [rivals]
withstands: [try-lock, timed-try-lock, lease-length, renewal-stops, errors, error-cleanup, late-release, lost-reply, pause, renews-own, sales, unsubscribes, threads, threads-release, sale-after-error, fresh-start]
goals:
  - id: no-message
    title: {en: A waiter gets in though no message comes, zh: 没有消息，等待者也进得去}
    properties: [crash, error-frees]
    hints:
      - en: A dead holder publishes nothing, and a message can be lost. By when is the lock sure to have changed?
        zh: 宕机的持锁者不会发消息，消息也可能丢。到什么时候，锁肯定会有变化？
      - en: Give `Receive` a time limit, and then try again. The key's `PTTL` is the best limit. A limit of 0 means for ever.
        zh: 给 `Receive` 设一个时限，到点再试。最合适的时限是 key 的 `PTTL`。时限为 0 表示永远等。
        en.java: Give `receive` a time limit, and then try again. The key's `PTTL` is the best limit.
        zh.java: 给 `receive` 设一个时限，到点再试。最合适的时限是 key 的 `PTTL`。
  - id: no-gap
    title: {en: A release just before the subscription is not missed, zh: 赶在订阅之前的释放，也不会错过}
    runs:
      # B holds the lock, and finishes its sale between A's first two commands.
      - clients: [{arrive: 1s, work: 0.1s}, {}]
        faults:
          - {do: step, target: B, thread: A, at: arrived, commands: 1}
          - {do: step, target: B, thread: A, at: arrived, commands: 2}
          - {do: step, target: B, thread: A, at: arrived, commands: 3}
        by: 1.2s
    hints:
      - en: The refusal is already old when you subscribe. What would tell you of a release in between?
        zh: 等你订阅的时候，那次加锁失败已经是旧消息了。这中间要是释放过，你靠什么知道？
      - en: In the loop, try first and sleep second, so that there is a try after the subscription.
        zh: 循环里先试、后睡，这样订阅之后总会再试一次。
  - id: no-polling
    title: {en: "A waiter wakes at the release, and asks nothing until then", zh: 一释放就醒，醒来之前不发命令}
    runs:
      - {clients: [{work: 0.13s}, {arrive: 0.1s, work: 0.1s}], by: 0.25s}
      - {clients: [{work: 2.5s}, {arrive: 0.1s, work: 0.1s}], most-commands: 20, by: 2.62s}
      # C loses the first race, and must be woken again.
      - {clients: [{work: 0.5s}, {arrive: 0.1s, work: 0.13s}, {arrive: 0.2s, work: 0.1s}], most-commands: 35, by: 0.75s}
    hints:
      - en: A short sleep sends too many commands, and a long one wakes too late. Only the message gives both.
        zh: 睡得短，命令太多；睡得长，醒得太晚。只有靠消息，才能两头兼顾。
      - en: Keep the `PUBLISH` in the release, and stay subscribed for as long as you wait.
        zh: 释放时的 `PUBLISH` 要留着；只要还在等，就保持订阅。
  - id: still-own
    title: {en: It still deletes only its own key, zh: 仍然只删自己的 key}
    properties: [own-release]
    hints:
      - en: Keep the check of the owner in the release script, before the `DEL`.
        zh: 释放脚本里，`DEL` 之前核对持锁者的那一步要留着。
puzzle:
  gaps:
    - func: Lock
      about:
        en: "`l.try` runs the script below, and returns its answer as a time."
        zh: "`l.try` 执行下面的脚本，把返回值当作一段时间返回。"
      lines: |
        released, err := l.Subscribe(ctx, l.channel())
        if err != nil { return ctx, err }
        defer released.Close()
        for {
          left, err := l.try(ctx)
          if left == 0 || err != nil { return ctx, err }
          released.Receive(left)
        }
      wrong: |
        released.Receive(0)
        l.Sleep(left)
    - file: acquire.lua
      lines: |
        local key, id, ms = KEYS[1], ARGV[1], ARGV[2]
        if redis.call('SET', key, id, 'NX', 'PX', ms) then return 0 end
        return math.max(redis.call('PTTL', key), 1)
      wrong: |
        if redis.call('SET', key, id, 'NX') then return 0 end
        return 1

java-puzzle:
  gaps:
    - func: lock
      about:
        en: "`take` runs the script below, and returns its answer as a time."
        zh: "`take` 执行下面的脚本，把返回值当作一段时间返回。"
      lines: |
        try (Subscription released = subscribe(channel())) {
          Duration left = take();
          while (!left.isZero()) {
            released.receive(left);
            left = take();
        } }
      wrong: |
        released.receive();
        sleep(left);
