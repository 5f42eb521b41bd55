package judge_test

import (
	"testing"

	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/student/source"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/coursetest"
)

func twin(stage string) lock {
	version, err := versions.Find(stage)
	if err != nil {
		panic(err)
	}
	return version.In(source.Java).Editable().WithoutHints().Files()
}

// withField adds a member to a Java lock.
func (l lock) withField(member string) lock {
	return l.replace("  public RedisLock(", "  "+member+"\n  public RedisLock(")
}

func replacing(pairs ...string) func(lock) lock {
	return func(l lock) lock { return l.replace(pairs...) }
}

func withHeldFlag(l lock) lock {
	return l.replace("type lock struct", "var held bool\n\ntype lock struct", "	for {", "if held { return ctx, nil }\nfor {",
		"if took ||", "held = held || took\nif took ||", "Unlock(ctx context.Context) error {", "Unlock(ctx context.Context) error {\nheld = false")
}

// withNoteOfHolds re-enters by a count for each thread, which it lowers only once Redis has answered.
func withNoteOfHolds(l lock) lock {
	return l.replace("type lock struct", "var holds = map[string]int{}\n\ntype lock struct",
		"	for {", "if id := stages.ThreadID(ctx); holds[id] > 0 { holds[id]++; return ctx, nil }\nfor {",
		"if took ||", "if took { holds[stages.ThreadID(ctx)] = 1 }\nif took ||",
		"Unlock(ctx context.Context) error {", `Unlock(ctx context.Context) (err error) {
			if id := stages.ThreadID(ctx); holds[id] > 1 { holds[id]--; return nil }
			defer func() { if err == nil || errors.Is(err, stages.ErrNotHeld) { holds[stages.ThreadID(ctx)] = 0 } }()`)
}

func withNoThreadID(l lock) lock { return l.replace(` + ":" + Thread.currentThread().getId()`, "") }

func withErrorAsYes(l lock) lock {
	return l.with("lock", "try { while (!tryLock()) sleep(retry); } catch (org.springframework.dao.DataAccessException e) { }")
}

// Each of these is an exercise's solution with one change, which all the goals of its own lesson let through.
func TestAnswersThatOnlyLookRightFail(t *testing.T) {
	t.Parallel()
	dropsTTL := replacing("  redis.call('DEL', key)\n", "  redis.call('DEL', key)\nelse\n  redis.call('PERSIST', key)\n")
	anyKey := replacing("redis.call('HEXISTS', key, id) == 0", "redis.call('EXISTS', key) == 0")
	deletesCounter := replacing("redis.call('DEL', key)", "redis.call('DEL', key, KEYS[2])")
	for _, c := range []struct {
		name         string
		lacks        map[string]string // by exercise
		inGo, inJava func(lock) lock
	}{
		{
			"a write, a sleep and a look", map[string]string{"setnx": "pause", "atomic": "pause"},
			func(l lock) lock { return l.with("Lock", writeThenLook) },
			func(l lock) lock {
				return l.with("tryLock", `String id = uuid + Thread.currentThread().getId();
					if (redis.hasKey(key)) return false;
					redis.opsForValue().set(key, id, ttl);
					sleep(retry);
					return id.equals(redis.opsForValue().get(key));`)
			},
		},
		{"an error for a yes", map[string]string{"setnx": "errors", "atomic": "errors", "lua": "errors"}, replacing("return ctx, err", "return ctx, nil"), withErrorAsYes},
		{
			"no thread id", map[string]string{"token": "threads-release", "lua": "threads-release", "reentrant": "threads", "renewal": "threads"},
			replacing("stages.ThreadID(ctx)", `strings.Split(stages.ThreadID(ctx), ":")[0]`), withNoThreadID,
		},
		{
			"a flag for the whole service", map[string]string{"token": "threads", "lua": "threads"}, withHeldFlag,
			func(l lock) lock {
				return l.withField("static boolean held;").replace("    while (!tryLock()) {\n      sleep(retry);\n    }", "while (!held && !tryLock()) sleep(retry);\nheld = true;", "void unlock() {", "void unlock() { held = false;")
			},
		},
		{"an inner release that drops the TTL", map[string]string{"reentrant": "nested-crash"}, dropsTTL, dropsTTL},
		{
			"a look, and then a renewal", map[string]string{"renewal": "renews-own", "timer-id": "renews-own"},
			replacing("ours, err := l.run(ctx, renew)", "ours, err := l.Redis.HExists(ctx, l.Key, l.id).Result()\nif ours { l.Redis.PExpire(ctx, l.Key, l.TTL) }"),
			replacing("!run(RENEW)", "!redis.opsForHash().hasKey(key, id) || !redis.expire(key, ttl)"),
		},
		{"a release that checks only for a key", map[string]string{"reentrant": "late-release"}, anyKey, anyKey},
		{"a release that deletes the counter", map[string]string{"fencing": "tokens-rise"}, deletesCounter, deletesCounter},
	} {
		for id, lacks := range c.lacks {
			e, err := coursetest.Load(t).Exercise(id)
			testkit.Must(t, err)
			for language, change := range map[source.Language]func(lock) lock{source.Go: c.inGo, source.Java: c.inJava} {
				if len(e.Keeps) > testkit.Pick(map[source.Language]int{source.Go: 2, source.Java: 0}[language], len(e.Keeps)) {
					continue
				}
				t.Run(c.name+"/"+id+"/"+string(language), func(t *testing.T) {
					player := playerFor(t, language)
					got, failure := outcomeOf(t, player, e, change(solutionOf(e, language)))
					if failure == nil || failure.Property.ID != lacks || !failure.IsTypical() {
						t.Fatalf("got %s (%+v), want it to lack %s", got, failure, lacks)
					}
					wantExplained(t, player, failure)
				})
			}
		}
	}
}
