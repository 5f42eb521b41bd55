package judge_test

import (
	"testing"

	"github.com/locklab-dev/locklab/internal/student/source"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/javatest"
)

// countsInThread follows the last exercise's hints: a string key, a depth in the thread, and a task at a fixed rate.
const countsInThread = `public class RedisLock extends BaseLock {
  static final ScheduledExecutorService TIMER = Executors.newSingleThreadScheduledExecutor();
  static final ThreadLocal<Integer> DEPTH = ThreadLocal.withInitial(() -> 0);
  final String id = uuid + ":" + Thread.currentThread().getId();
  Future<?> renewal;

  public RedisLock(StringRedisTemplate redis, String key, String uuid) { super(redis, key, uuid); }

  public void lock() { while (!tryLock()) sleep(retry); }

  public boolean tryLock() {
    if (DEPTH.get() == 0) {
      if (!redis.opsForValue().setIfAbsent(key, id, ttl)) return false;
      renewal = TIMER.scheduleAtFixedRate(this::renew, renewEvery.toMillis(), renewEvery.toMillis(), TimeUnit.MILLISECONDS);
    }
    DEPTH.set(DEPTH.get() + 1);
    return true;
  }

  void renew() {
    try { ifOurs("'pexpire',KEYS[1],ARGV[2]"); } catch (DataAccessException e) { }
  }

  public void unlock() {
    DEPTH.set(DEPTH.get() - 1);
    if (DEPTH.get() > 0) return;
    renewal.cancel(false);
    ifOurs("'del',KEYS[1]");
  }

  void ifOurs(String then) {
    String script = "if redis.call('get',KEYS[1])==ARGV[1] then return redis.call(" + then + ") end return 0";
    redis.execute(new DefaultRedisScript<>(script, Long.class), List.of(key), id, "" + ttl.toMillis());
  }
}`

func threadLock() lock { return lock{{Name: "RedisLock.java", Text: countsInThread}} }

// With the solution and the puzzle's answer, which other tests try, this makes three right answers to each exercise.
func TestInJavaALockInAnotherStylePassesEachExercise(t *testing.T) {
	t.Parallel()
	player := javatest.Player(t)
	fenced := threadLock().replace("BaseLock {", `BaseLock implements FencedLock {
		static final ThreadLocal<Long> TOKEN = new ThreadLocal<>();
		public long token() { return TOKEN.get(); }`,
		"if (!redis.opsForValue().setIfAbsent(key, id, ttl)) return false;",
		`String take = "if redis.call('set',KEYS[1],ARGV[1],'NX','PX',ARGV[2]) then return redis.call('incr',KEYS[2]) end return 0";
		TOKEN.set(redis.execute(new DefaultRedisScript<>(take, Long.class), List.of(key, "tokens"), id, "" + ttl.toMillis()));
		if (TOKEN.get() == 0) return false;`)
	answers := map[string]lock{"fencing": fenced}
	for _, id := range []string{"setnx", "expire", "atomic", "token", "lua", "reentrant", "renewal", "timer-id", "from-scratch"} {
		answers[id] = threadLock()
	}
	for _, e := range testkit.Pick(player.Course.Exercises[:1], player.Course.Exercises) {
		if answers[e.ID] == nil {
			continue
		}
		t.Run(e.ID, func(t *testing.T) {
			if got, _ := outcomeOf(t, player, e, answers[e.ID]); got != passes {
				t.Error(got)
			}
		})
	}
}

func TestInJavaATryLockThatWasLeftAsItCameIsNoPass(t *testing.T) {
	player := playerFor(t, source.Java)
	onlyLock := twin("nolock").with("lock", `while (!redis.opsForValue().setIfAbsent(key, "111")) sleep(retry);`).replace("unlock() {}", "unlock() { redis.delete(key); }")
	if got, _ := outcomeOf(t, player, player.Course.Exercises[0], onlyLock); got != "withstands try-lock.true-when-held" {
		t.Error(got)
	}
}
