title: {en: Let the holder in again, zh: 让持锁者再次进入}
brief:
  en: The sale calls a function that takes the same lock, through a second lock object. Let that call in, and keep rivals out until the outer `Unlock`.
  zh: 业务代码调用的函数会新建一个锁对象，再加同一把锁。请放它进来，并且在最外层 `Unlock` 之前不让别人进来。
keeps: [rivals, crash, own-release]
withstands: [try-lock, timed-try-lock, lease-length, renewal-stops, nested-crash, errors, error-cleanup, late-release, error-frees, lost-reply, pause, renews-own, sales, unsubscribes, threads, threads-release, sale-after-error, fresh-start]
goals:
  - id: nested
    title: {en: "A nested call gets in, and its Unlock lets no rival in", zh: 嵌套调用进得来，它解锁时也不会放别人进来}
    properties: [nested]
    hints:
      - en: The lock has to know two things, who holds it and how many times. The two lock objects share no field, so where can both be kept?
        zh: 锁要记住两件事：谁持有，持有了几次。两个锁对象的字段互不相通，那这两件事能记在哪里？
      - en: Use a hash, with the thread's id as the field and a count as the value. Taking adds one, releasing takes one away, and only zero frees the lock. Each must be one script.
        zh: 用 hash：字段名是线程标识，value 是次数。加锁加一，解锁减一，减到零才真正释放。加锁和解锁各用一个脚本。
      - en: To take it, if `EXISTS` is 0 or `HEXISTS key id` is 1, do `HINCRBY key id 1` and `PEXPIRE`. To release it, check `HEXISTS`, then `HINCRBY key id -1`, and `DEL` at 0.
        zh: 加锁：`EXISTS` 为 0 或 `HEXISTS key id` 为 1 时，执行 `HINCRBY key id 1` 和 `PEXPIRE`。解锁：先查 `HEXISTS`，再 `HINCRBY key id -1`，到 0 就 `DEL`。
puzzle:
  gaps:
    - file: acquire.lua
      about:
        en: "`Lock` runs this until it returns 1."
        zh: "`Lock` 会反复执行它，直到返回 1。"
      lines: |
        local key, id, ms = KEYS[1], ARGV[1], ARGV[2]
        if redis.call('EXISTS', key) == 0 or redis.call('HEXISTS', key, id) == 1 then
          redis.call('HINCRBY', key, id, 1)
          redis.call('PEXPIRE', key, ms)
          return 1
        end
        return 0
      wrong: |
        if redis.call('EXISTS', key) == 0 then
        if redis.call('HEXISTS', key, id) == 0 then
        redis.call('HSET', key, id, 1)
    - file: release.lua
      about:
        en: "`Unlock` runs this once. It returns 0 if the lock is not ours."
        zh: "`Unlock` 执行它一次。锁不是自己的就返回 0。"
      lines: |
        local key, id = KEYS[1], ARGV[1]
        if redis.call('HEXISTS', key, id) == 0 then return 0 end
        local left = redis.call('HINCRBY', key, id, -1)
        if left == 0 then redis.call('DEL', key) end
        return 1
      wrong: |
        redis.call('DEL', key)
        if left > 0 then redis.call('DEL', key) end
