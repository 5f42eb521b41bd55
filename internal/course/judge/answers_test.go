package judge_test

import (
	"os"

	"github.com/locklab-dev/locklab/internal/testkit"
)

// Locks as students might write them. Each begins as a stage, and has some of it rewritten.

const (
	checkThenSet = `for l.Redis.Exists(ctx, l.Key).Val() == 1 { l.Sleep(l.Retry) }
		return ctx, l.Redis.Set(ctx, l.Key, "x", l.TTL).Err()`

	// Whoever wrote last has the lock, as long as nobody is slower than the sleep.
	writeThenLook = `for id := stages.ThreadID(ctx); ; l.Sleep(l.Retry) {
			if n, err := l.Redis.Exists(ctx, l.Key).Result(); n == 1 || err != nil { continue }
			l.Redis.Set(ctx, l.Key, id, l.TTL)
			l.Sleep(l.Retry)
			if l.Redis.Get(ctx, l.Key).Val() == id { return ctx, nil }
		}`

	// Whoever makes the counter 1 holds the lock.
	byCounter = `for l.Redis.Incr(ctx, l.Key).Val() != 1 { l.Sleep(time.Second) }
		return ctx, nil`

	byScript = `for l.Redis.Eval(ctx, "if redis.call('exists',KEYS[1])==1 then return 0 end redis.call('psetex',KEYS[1],ARGV[1],'x') return 1",
			[]string{l.Key}, l.TTL.Milliseconds()).Val() != int64(1) { l.Sleep(l.Retry) }
		return ctx, nil`

	// A waiter gives a TTL to a key that a crash left without one.
	repairing = `for !l.Redis.SetNX(ctx, l.Key, "x", 0).Val() {
			if l.Redis.TTL(ctx, l.Key).Val() == -1 { l.Redis.PExpire(ctx, l.Key, l.TTL) }
			l.Sleep(l.TTL / 2)
		}
		return ctx, l.Redis.PExpire(ctx, l.Key, l.TTL).Err()`

	backingOff = `for pause := time.Millisecond; ; pause = min(2*pause, l.TTL/10) {
			if took, err := l.Redis.SetNX(ctx, l.Key, stages.ThreadID(ctx), l.TTL).Result(); took || err != nil { return ctx, err }
			l.Sleep(pause)
		}`

	getThenDelete = `if l.Redis.Get(ctx, l.Key).Val() == stages.ThreadID(ctx) { l.Redis.Del(ctx, l.Key) }
		return nil`

	inlineRelease = `return l.Redis.Eval(ctx, "if redis.call('get',KEYS[1])~=ARGV[1] then return 0 end return redis.call('del',KEYS[1])",
		[]string{l.Key}, stages.ThreadID(ctx)).Err()`

	// The context says that the lock is held already, so Redis needs no count.
	markedContext = `package mine
		type held struct{}
		type lock struct { stages.Env; id string; inner, done bool; stop func() bool }
		func New(ctx context.Context, env stages.Env) stages.Lock {
			return &lock{Env: env, id: stages.ThreadID(ctx), inner: ctx.Value(held{}) != nil}
		}
		// After an error it cannot know, and takes the key for its own.
		func (l *lock) ifOurs(ctx context.Context, then string) bool {
			script := "if redis.call('get',KEYS[1])==ARGV[1] then return redis.call(" + then + ") end return 0"
			ours, err := l.Redis.Eval(ctx, script, []string{l.Key}, l.id, l.TTL.Milliseconds()).Bool()
			return ours || err != nil
		}
		func (l *lock) renew(ctx context.Context) {
			if l.ifOurs(ctx, "'pexpire',KEYS[1],ARGV[2]") && !l.done { l.stop = l.AfterFunc(l.TTL/2, l.renew) }
		}
		func (l *lock) Lock(ctx context.Context) (context.Context, error) {
			if l.inner { return ctx, nil }
			for !l.Redis.SetNX(ctx, l.Key, l.id, l.TTL).Val() { l.Sleep(l.Retry) }
			l.stop = l.AfterFunc(l.TTL/2, l.renew)
			return context.WithValue(ctx, held{}, true), nil
		}
		func (l *lock) Unlock(ctx context.Context) error {
			if !l.inner { l.done = true; l.stop(); l.ifOurs(ctx, "'del',KEYS[1]") }
			return nil
		}`

	keepAliveCall = "l.AfterFunc(l.RenewEvery, l.keepAlive)"
)

