# The mutants that pass, each with the exercises in which it does, under why it may. The reasons are
# model-labelled. sweep_test.go fails on one that passes and is not here, or is here and does not pass.

- why: This one is wrong, and the judge cannot see it. Services in Go have different thread numbers, so the number alone works as an id. In Java they have the same, and this mutant fails.
  mutants:
    'lock.go New: write id := «strings.Split(stages.ThreadID(ctx), ":")[1]»': [from-scratch]
    'lock.go New: write return &lock{Env: env, id: «strings.Split(stages.ThreadID(ctx), ":")[1]»}': [renewal, timer-id, errors, fencing, wake, watch]
    'lock.go run: write id := «strings.Split(stages.ThreadID(ctx), ":")[1]»': [reentrant]

- why: The change is to a line that never runs, or makes no difference.
  mutants:
    'RedisLock.java lock: take true as true': [wake]
    'RedisLock.java unlock: drop @Override': [watch]
    'RedisLock.java unlock: take renewal != null as true': [errors]
    'puzzle RedisLock.java keepAlive: add if (!run(RENEW)) return; last': [renewal, from-scratch]
    'puzzle lock.go Lock: add if token > 0 || err != nil { return ctx, err } before l.Sleep(l.Retry)': [fencing]
    'puzzle lock.go Lock: add if token > 0 || err != nil { return ctx, err } before }': [fencing]
    'puzzle lock.go Lock: add if took { defer l.Redis.Del(ctx, l.Key) } before l.Sleep(l.Retry)': [expire]
    'puzzle lock.go Lock: add if took { defer l.Redis.Del(ctx, l.Key) } before }': [expire]
    'puzzle lock.go Lock: add if took { err = l.Redis.Expire(ctx, l.Key, l.TTL).Err() } before l.Sleep(l.Retry)': [atomic]
    'puzzle lock.go Lock: add if took { err = l.Redis.Expire(ctx, l.Key, l.TTL).Err() } before }': [atomic]
    'puzzle lock.go Lock: add if took { err = l.Redis.Expire(ctx, l.Key, time.Hour).Err() } before l.Sleep(l.Retry)': [expire]
    'puzzle lock.go Lock: add if took { err = l.Redis.Expire(ctx, l.Key, time.Hour).Err() } before }': [expire]
    'puzzle lock.go Lock: add if took { l.AfterFunc(l.TTL, l.keepAlive) } before l.Sleep(l.Retry)': [renewal, from-scratch]
    'puzzle lock.go Lock: add if took { l.AfterFunc(l.TTL, l.keepAlive) } before }': [renewal, from-scratch]
    'puzzle lock.go Lock: add if took { return ctx, l.Redis.Set(ctx, l.Key, "111", 0).Err() } before l.Sleep(l.Retry)': [setnx]
    'puzzle lock.go Lock: add if took { return ctx, l.Redis.Set(ctx, l.Key, "111", 0).Err() } before }': [setnx]
    'puzzle lock.go Lock: add return ctx, nil last': [setnx]
    'puzzle lock.go New: add l.id = l.Key before l.id = stages.ThreadID(ctx)': [timer-id]
    'puzzle lock.go New: add l.id = l.Now().String() before l.id = stages.ThreadID(ctx)': [timer-id]
    'puzzle lock.go Unlock: add if owner == "" { return stages.ErrNotHeld } before return l.Redis.Del(ctx, l.Key).Err()': [token]
    'puzzle lock.go keepAlive: add if ours && err == nil { return } last': [renewal, from-scratch]

