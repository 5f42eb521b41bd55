title: {en: Check and delete as one, zh: 判断和删除一步完成}
brief:
  en: This `Unlock` checks the owner and then deletes. Make it safe even if the service freezes between any two commands.
  zh: 现在的 `Unlock` 先判断再删除。请做到：服务冻结在任意两条命令之间，也不会误删。
keeps: [rivals, crash]
withstands: [try-lock, timed-try-lock, lease-length, renewal-stops, errors, error-cleanup, late-release, error-frees, lost-reply, pause, renews-own, sales, unsubscribes, threads, threads-release, sale-after-error, fresh-start]
goals:
  - id: own-release
    title: {en: No pause makes a holder delete another's key, zh: 无论冻结在哪里，都不会删掉别人的 key}
    properties: [own-release]
    hints:
      - en: The answer to a `GET` is already old when it arrives, and so is the answer to a second one. Where could the check and the delete run with nothing between them?
        zh: "`GET` 的结果回来时就已经过时了，再查一次也一样。判断和删除放在哪里执行，中间才插不进别的命令？"
      - en: Redis runs a Lua script whole. Send it the key and your id, and let it compare them.
        zh: Redis 会一口气执行完整个 Lua 脚本。把 key 和自己的标识传进去，让脚本来比较。
      - en: Press **+ Lua**, and write `if redis.call('GET', KEYS[1]) == ARGV[1] then return redis.call('DEL', KEYS[1]) end return 0`. Run it from `Unlock`.
        zh: 点 **+ Lua**，写上 `if redis.call('GET', KEYS[1]) == ARGV[1] then return redis.call('DEL', KEYS[1]) end return 0`，再在 `Unlock` 里调用。
puzzle:
  gaps:
    - func: Unlock
      about:
        en: "`Lock` has stored the thread's id in the key. `release` is the script below."
        zh: "`Lock` 已经把线程标识存进了 key。`release` 就是下面的脚本。"
      lines: |
        id := stages.ThreadID(ctx)
        return release.Run(ctx, l.Redis, []string{l.Key}, id).Err()
      wrong: |
        if l.Redis.Get(ctx, l.Key).Val() != id { return stages.ErrNotHeld }
        return l.Redis.Del(ctx, l.Key).Err()
    - file: release.lua
      lines: |
        if redis.call('GET', KEYS[1]) == ARGV[1] then
          return redis.call('DEL', KEYS[1])
        end
        return 0
      wrong: |
        if redis.call('EXISTS', KEYS[1]) == 1 then
        if redis.call('GET', KEYS[1]) ~= ARGV[1] then

java-puzzle:
  gaps:
    - func: unlock
      about:
        en: "`lock` has stored the thread's id in the key. `RELEASE` is the script below."
        zh: "`lock` 已经把线程标识存进了 key。`RELEASE` 就是下面的脚本。"
      lines: |
        String id = threadId();
        redis.execute(RELEASE, List.of(key), id);
      wrong: |
        if (!id.equals(redis.opsForValue().get(key))) return;
        redis.delete(key);