// testLock returns one of the locks that the Go evaluator is tested with.
func testLock(name string) lock {
	text, err := os.ReadFile(testkit.Path("internal/student/goeval/testdata/locks/" + name + "/lock.go"))
	if err != nil {
		panic(err)
	}
	return lock{{Name: "lock.go", Text: string(text)}}
}

// tickingLock is markedLock with a goroutine in place of its timer.
func tickingLock() lock {
	return markedLock().replace("l.stop = l.AfterFunc(l.TTL/2, l.renew)\n\t\t\treturn context", `over, ticker := make(chan struct{}), time.NewTicker(l.RenewEvery)
		l.stop = func() bool { ticker.Stop(); close(over); return true }
		go func() {
			for {
				select {
				case <-over: return
				case <-ticker.C: l.ifOurs(ctx, "'pexpire',KEYS[1],ARGV[2]")
				}
			}
		}()
		return context`)
}

var answers = map[string][]answer{
	"setnx": {
		{"a pause that grows", passes, from("setnx").with("Lock", backingOff)},
		{"a counter", passes, from("setnx").with("Lock", byCounter)},
		{"a script with a TTL", passes, from("setnx").with("Lock", byScript)},
		{"looking before writing", "rivals exclusion", from("setnx").with("Lock", checkThenSet)},
		{"never unlocking", "rivals key-left", from("setnx").with("Unlock", "return nil")},
		{"letting nobody in", "rivals lock-hangs", from("setnx").with("Lock", "for { l.Sleep(l.Retry) }")},
		{"one try, then an error", "rivals turned-away", from("setnx").replace("l.Sleep(l.Retry)", `return ctx, errors.New("busy")`)},
		{"five tries, then in", "rivals exclusion", from("setnx").replace("for {", "for range 5 {", "l.Sleep(l.Retry)\n\t}", "l.Sleep(l.Retry)\n\t}\nreturn ctx, nil")},
	},
	"expire": {
		{"an error that is ignored", passes, from("setnx").with("Lock", `for !l.Redis.SetNX(ctx, l.Key, 1, 0).Val() { l.Sleep(l.Retry) }
			l.Redis.Expire(ctx, l.Key, l.TTL)
			return ctx, nil`)},
		{"one command", passes, from("atomic")},
		{"a script", passes, from("setnx").with("Lock", byScript)},
		{"every waiter sets the TTL", "crash-in-sale progress", from("setnx").replace("if took ||", "l.Redis.Expire(ctx, l.Key, l.TTL)\nif took ||")},
		{"the scenario's TTL", "rivals exclusion", from("expire").replace("l.TTL", "3*time.Second")},
		{"an hour", "crash-in-sale late", from("expire").replace("l.TTL", "time.Hour")},
		{"the TTL before the key", "crash-in-sale progress", from("setnx").replace("for {", "l.Redis.Expire(ctx, l.Key, l.TTL)\nfor {")},
	},
	"atomic": {
		{"a pause that grows", passes, from("expire").with("Lock", backingOff)},
		{"a script", passes, from("expire").with("Lock", byScript)},
		{"waiters repair the TTL", passes, from("expire").with("Lock", repairing)},
		{"a deferred EXPIRE", "crash progress", from("setnx").replace("for {", "defer l.Redis.Expire(ctx, l.Key, l.TTL)\nfor {")},
		{"no NX", "rivals exclusion", from("atomic").with("Lock", `return ctx, l.Redis.Set(ctx, l.Key, "x", l.TTL).Err()`)},
		{"a TTL of 0", "crash progress", from("atomic").replace("l.TTL", "0")},
	},
	"token": {
		{"a random id, and WATCH", passes, testLock("optimistic")},
		{"a shorter check", passes, from("token").with("Unlock", getThenDelete)},
		{"a script", passes, from("token").with("Unlock", inlineRelease)},
		{"one id for all", "slow-release ownership", from("token").replace("stages.ThreadID(ctx)", `"me"`)},
		{"a check that the key exists", "slow-release ownership", from("atomic").replace("return l.Redis.Del", "if l.Redis.Exists(ctx, l.Key).Val() == 0 { return nil }\nreturn l.Redis.Del")},
		{"an id that is never stored", "rivals key-left", from("atomic").with("Unlock", getThenDelete)},
		{"no TTL", "crash progress", from("token").replace("l.TTL", "0")},
	},
	"lua": {
		{"a random id, and WATCH", passes, testLock("optimistic")},
		{"an inline script", passes, from("token").with("Unlock", inlineRelease)},
		{"a hash", passes, from("reentrant")},
		{"checking twice", "own-release ownership", from("token").with("Unlock", "if l.Redis.Get(ctx, l.Key).Val() != stages.ThreadID(ctx) { return nil }\n"+getThenDelete)},
		{"a script that only deletes", "own-release ownership", from("lua").replace("== id", "")},
		{"the wrong argument", "rivals unlock-fails", from("lua").replace("ARGV[1]", "ARGV[2]")},
	},
	"reentrant": {
		{"a stored depth", passes, from("idempotent").replace("l.AfterFunc(l.RenewEvery, l.keepAlive)", "")},
		{"a marked context", passes, markedLock()},
		{"a lock that also renews", passes, from("cancel")},
		{"no count", "nested unlock-fails", from("reentrant").replace("redis.call('HINCRBY', key, id, -1) == 0", "true")},
		{"a script that takes the key and says no", "rivals lock-hangs", from("reentrant").replace("  return 1\nend\nreturn 0", "end\nreturn 0")},
		{"anyone may enter", "rivals exclusion", from("reentrant").replace("id) == 1", "id) >= 0")},
		{"no TTL", "crash progress", from("reentrant").replace("redis.call('PEXPIRE', key, ms)", "")},
		{"no check on release", "own-release ownership", from("reentrant").replace("redis.call('HEXISTS', key, id) == 0", "false", "-1) == 0", "-1) <= 0")},
	},
	"renewal": {
		{"a goroutine with a ticker", passes, tickingLock()},
		{"a marked context", passes, markedLock()},
		{"a timer that Unlock stops", passes, from("cancel")},
		{"the timer's own id", "slow-work exclusion", from("timerid")},
		{"renewing unchecked until Unlock", "slow-work late", markedLock().replace(`l.ifOurs(ctx, "'pexpire',KEYS[1],ARGV[2]")`, "l.Redis.PExpire(ctx, l.Key, l.TTL).Val()")},
		{"milliseconds as seconds", "slow-work late", markedLock().replace("'pexpire'", "'expire'")},
		{"a timer at each try", "rivals timer.pile-up", from("renewal").replace("if took {", "if true {")},
		{"one renewal", "slow-work exclusion", from("renewal").with("keepAlive", "l.run(ctx, renew)")},
		{"renewing anyone's key", "slow-work progress", from("renewal").replace("if redis.call('HEXISTS', key, id) == 1 then\n  return", "if true then\n  return")},
		{"a TTL ten times as long", "crash late", from("reentrant").replace("l.TTL.Milliseconds()", "10*l.TTL.Milliseconds()")},
		{"the searches' interval", "slow-work exclusion", from("renewal").replace("l.RenewEvery", "time.Second")},
	},
	"timer-id": {
		{"a goroutine with a ticker", passes, tickingLock()},
		{"a closure over Lock's context", passes, from("timerid").replace(keepAliveCall, "l.AfterFunc(l.RenewEvery, func(context.Context) { l.keepAlive(ctx) })")},
		{"a marked context", passes, markedLock()},
		{"one id for all", "rivals exclusion", from("timerid").replace("stages.ThreadID(ctx)", `"me"`)},
		{"no check on renewal", "renews progress", from("timerid").replace("if redis.call('HEXISTS', key, id) == 1 then\n  return", "if true then\n  return")},
		{"renewing whatever the answer", "renews exclusion", from("timerid").replace("ours || err != nil", "ours || err == nil")},
	},
	"errors": {
		{"giving the key back after an error", passes, from("careful").with("try", `took, err := l.Redis.SetNX(ctx, l.Key, l.id, l.TTL).Result()
			if err != nil { l.run(ctx, release) }
			return took, err`)},
		{"a script that is safe to send twice", passes, from("careful").with("try", `took, _ := l.Redis.Eval(ctx, takeOrKeep, []string{l.Key}, l.id, l.TTL.Milliseconds()).Bool()
			return took, nil`).replace("type lock struct", `const takeOrKeep = "if redis.call('get',KEYS[1])==ARGV[1] then return redis.call('pexpire',KEYS[1],ARGV[2]) end if redis.call('set',KEYS[1],ARGV[1],'nx','px',ARGV[2]) then return 1 end return 0"
			type lock struct`)},
		{"renewing at half the TTL, and at once after an error", passes, from("careful").replace("l.RenewEvery", "l.TTL/2", "ours, err := l.run(ctx, renew)", "ours, err := l.run(ctx, renew)\nif err != nil { ours, err = l.run(ctx, renew) }")},
		{"any key for its own", "no-guess exclusion", from("careful").replace("owner == l.id", `owner != ""`)},
		{"a watchdog that one error ends", "watchdog-lives lasting-renewal", from("careful").replace("(ours || err != nil)", "ours && err == nil")},
		{"only returning the error", "no-idle-key late", from("careful").with("try", "return l.Redis.SetNX(ctx, l.Key, l.id, l.TTL).Result()")},
		{"a second error for a yes", "no-guess exclusion", from("careful").replace("return ctx, err", "return ctx, nil")},
		{"a timer that outlives two failed releases", "no-idle-key progress", from("careful").replace("if l.stop != nil {", "if false {")},
		{"one release", "no-idle-key late", from("careful").replace("_, err = l.run(ctx, release)", "")},
	},
	"wake": {
		{"a whole TTL for an alarm", passes, from("wake").replace("Receive(left)", "Receive(l.TTL)")},
		{"subscribing first", passes, from("wake").replace("if left, err := l.try(ctx); left == 0 || err != nil {\n\t\treturn ctx, err\n\t}", "")},
		{"SET and then PTTL", passes, from("wake").with("try", `if took, err := l.Redis.SetNX(ctx, l.Key, l.id, l.TTL).Result(); took || err != nil { return 0, err }
			left, err := l.Redis.PTTL(ctx, l.Key).Result()
			return max(left, time.Millisecond), err`)},
		{"no alarm", "no-message progress", from("wake").replace("Receive(left)", "Receive(0)")},
		{"an alarm, and no second try", "no-gap late", from("listen").replace("Receive(forever)", "Receive(l.TTL)")},
		{"polling", "no-gap late", from("lua")},
		{"polling fast", "no-polling floods", from("lua").replace("l.Retry", "10*time.Millisecond")},
		{"no message", "no-polling late", from("wake").replace("redis.call('PUBLISH', channel, 'free')", "")},
	},
	"watch": {
		{"UNLINK", passes, from("watched").replace("p.Del(", "p.Unlink(")},
		{"a TTL of 0 in place of the delete", passes, from("watched").replace("p.Del(ctx, l.Key)", "p.PExpire(ctx, l.Key, 0)")},
		{"checking on another connection", passes, from("watched").replace("tx.Get(", "l.Redis.Get(")},
		{"a script", "no-script no-script", from("lua")},
		{"a transaction on another connection", "watched-release ownership", from("watched").replace("tx.TxPipelined(", "l.Redis.TxPipelined(")},
		{"no transaction", "watched-release ownership", from("watched").replace("tx.TxPipelined(", "tx.Pipelined(")},
		{"watching another key", "watched-release ownership", from("watched").replace("}, l.Key)", `}, "other")`)},
	},
	"fencing": {
		{"a marked context, and INCR after taking", passes, markedLock().replace("return context.WithValue(ctx, held{}, true), nil", `return stages.WithToken(context.WithValue(ctx, held{}, true), l.Redis.Incr(ctx, "n").Val()), nil`)},
		{"INCR after taking", passes, from("renewal").replace("return ctx, err", `return stages.WithToken(ctx, l.Redis.Incr(ctx, "n").Val()), err`)},
		{"tokens that rise by ten", passes, from("fencing").replace("redis.call('INCR', counter)", "", "redis.call('HINCRBY', key, id, 1)", "redis.call('INCRBY', counter, 10) redis.call('HINCRBY', key, id, 1)")},
		{"the time as the token", "fenced stock", from("renewal").replace("return ctx, err", "return stages.WithToken(ctx, l.Now().UnixNano()), err")},
		{"a token that is not returned", "fenced stock", from("fencing").replace("stages.WithToken(ctx, token)", "ctx")},
		{"the count as the token", "fenced stock", from("fencing").replace("'GET', counter", "'HGET', key, id")},
		{"tokens that fall", "fenced sale-fails", from("fencing").replace("(ctx, token)", "(ctx, 1000-token)")},
	},
	"from-scratch": {
		{"a goroutine with a ticker", passes, tickingLock()},
		{"a marked context", passes, markedLock()},
		{"a stored depth, and a timer at half the TTL", passes, from("idempotent").replace("l.RenewEvery", "l.TTL/2")},
		{"no TTL", "climb-crash progress", from("setnx")},
		{"no renewal", "climb-slow exclusion", from("lua")},
		{"no check on release", "climb-slow ownership", markedLock().replace(`l.ifOurs(ctx, "'del',KEYS[1]")`, "l.Redis.Del(ctx, l.Key)")},
		{"no way in again", "climb-nested waits-for-itself", markedLock().replace("(held{}) != nil", "(held{}) == 1")},
		{"a count in Redis", "climb-lost-reply progress", from("renewal")},
	},
}