- why: The two lines do not depend on each other, or the value is worked out again.
  mutants:
    'RedisLock.java RedisLock: swap id = uuid + ":" + Thread.currentThread().getId(); ⇄ depth = HOLDS.get() + 1;': [from-scratch]
    'RedisLock.java run: swap List<String> keys = List.of(key); ⇄ String ms = String.valueOf(ttl.toMillis());': [errors, reentrant, renewal, timer-id, from-scratch]
    'RedisLock.java run: swap List<String> keys = List.of(key, key + ":token"); ⇄ String ms = String.valueOf(ttl.toMillis());': [fencing]
    'RedisLock.java run: swap String ms = String.valueOf(ttl.toMillis()); ⇄ String id = uuid + ":" + Thread.currentThread().getId();': [reentrant]
    'RedisLock.java run: swap String ms = String.valueOf(ttl.toMillis()); ⇄ String n = String.valueOf(depth);': [from-scratch]
    'RedisLock.java take: swap List<String> keys = List.of(key); ⇄ String ms = String.valueOf(ttl.toMillis());': [wake]
    'RedisLock.java tryLock: swap HOLDS.set(depth); ⇄ TIMER.schedule(this::keepAlive,': [from-scratch]
    'acquire.lua: swap local key, counter = KEYS[1], KEYS[2] ⇄ local id, ms = ARGV[1], ARGV[2]': [fencing]
    'acquire.lua: swap local key, id, ms = KEYS[1], ARGV[1], ARGV[2] ⇄ local depth = ARGV[3]': [from-scratch]
    'lock.go Lock: swap if err != nil { ⇄ if took {': [expire]
    'lock.go New: swap outer, _ := ctx.Value(depthKey{}).(int) ⇄ id := stages.ThreadID(ctx)': [from-scratch]
    'lock.go Unlock: call Is(redis.Nil, err)': [token]
    'lock.go run: swap keys := []string{l.Key, l.Key + ":token"} ⇄ ms := l.TTL.Milliseconds()': [fencing]
    'lock.go run: swap keys, ms := []string{l.Key}, l.TTL.Milliseconds() ⇄ id := stages.ThreadID(ctx)': [reentrant]
    'puzzle RedisLock.java take: swap return id.equals(redis.opsForValue().get(key)); ⇄ }': [errors]
    'puzzle RedisLock.java tryLock: swap HOLDS.set(depth); ⇄ TIMER.schedule(this::keepAlive, renewEvery.toMillis(), MILLISECONDS);': [from-scratch]
    'puzzle lock.go Lock: move ctx = context.WithValue(ctx, depthKey{}, l.depth) before if took { l.AfterFunc(l.RenewEvery, l.keepAlive) }': [from-scratch]
    'puzzle lock.go Lock: move ctx = context.WithValue(ctx, depthKey{}, l.depth) before if took || err != nil { return ctx, err }': [from-scratch]
    'puzzle lock.go Lock: swap ctx = context.WithValue(ctx, depthKey{}, l.depth) ⇄ for {': [from-scratch]
    'puzzle lock.go Lock: swap id := stages.ThreadID(ctx) ⇄ for {': [token]
    'puzzle lock.go release: move if tx.Get(ctx, l.Key).Val() != l.id { return stages.ErrNotHeld } before _, err := pipe.Exec(ctx)': [watch]
    'puzzle lock.go release: swap if tx.Get(ctx, l.Key).Val() != l.id { return stages.ErrNotHeld } ⇄ pipe := tx.TxPipeline()': [watch]
    "release.lua: swap local depth = tonumber(ARGV[3]) ⇄ if redis.call('HEXISTS', key, id) == 0 then": [from-scratch]
    'release.lua: swap local key, id = KEYS[1], ARGV[1] ⇄ local depth = tonumber(ARGV[3])': [from-scratch]
    "release.lua: swap redis.call('DEL', key) ⇄ redis.call('PUBLISH', channel, 'free')": [wake]

- why: It sleeps once more than it needs to, for much less than the lease.
  mutants:
    'RedisLock.java lock: swap if (left.isZero()) { ⇄ released.receive(left);': [wake]
    'lock.go Lock: swap if token > 0 || err != nil { ⇄ l.Sleep(l.Retry)': [fencing]
    'lock.go Lock: swap if took { ⇄ l.Sleep(l.Retry)': [expire]
    'lock.go Lock: swap if took || err != nil { ⇄ l.Sleep(l.Retry)': [setnx, renewal, timer-id, errors, from-scratch]
    'puzzle lock.go Lock: move l.Sleep(l.Retry) before if token > 0 { l.AfterFunc(l.RenewEvery, l.keepAlive) }': [fencing]
    'puzzle lock.go Lock: move l.Sleep(l.Retry) before if took { err = l.Redis.Expire(ctx, l.Key, l.TTL).Err() }': [expire]
    'puzzle lock.go Lock: move l.Sleep(l.Retry) before if took { l.AfterFunc(l.RenewEvery, l.keepAlive) }': [renewal, from-scratch]
    'puzzle lock.go Lock: move l.Sleep(l.Retry) before token, err := l.run(ctx, acquire)': [fencing]
    'puzzle lock.go Lock: move l.Sleep(l.Retry) before took, err := l.Redis.Do(ctx, "SETNX", l.Key, "111").Bool()': [setnx, expire]
    'puzzle lock.go Lock: move l.Sleep(l.Retry) before took, err := l.Redis.SetNX(ctx, l.Key, "111", l.TTL).Result()': [atomic]
    'puzzle lock.go Lock: move l.Sleep(l.Retry) before took, err := l.Redis.SetNX(ctx, l.Key, id, l.TTL).Result()': [token]
    'puzzle lock.go Lock: move l.Sleep(l.Retry) before took, err := l.run(ctx, acquire)': [renewal, from-scratch]
    'puzzle lock.go Lock: swap if token > 0 || err != nil { return stages.WithToken(ctx, token), err } ⇄ l.Sleep(l.Retry)': [fencing]
    'puzzle lock.go Lock: swap if took || err != nil { return ctx, err } ⇄ l.Sleep(l.Retry)': [setnx, renewal, from-scratch]

