# Lines that questions quote. Each passage has the patterns that find it in every version, in Go and in Java.
take: ['"SETNX"', .SetNX(, setIfAbsent(, acquire.lua]
take-if: [".SetNX(", setIfAbsent(, "'EXISTS', key) == 0", "or redis.call('HEXISTS'", "elseif redis.call('HEXISTS'"]
set-ttl: [.Expire(, .expire(, "'PEXPIRE', key, ms)", "'EXPIRE', key, seconds)"]
if-took: ["if took {", "equals(took)) { … }"]
id: [stages.ThreadID(ctx), Thread.currentThread().getId()]
send-id: ["script.Run(ctx, l.Redis, keys", "redis.execute(script, keys"]
release: [".Get(ctx, l.Key)", "owner != stages … }", ".Del(ctx,", "get(key)", "equals(owner) … }", "redis.delete(", release.lua]
not-held: ["err == nil && !ours … }", "!run(RELEASE) … }", "if (redis.execute(RELEASE … }"]
renew: [renew.lua]
set-timer: [") Lock( → l.AfterFunc(l.RenewEvery", "boolean tryLock() → TIMER.schedule(this::keepAlive … MILLISECONDS"]
stop-timer: ["if l.stop != nil { … }", "renewal.cancel(", "renewal = null"]
keep-alive:
  - "l.run(ctx, renew) … l.AfterFunc"
  - "run(RENEW) … }"
  - "void keepAlive() → if (renewal != null) { … MILLISECONDS"
  - "void keepAlive() → TIMER.schedule(this::keepAlive … MILLISECONDS"
give-up: ["l.held.Err() … }", "if (timeIsUp) … }"]
retry: ["for { … if took", "return ctx, err … }", "l.Sleep(l.Retry)", "return l.Lock(ctx)", "!tryLock() … }"]
no-lock: ["func (l *lock) Lock(", "return ctx, nil", "void lock() { … }"]

lock-call: ["held, err := lock.Lock(ctx)", "lock.lock();"]
read: ["Get(held, StockKey)", "get(STOCK)"]
work: ["Work(s.WorkTime)", "work(workTime)"]
write: ["StockKey, n-1", "StockKey, left", "valueOf(n - 1)", "set(STOCK,", "write.Run(", "execute(WRITE"]
clean-up: ["defer unlock(", "} finally { … unlock();"]
commit: ["Work(commitTime)", "work(COMMIT_TIME)"]
sell-script: [script_sell.lua]

votes: ["votes := l.acquireAll … l.leaseFor(ctx", "int votes = acquireAll() … leaseFor(validity)"]
lease: ["l.stop = l.AfterFunc(d … })", "Runnable stop = Thread … TIMER.schedule(stop"]

mutex: ["l.Mutex.Lock()", "Lock MUTEX =", "MUTEX.lock()"]
after-error:
  - ") try( → if reply.Err() == nil … }"
  - "return true, nil"
  - "owner, err := l.Redis.Get … return owner"
  - "boolean take() → } catch … return"
release-error:
  - "l.run(ctx, release)"
  - ") Unlock( → if err != nil { … }"
  - ") Unlock( → return nil"
  - "run(RELEASE)"
  - "void unlock() → } catch … ;"
first-try: [") Lock( → l.try(ctx) … l.Subscribe(", "void lock() → if (tryLock()) … subscribe("]
listen: ["l.Subscribe(ctx", "defer released.Close() … released.Receive(", "= subscribe( … released.receive("]
join-queue: ["'LPOS' … end", "'EXISTS', key) == 1 … end"]
whose-turn: ["'LINDEX' … 'LPOP'", "'EXISTS', turn) … end", "then → if redis.call('GET', turn) ~= id then … end"]
take-in-turn: [.SetNX(, setIfAbsent(, "'LPOS' … end", "'LINDEX' … end"]
read-lock: ["ReadLock() stages.Lock → return", "Lock readLock() → reader. … ;"]
who-shares: ["'HVALS' … 'HSET'"]
watch: [.Watch(ctx, redis.watch(]
bare-read: [".Get(ctx, StockKey)", "get(STOCK)"]
guarded-write: ["tx.TxPipelined( … })", "StockKey, n-1", "redis.multi() … redis.exec()", "set(STOCK,"]
