package search_test

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/engine/search"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/lock/stages"
)

// mistake plants one in a real stage. It returns the Redis to run that stage on.
type mistake func(*search.Query, keyspace.Redis) keyspace.Redis

// rewriter edits each command on its way to Redis, as if the stage had been written so.
type rewriter struct {
	keyspace.Redis
	edit func(command []string) []string
}

func (r rewriter) Apply(ctx context.Context, keys keyspace.Keys, command []string) (keyspace.Result, error) {
	return r.Redis.Apply(ctx, keys, r.edit(slices.Clone(command)))
}

func inCommands(edit func([]string) []string) mistake {
	return func(_ *search.Query, redis keyspace.Redis) keyspace.Redis { return rewriter{redis, edit} }
}

func inLua(right, wrong string) mistake {
	return inCommands(func(command []string) []string {
		if command[0] == "EVAL" {
			command[1] = strings.Replace(command[1], right, wrong, 1)
		}
		return command
	})
}

func inSetOptions(wrong ...string) mistake {
	return inCommands(func(command []string) []string {
		if command[0] == "SET" && command[1] == sim.LockName {
			return append(command[:3], wrong...)
		}
		return command
	})
}

func inEnv(edit func(*stages.Env)) mistake {
	return func(q *search.Query, redis keyspace.Redis) keyspace.Redis {
		right := q.NewLock
		q.NewLock = func(ctx context.Context, env stages.Env) stages.Lock {
			edit(&env)
			return right(ctx, env)
		}
		return redis
	}
}

func oneIDForAll(command []string) []string {
	if command[0] == "EVAL" {
		command[4] = "111"
	}
	return command
}

// noTimers is a clock whose timers are never started.
type noTimers struct{ stages.Clock }

func (noTimers) AfterFunc(time.Duration, func(context.Context)) func() bool {
	return func() bool { return true }
}

func TestCatchesOneLineMistakesInSoundStages(t *testing.T) {
	redis := newRedis(t)
	for name, tc := range map[string]struct {
		bounds
		breaks sim.Verdict
		plant  mistake
	}{
		"no owner check":         {bounds{"lua", 2, "slow", 1}, sim.Ownership, inLua("redis.call('GET', key) == id", "true")},
		"no TTL":                 {bounds{"lua", 2, "crash", 1}, sim.Progress, inSetOptions("NX")},
		"no NX":                  {bounds{"lua", 2, "none", 0}, sim.Exclusion, inSetOptions("EX", "3")},
		"PX for EX":              {bounds{"lua", 2, "none", 0}, shop.AddsUp, inSetOptions("PX", "3", "NX")},
		"one id for all":         {bounds{"reentrant", 2, "none", 0}, sim.Exclusion, inCommands(oneIDForAll)},
		"a count never lowered":  {bounds{"renewal", 2, "none", 0}, sim.Progress, inLua("id, -1)", "id, 0)")},
		"a count never raised":   {bounds{"reentrant+nested", 2, "none", 0}, sim.Exclusion, inLua("'HINCRBY', key, id, 1", "'HSET', key, id, 1")},
		"any unlock frees":       {bounds{"reentrant+nested", 2, "none", 0}, shop.AddsUp, inLua("-1) == 0", "-1) >= 0")},
		"no DEL at zero":         {bounds{"renewal", 2, "none", 0}, sim.Progress, inLua("redis.call('DEL', key)", "")},
		"no PEXPIRE in acquire":  {bounds{"renewal", 2, "crash", 1}, sim.Progress, inLua("  redis.call('PEXPIRE', key, ms)", "")},
		"renewal that persists":  {bounds{"renewal", 2, "crash", 1}, sim.Progress, inLua("return redis.call('PEXPIRE', key, ms)", "return redis.call('PERSIST', key)")},
		"renewal that only asks": {bounds{"renewal", 2, "slow", 1}, sim.Exclusion, inLua("return redis.call('PEXPIRE', key, ms)", "return 1")},
		"renewal too late":       {bounds{"renewal", 2, "slow", 1}, sim.Exclusion, inEnv(func(e *stages.Env) { e.RenewEvery = e.TTL })},
		"no timer":               {bounds{"renewal", 2, "slow", 1}, shop.AddsUp, inEnv(func(e *stages.Env) { e.Clock = noTimers{e.Clock} })},
		"a token that stands":    {bounds{"fencing", 2, "freeze", 1}, shop.AddsUp, inLua("'INCR', counter", "'SET', counter, 1")},
		"an inverted test":       {bounds{"idempotent", 2, "none", 0}, sim.Exclusion, inLua("or redis.call('HEXISTS', key, id) == 1", "or redis.call('HEXISTS', key, id) == 0")},
		"a lone node as quorum":  {bounds{"redlock", 1, "failover", 1}, sim.Progress, inEnv(func(e *stages.Env) { e.Nodes = e.Nodes[:1] })},
	} {
		t.Run(name, func(t *testing.T) {
			q := tc.query(t)
			q.Goal = tc.breaks
			if status := find(t, redis, q).Status(); status != search.Holds {
				t.Fatalf("before the mistake, %s is %s", q.Goal, status)
			}
			mistaken := tc.plant(&q, redis)
			if result := find(t, mistaken, q); wantReplays(t, mistaken, q, result) != 1 {
				t.Errorf("with the mistake, the search says %s of %s", result.Status(), q.Goal)
			}
		})
	}
}