- why: After an error it tries again. It still returns only with the lock.
  mutants:
    'lock.go Lock: drop if err != nil {': [expire]
    'lock.go Lock: drop return ctx, err': [expire]
    'lock.go Lock: take err != nil as false': [setnx, expire, atomic, token, lua, reentrant, renewal, timer-id, fencing, from-scratch]

- why: It keeps the lock that it has taken though EXPIRE has failed. The key then has no TTL, as it has in the solution.
  mutants:
    'lock.go Lock: write return ctx, «error(nil)» (2)': [expire]

- why: The key is treated just as before. Only what Unlock tells its caller of a lost lease or an error is different, and no exercise asks for that.
  mutants:
    'RedisLock.java release: write return «true»;': [watch]
    'RedisLock.java unlock: call IllegalMonitorStateException()': [watch, wake, errors, token, lua, reentrant, renewal, timer-id, fencing, from-scratch]
    'RedisLock.java unlock: drop if (!ours) {': [watch]
    'RedisLock.java unlock: drop throw new IllegalMonitorStateException(NOT_HELD);': [watch, wake, errors, lua, reentrant, renewal, timer-id, fencing, from-scratch]
    'RedisLock.java unlock: take !ours as false': [watch]
    'RedisLock.java unlock: take !run(RELEASE) as false': [errors, reentrant, renewal, timer-id, from-scratch]
    'RedisLock.java unlock: take redis.execute(RELEASE, keys, id, channel()) == 0 as false': [wake]
    'RedisLock.java unlock: take redis.execute(RELEASE, keys, threadId()) == 0 as false': [lua]
    'RedisLock.java unlock: take run(RELEASE) == 0 as false': [fencing]
    'RedisLock.java unlock: write if (redis.execute(RELEASE, keys, id, channel()) == «-1») {': [wake]
    'RedisLock.java unlock: write if (redis.execute(RELEASE, keys, threadId()) == «-1») {': [lua]
    'RedisLock.java unlock: write if (run(RELEASE) == «-1») {': [fencing]
    'lock.go Unlock: call Is(redis.Nil, err)': [watch]
    'lock.go Unlock: call Is(redis.TxFailedErr, err)': [watch]
    'lock.go Unlock: drop if errors.Is(err, redis.Nil) ||': [watch]
    'lock.go Unlock: drop return err': [token]
    'lock.go Unlock: drop return stages.ErrNotHeld': [lua, reentrant, renewal, timer-id, errors, fencing, wake, watch, from-scratch]
    'lock.go Unlock: swap if err != nil && !errors.Is(err, redis.Nil) { ⇄ if owner != stages.ThreadID(ctx) {': [token]
    'lock.go Unlock: swap if err == nil && !ours { ⇄ if err != nil {': [errors]
    'lock.go Unlock: take !errors.Is(err, redis.Nil) as false': [token]
    'lock.go Unlock: take !errors.Is(err, redis.Nil) as its opposite': [token]
    'lock.go Unlock: take !errors.Is(err, redis.Nil) as true': [token]
    'lock.go Unlock: take !ours as false': [lua, reentrant, renewal, timer-id, errors, wake, from-scratch]
    'lock.go Unlock: take err != nil as false': [token]
    'lock.go Unlock: take err != nil as true': [errors]
    'lock.go Unlock: take err == nil as false': [lua, reentrant, renewal, timer-id, errors, fencing, wake, from-scratch]
    'lock.go Unlock: take err == nil as its opposite': [lua, reentrant, renewal, timer-id, fencing, wake, from-scratch]
    'lock.go Unlock: take err == nil as true': [lua, reentrant, renewal, timer-id, fencing, wake, from-scratch]
    'lock.go Unlock: take errors.Is(err, redis.Nil) as false': [watch]
    'lock.go Unlock: take errors.Is(err, redis.TxFailedErr) as false': [watch]
    'lock.go Unlock: take ours == 0 as false': [fencing]
    'lock.go Unlock: write if err == nil && ours == «-1» {': [fencing]
    'lock.go Unlock: write return «error(nil)»': [token, lua, reentrant, renewal, timer-id, errors, fencing, wake, watch, from-scratch]
    'lock.go Unlock: write return «nil»': [token, lua, reentrant, renewal, timer-id, errors, fencing, wake, watch, from-scratch]
    'lock.go release: drop if err != nil {': [watch]
    'lock.go release: drop return err (2)': [watch]
    'lock.go release: swap if err != nil { ⇄ if owner != l.id {': [watch]
    'lock.go release: take err != nil as false': [watch]
    'lock.go release: write return «error(nil)» (2)': [watch]
    'lock.go release: write return «error(nil)»': [watch]
    'lock.go release: write return «nil»': [watch]
    'puzzle release.lua: drop return 0': [lua]
    'release.lua: drop return 0': [lua, errors]
    'release.lua: write return «-1»': [lua, reentrant, renewal, timer-id, errors, fencing, wake, from-scratch]
    'release.lua: write return «1»': [lua, reentrant, renewal, timer-id, errors, fencing, wake, from-scratch]
    'release.lua: write return «2»': [wake]
    'renew.lua: drop return 0': [errors]
    'renew.lua: write return «-1»': [errors]
    'renew.lua: write return «1»': [errors]

