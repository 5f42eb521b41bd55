title: {en: Make the renewal work, zh: 让续期真的生效}
brief:
  en: This lock has a timer, and its key expires all the same. Find out why, and mend it. `fmt.Println` shows in the log when you press Run.
  zh: 这把锁明明有定时器，key 却照样过期。请找出原因并修好。点“运行”后，`fmt.Println` 的输出会显示在日志里。
  en.java: This lock has a timer, and its key expires all the same. Find out why, and mend it. `System.out.println` shows in the log when you press Run.
  zh.java: 这把锁明明有定时器，key 却照样过期。请找出原因并修好。点“运行”后，`System.out.println` 的输出会显示在日志里。
keeps: [rivals, crash, own-release, nested]
withstands: [try-lock, timed-try-lock, lease-length, renewal-stops, renews-own, renews-after-error, errors, error-cleanup, late-release, pause, nested-crash, nested-slow, sales, unsubscribes, threads, renews-each-sale, threads-release, sale-after-error, fresh-start]
goals:
  - id: renews
    title: {en: The timer really renews the lease, zh: 定时器真的续上了期}
    properties: [slow-work]
    hints:
      - en: Compare the id in the key with the id that the renewal sends.
        zh: 比一比：key 里存的标识，和续期时发出去的标识，是同一个吗？
      - en: A timer is another thread. Ask for the id once, on the thread that takes the lock, and keep it.
        zh: 定时器是另一个线程。标识只在加锁的线程上取一次，然后存起来。
      - en: Give `lock` an `id` field, set it to `stages.ThreadID(ctx)` in `New`, and send `l.id` in `run`.
        zh: 给 `lock` 加一个 `id` 字段，在 `New` 里设为 `stages.ThreadID(ctx)`，`run` 里改用 `l.id`。
        en.java: Give the class an `id` field, set it in the constructor, and send that field in `run`.
        zh.java: 给类加一个 `id` 字段，在构造方法里赋值，`run` 里改用这个字段。
puzzle:
  gaps:
    - func: New
      about:
        en: The selling thread calls this, just before `Lock`.
        zh: 下单的线程在 `Lock` 之前调用它。
      lines: |
        l := &lock{Env: env}
        l.id = stages.ThreadID(ctx)
        return l
      wrong: |
        l.id = l.Key
        l.id = l.Now().String()
    - func: run
      about:
        en: "`Lock`, `Unlock` and the timer all send their scripts through this."
        zh: "`Lock`、`Unlock` 和定时器都通过它发送脚本。"
      lines: |
        keys, ms := []string{l.Key}, l.TTL.Milliseconds()
        return script.Run(ctx, l.Redis, keys, l.id, ms).Bool()
      wrong: |
        l.id = stages.ThreadID(ctx)
        return script.Run(ctx, l.Redis, keys, stages.ThreadID(ctx), ms).Bool()

java-puzzle:
  gaps:
    - func: RedisLock
      about:
        en: "The selling thread calls this, just before `lock`."
        zh: "下单的线程在 `lock` 之前调用它。"
      lines: |
        super(redis, key, uuid);
        id = uuid + ":" + Thread.currentThread().getId();
      wrong: |
        id = key;
        id = "" + Thread.currentThread().getId();
    - func: run
      about:
        en: "`lock`, `unlock` and the timer all send their scripts through this."
        zh: "`lock`、`unlock` 和定时器都通过它发送脚本。"
      lines: |
        String ms = String.valueOf(ttl.toMillis());
        return redis.execute(script, List.of(key), id, ms) == 1;
      wrong: |
        String id = uuid + ":" + Thread.currentThread().getId();
        return redis.execute(script, List.of(key), uuid, ms) == 1;