- why: Go reads any number but 0 as true.
  mutants:
    'acquire.lua: write return «2»': [reentrant, renewal, timer-id, from-scratch]
    'release.lua: write return «2»': [reentrant, renewal, timer-id, fencing, from-scratch]

- why: The key has another name, in every command alike.
  mutants:
    'RedisLock.java run: call of(key + ":token", key)': [fencing]
    'RedisLock.java run: write List<String> keys = List.of(«key + "2"»);': [reentrant, renewal, timer-id, from-scratch]
    'RedisLock.java run: write List<String> keys = List.of(«key + "2"», key + ":token");': [fencing]
    'lock.go run: write keys := []string{l.Key, «(l.Key + "2")» + ":token"}': [fencing]
    'lock.go run: write keys := []string{«(l.Key + "2")», l.Key + ":token"}': [fencing]
    'lock.go run: write keys, ms := []string{«(l.Key + "2")»}, l.TTL.Milliseconds()': [reentrant, renewal, timer-id, from-scratch]

- why: It is the same TTL, or the same id, in other words.
  mutants:
    'RedisLock.java run: write return redis.execute(script, keys, «uuid + ":" + Thread.currentThread().getId()», ms) == 1;': [reentrant]
    'RedisLock.java take: write long left = redis.execute(ACQUIRE, keys, «uuid + ":" + Thread.currentThread().getId()», ms);': [wake]
    'RedisLock.java take: write redis.opsForValue().setIfAbsent(key, «uuid + ":" + Thread.currentThread().getId()», ttl));': [errors]
    'RedisLock.java tryLock: write redis.opsForValue().setIfAbsent(key, «uuid + ":" + Thread.currentThread().getId()», ttl));': [watch, token, lua]
    'RedisLock.java unlock: write if (redis.execute(RELEASE, keys, «uuid + ":" + Thread.currentThread().getId()», channel()) == 0) {': [wake]
    "acquire.lua: call max(1, redis.call('PTTL', key))": [wake]
    "acquire.lua: write return math.max(redis.call('PTTL', key), «2»)": [wake]
    'lock.go Lock: write err = l.Redis.«PExpire»(ctx, l.Key, l.TTL).Err()': [expire]
    'lock.go Lock: write reply := l.Redis.SetNX(ctx, l.Key, «stages.ThreadID(ctx)», l.TTL)': [watch]
    'lock.go Unlock: write reply := release.Run(ctx, l.Redis, keys, «stages.ThreadID(ctx)», l.channel())': [wake]
    'lock.go release: write if owner != «stages.ThreadID(ctx)» {': [watch]
    'lock.go try: write left, err := acquire.Run(ctx, l.Redis, keys, «stages.ThreadID(ctx)», ms).Int()': [wake]
    'lock.go try: write reply := l.Redis.SetNX(ctx, l.Key, «stages.ThreadID(ctx)», l.TTL)': [errors]
    'lock.go try: write return owner == «stages.ThreadID(ctx)», err': [errors]

- why: Only a nested call has a fourth command. A freeze before it can set the next holder's TTL once, to no more than that holder would.
  mutants:
    'acquire.lua: split after command 3': [reentrant, renewal, timer-id, from-scratch]

- why: No run of the script has that many commands, so it is never split.
  mutants:
    'acquire.lua: split after command 5': [fencing]
    'release.lua: split after command 2': [from-scratch]

- why: A nested call gets a new token too. Each holder's is still above all before it.
  mutants:
    "puzzle acquire.lua: move redis.call('INCR', counter) before redis.call('HINCRBY', key, id, 1)": [fencing]
    "puzzle acquire.lua: move redis.call('INCR', counter) before redis.call('PEXPIRE', key, ms)": [fencing]
    "puzzle acquire.lua: move redis.call('INCR', counter) before return tonumber(redis.call('GET', counter))": [fencing]

- why: The lock takes any such reply for a no, as it does 0.
  mutants:
    'acquire.lua: write return «-1»': [fencing]
    'renew.lua: write return «-1»': [fencing]

- why: This one is untidy, and keeps every promise of a lock. It leaves a small key behind, named after the thread, which nothing reads.
  mutants:
    "release.lua: call call('HSET', id, key, depth - 1)": [from-scratch]

- why: The thread knows its depth. The one in Redis is never read, and goes with the key.
  mutants:
    'acquire.lua: write local depth = ARGV[«2»]': [from-scratch]
    "acquire.lua: write redis.call('«HINCRBY»', key, id, depth)": [from-scratch]
    "acquire.lua: write redis.call('«HSETNX»', key, id, depth)": [from-scratch]
    "puzzle acquire.lua: add redis.call('HINCRBY', key, id, 1) before redis.call('HSET', key, id, depth)": [from-scratch]
    "puzzle acquire.lua: add redis.call('HINCRBY', key, id, 1) before redis.call('PEXPIRE', key, ms)": [from-scratch]
    "puzzle acquire.lua: add redis.call('HINCRBY', key, id, 1) before return 1": [from-scratch]
    "puzzle acquire.lua: choose redis.call('HINCRBY', key, id, 1) for redis.call('HSET', key, id, depth)": [from-scratch]
    "puzzle release.lua: add if redis.call('HINCRBY', key, id, -1) == 0 then redis.call('DEL', key) end before redis.call('HSET', key, id, depth - 1)": [from-scratch]
    "puzzle release.lua: drop redis.call('HSET', key, id, depth - 1)": [from-scratch]
    "release.lua: call call('HSET', key, depth - 1, id)": [from-scratch]
    "release.lua: drop redis.call('HSET', key, id, depth - 1)": [from-scratch]
    "release.lua: write redis.call('HSET', key, id, depth - «0»)": [from-scratch]
    "release.lua: write redis.call('HSET', key, id, depth - «2»)": [from-scratch]
    "release.lua: write redis.call('HSET', key, «'me'», depth - 1)": [from-scratch]
    "release.lua: write redis.call('«HINCRBY»', key, id, depth - 1)": [from-scratch]
    "release.lua: write redis.call('«HSETNX»', key, id, depth - 1)": [from-scratch]

- why: It starts a second timer, which does what the first does, and stops as it does.
  mutants:
    'puzzle lock.go Lock: add if took { l.AfterFunc(l.TTL, l.keepAlive) } before if took { l.AfterFunc(l.RenewEvery, l.keepAlive) }': [renewal, from-scratch]
    'puzzle lock.go Lock: add if took { l.AfterFunc(l.TTL, l.keepAlive) } before if took || err != nil { return ctx, err }': [renewal, from-scratch]

- why: It sends a command or makes a test that it has no need of. What keeps it right is all still there.
  mutants:
    'puzzle RedisLock.java keepAlive: add if (!run(RENEW)) return; before }': [errors]
    'puzzle RedisLock.java keepAlive: add if (!run(RENEW)) return; last': [errors]
    'puzzle RedisLock.java keepAlive: add try { if (!run(RENEW)) return; } catch (DataAccessException e) { return; } before }': [errors]
    'puzzle RedisLock.java keepAlive: add try { if (!run(RENEW)) return; } catch (DataAccessException e) { return; } last': [errors]
    'puzzle RedisLock.java keepAlive: add try { if (run(RENEW)) return; } catch (DataAccessException e) { } last': [renewal, from-scratch]
    'puzzle RedisLock.java lock: swap released.receive(left); ⇄ left = take();': [wake]
    'puzzle RedisLock.java release: add if (!redis.hasKey(key)) { redis.unwatch(); return false; } before if (!id.equals(redis.opsForValue().get(key))) { redis.unwatch(); return false; }': [watch]
    'puzzle RedisLock.java release: add if (!redis.hasKey(key)) { redis.unwatch(); return false; } before redis.multi();': [watch]
    'puzzle RedisLock.java release: add if (!redis.hasKey(key)) { redis.unwatch(); return false; } before redis.watch(key);': [watch]
    'puzzle RedisLock.java tryLock: add if (redis.hasKey(key)) return false; before return redis.opsForValue().setIfAbsent(key, "111");': [setnx]
    'puzzle RedisLock.java tryLock: add if (took) redis.expire(key, ttl); before return took;': [atomic]
    'puzzle RedisLock.java tryLock: add if (took) redis.opsForValue().set(key, "111", ttl); before return took;': [atomic]
    'puzzle RedisLock.java tryLock: add token = 1; before token = run(ACQUIRE);': [fencing]
    'puzzle RedisLock.java unlock: add if (!"111".equals(owner)) return; last': [token]
    'puzzle RedisLock.java unlock: add if (!id.equals(redis.opsForValue().get(key))) return; before redis.execute(RELEASE, List.of(key), id);': [lua]
    'puzzle RedisLock.java unlock: add if (!id.equals(redis.opsForValue().get(key))) return; last': [lua]
    'puzzle RedisLock.java unlock: add if (owner == null) return; before if (!threadId().equals(owner)) return;': [token]
    'puzzle RedisLock.java unlock: add if (owner == null) return; before redis.delete(key);': [token]
    'puzzle RedisLock.java unlock: add if (owner == null) return; last': [token]
    'puzzle RedisLock.java unlock: add redis.opsForValue().set(key, "0"); before redis.delete(key);': [setnx]
    'puzzle lock.go Lock: add defer l.Redis.Expire(ctx, l.Key, l.TTL) before for {': [atomic]
    'puzzle lock.go Lock: add if took { err = l.Redis.Expire(ctx, l.Key, l.TTL).Err() } before if took || err != nil { return ctx, err }': [atomic]
    'puzzle lock.go Lock: add if took { return ctx, l.Redis.Set(ctx, l.Key, "111", 0).Err() } before if took || err != nil { return ctx, err }': [setnx]
    'puzzle lock.go Lock: add l.Redis.Expire(ctx, l.Key, l.TTL) before for {': [expire]
    'puzzle lock.go Lock: add took := l.Redis.Exists(ctx, l.Key).Val() == 0 before took, err := l.Redis.Do(ctx, "SETNX", l.Key, "111").Bool()': [setnx]
    'puzzle lock.go Unlock: add if l.Redis.Get(ctx, l.Key).Val() != id { return stages.ErrNotHeld } before return release.Run(ctx, l.Redis, []string{l.Key}, id).Err()': [lua]
    'puzzle lock.go Unlock: add if owner == "" { return stages.ErrNotHeld } before if owner != stages.ThreadID(ctx) { return stages.ErrNotHeld }': [token]
    "puzzle renew.lua: add if redis.call('EXISTS', key) == 0 then return 0 end before if redis.call('HEXISTS', key, id) == 0 then return 0 end": [renewal]
    "puzzle renew.lua: add if redis.call('EXISTS', key) == 0 then return 0 end before return redis.call('PEXPIRE', key, ms)": [renewal]

- why: This one is wrong, and the judge cannot see it. A real Redis answers PTTL with 0 in a key's last millisecond, which would count as having the lock. Here the key has gone by then.
  mutants:
    "acquire.lua: call max(redis.call('PTTL', key))": [wake]
    "acquire.lua: write return math.max(redis.call('PTTL', key), «0»)": [wake]

- why: This one is wrong, and the judge cannot see it. It leaves a late timer blocked on the mutex, which no verdict counts.
  mutants:
    'lock.go Unlock: drop l.mu.Unlock()': [errors]

- why: This one has a data race, which is out of the search's bounds, or holds the mutex for longer than it needs to.
  mutants:
    'lock.go Lock: swap l.mu.Lock() ⇄ l.stop = l.AfterFunc(l.RenewEvery, l.keepAlive)': [errors]
    'lock.go Lock: swap l.stop = l.AfterFunc(l.RenewEvery, l.keepAlive) ⇄ l.mu.Unlock()': [errors]
    'lock.go Unlock: swap if l.stop != nil { ⇄ l.mu.Unlock()': [errors]
    'lock.go Unlock: swap l.mu.Lock() ⇄ if l.stop != nil {': [errors]
    'lock.go Unlock: swap l.mu.Unlock() ⇄ ours, err := l.run(ctx, release)': [errors]
    'lock.go keepAlive: swap defer l.mu.Unlock() ⇄ if l.stop != nil && (ours || err != nil) {': [errors]
    'lock.go keepAlive: swap l.mu.Lock() ⇄ defer l.mu.Unlock()': [errors]
    'lock.go keepAlive: swap ours, err := l.run(ctx, renew) ⇄ l.mu.Lock()': [errors]
    'puzzle RedisLock.java keepAlive: swap if (renewal != null) renewal = TIMER.schedule(this::keepAlive, renewEvery.toMillis(), MILLISECONDS); ⇄ }': [errors]
    'puzzle RedisLock.java keepAlive: swap synchronized (this) { ⇄ if (renewal != null) renewal = TIMER.schedule(this::keepAlive, renewEvery.toMillis(), MILLISECONDS);': [errors]
    'puzzle RedisLock.java keepAlive: swap try { if (!run(RENEW)) return; } catch (DataAccessException e) { } ⇄ synchronized (this) {': [errors]
    'puzzle lock.go keepAlive: drop l.mu.Lock(); defer l.mu.Unlock()': [errors]
    'puzzle lock.go keepAlive: move l.mu.Lock(); defer l.mu.Unlock() before ours, err := l.run(ctx, renew)': [errors]
    'puzzle lock.go keepAlive: swap if !ours && err == nil { return } ⇄ l.mu.Lock(); defer l.mu.Unlock()': [errors]
    'puzzle lock.go keepAlive: swap l.mu.Lock(); defer l.mu.Unlock() ⇄ if l.stop != nil { l.stop = l.AfterFunc(l.RenewEvery, l.keepAlive) }': [errors]

- why: After an error it tries again, or returns the error. It still returns only with the lock.
  mutants:
    'lock.go Lock: take err != nil as false': [errors, wake, watch]
    'lock.go Lock: take err != nil as false (3)': [wake]
    'lock.go try: call Is(redis.Nil, err)': [errors]
    'lock.go try: drop if errors.Is(err, redis.Nil) {': [errors]
    'lock.go try: drop return false, nil': [errors]
    'lock.go try: drop return reply.Val(), nil': [errors]
    'lock.go try: swap if reply.Err() == nil { ⇄ owner, err := l.Redis.Get(ctx, l.Key).Result()': [errors]
    'lock.go try: take errors.Is(err, redis.Nil) as false': [errors]
    'lock.go try: take reply.Err() == nil as false': [errors]
    'lock.go try: take reply.Err() == nil as its opposite': [errors]
    'lock.go try: write return owner == l.id, «error(nil)»': [errors]
    'puzzle lock.go try: drop if errors.Is(err, redis.Nil) { return false, nil }': [errors]
    'puzzle lock.go try: move if errors.Is(err, redis.Nil) { return false, nil } before if err == nil { return took, nil }': [errors]
    'puzzle lock.go try: move owner, err := l.Redis.Get(ctx, l.Key).Result() before took, err := l.Redis.SetNX(ctx, l.Key, l.id, l.TTL).Result()': [errors]
    'puzzle lock.go try: swap owner, err := l.Redis.Get(ctx, l.Key).Result() ⇄ if errors.Is(err, redis.Nil) { return false, nil }': [errors]

- why: The timer stops a renewal later than it could, or Unlock stops it by the other of its two means.
  mutants:
    'RedisLock.java keepAlive: drop return;': [errors]
    'RedisLock.java keepAlive: swap try { ⇄ synchronized (this) {': [errors]
    'RedisLock.java keepAlive: take !run(RENEW) as false': [errors]
    'RedisLock.java unlock: drop renewal.cancel(false);': [errors]
    'RedisLock.java unlock: write renewal.cancel(«true»);': [errors]
    'lock.go Unlock: drop l.stop = nil': [errors]
    'lock.go Unlock: drop l.stop()': [errors]
    'lock.go Unlock: take l.stop != nil as true': [errors]
    'lock.go keepAlive: take (ours || err != nil) as true': [errors]
    'lock.go keepAlive: take l.stop != nil as true': [errors]
    'puzzle RedisLock.java keepAlive: move if (renewal != null) renewal = TIMER.schedule(this::keepAlive, renewEvery.toMillis(), MILLISECONDS); before try { if (!run(RENEW)) return; } catch (DataAccessException e) { }': [errors]
    'puzzle RedisLock.java keepAlive: move try { if (!run(RENEW)) return; } catch (DataAccessException e) { } before }': [errors]
    'puzzle RedisLock.java keepAlive: move try { if (!run(RENEW)) return; } catch (DataAccessException e) { } last': [errors]
    'puzzle RedisLock.java keepAlive: swap try { if (!run(RENEW)) return; } catch (DataAccessException e) { } ⇄ if (renewal != null) renewal = TIMER.schedule(this::keepAlive, renewEvery.toMillis(), MILLISECONDS);': [errors]
    'puzzle lock.go keepAlive: move if !ours && err == nil { return } last': [errors]
    'puzzle lock.go keepAlive: move if l.stop != nil { l.stop = l.AfterFunc(l.RenewEvery, l.keepAlive) } before if !ours && err == nil { return }': [errors]
    'puzzle lock.go keepAlive: move if l.stop != nil { l.stop = l.AfterFunc(l.RenewEvery, l.keepAlive) } before ours, err := l.run(ctx, renew)': [errors]
    'puzzle lock.go keepAlive: swap if !ours && err == nil { return } ⇄ if l.stop != nil { l.stop = l.AfterFunc(l.RenewEvery, l.keepAlive) }': [errors]

- why: It subscribes before its first try, or once for each. It still tries after it has subscribed.
  mutants:
    'RedisLock.java lock: drop if (tryLock()) {': [wake]
    'lock.go Lock: drop if left, err := l.try(ctx); left == 0 || err != nil {': [wake]
    'puzzle lock.go Lock: move defer released.Close() before if left == 0 || err != nil { return ctx, err }': [wake]
    'puzzle lock.go Lock: move for { before if err != nil { return ctx, err }': [wake]
    'puzzle lock.go Lock: move for { before released, err := l.Subscribe(ctx, l.channel())': [wake]
    'puzzle lock.go Lock: swap defer released.Close() ⇄ for {': [wake]

- why: It is right as two commands, since the message, and the TTL to sleep for, are only hints.
  mutants:
    'acquire.lua: split after command 1': [wake]
    'release.lua: split after command 2': [wake]

- why: The added line never runs, or its condition never holds there.
  mutants:
    "puzzle acquire.lua: add if redis.call('SET', key, id, 'NX') then return 0 end before return math.max(redis.call('PTTL', key), 1)": [wake]
    'puzzle lock.go keepAlive: add if !ours || err != nil { return } last': [errors]

- why: The first renewal comes early, and the rest as before.
  mutants:
    'RedisLock.java tryLock: write renewEvery.«toSeconds»(), MILLISECONDS);': [renewal, timer-id, errors, fencing, from-scratch]

- why: It goes on renewing only if a renewal is under way at the unlock and both releases fail. That takes two faults, which is out of bounds.
  mutants:
    'RedisLock.java keepAlive: take renewal != null as true': [errors]
    'RedisLock.java unlock: drop renewal = null;': [errors]

- why: The connection stays in its WATCH only until the callback returns it.
  mutants:
    'RedisLock.java release: drop redis.unwatch();': [watch]
