package judge_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/judge"
	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/student/source"
	"github.com/locklab-dev/locklab/internal/student/tidy"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/javatest"
)

func report(t testing.TB, player *play.Player, l lock) judge.Report {
	t.Helper()
	src, err := source.New(l...)
	testkit.Must(t, err)
	src, err = tidy.Imports(src)
	testkit.Must(t, err)
	c := player.Course
	r, err := player.Judge.Report(t.Context(), c, links.Workbench(c, versions.FromSource(src, c.Workbench.Version("lua")), sim.Params{}), nil)
	testkit.Must(t, err)
	return r
}

func ids(r judge.Report, group course.Group) string {
	var ids []string
	for _, f := range r.Findings {
		if f.Group == group {
			ids = append(ids, f.ID)
		}
	}
	return strings.Join(ids, " ")
}

type reportCase struct {
	name string
	lock lock
	bugs string
	at   string // some of the line that the first bug is put down to
	dear bool   // left out of a quick run
}

func wantReports(t *testing.T, player *play.Player, cases []reportCase) {
	t.Helper()
	for _, c := range cases {
		if c.dear && !testkit.Exhaustive() {
			continue
		}
		t.Run(c.name, func(t *testing.T) {
			r := report(t, player, c.lock)
			if got := ids(r, course.Bug); got != c.bugs || r.NotJudged != nil {
				t.Fatalf("the bugs are %q, want %q; not judged: %v", got, c.bugs, r.NotJudged)
			}
			for _, f := range r.Findings {
				wantShownAndWorded(t, player, f)
			}
			if c.bugs == "" {
				return
			}
			first := r.Findings[0]
			name, line := first.Place()
			version := first.Run.Story.Version
			if text := strings.Split(version.Files[version.FileAt("yours/"+name)].Text, "\n")[line-1]; !strings.Contains(text, c.at) {
				t.Errorf("%s is put down to %q, want %q", first.ID, text, c.at)
			}
		})
	}
}

func wantShownAndWorded(t *testing.T, player *play.Player, f judge.Finding) {
	t.Helper()
	session, err := player.OpenText(t.Context(), f.Run.Link.String())
	testkit.Must(t, err)
	if got, want := fmt.Sprint(session.Frame().Events), fmt.Sprint(f.Run.Story.Run.Frames[f.Run.Link.Step].Events); got != want {
		t.Errorf("%s: the link shows %s, and the judge saw %s", f.ID, got, want)
	}
	for _, lang := range i18n.Languages() {
		if said := f.Message(lang) + strings.Join(f.Details(lang), ""); strings.ContainsAny(said, "{}") || strings.Contains(said, "exercise.") {
			t.Errorf("%s says %q", f.ID, said)
		}
	}
}

func TestAReportNamesEachBugOnceAtItsLine(t *testing.T) {
	t.Parallel()
	givesUp := []string{"l.Sleep(l.Retry)", `return ctx, errors.New("busy")`}
	const renewOwn = `l.ifOurs(ctx, "'pexpire',KEYS[1],ARGV[2]")`
	wantReports(t, newPlayer(t), []reportCase{
		{"no lock", from("nolock"), "rivals", "Lock(", false},
		{"no TTL", from("setnx"), "crash-in-sale", "SETNX", false},
		{"two commands, and no owner", from("expire"), "crash slow-release", "SETNX", false},
		{"a check and then a delete", from("token"), "own-release", "Del(", false},
		{"a sound lease", from("lua"), "", "", false},
		{"a TTL of its own", from("lua").replace("l.TTL", "500*time.Millisecond"), "", "", false},
		{"a fifth of the TTL that it is given", from("lua").replace("l.TTL", "l.TTL/5"), "", "", false},
		{"seconds for milliseconds", from("lua").replace("l.TTL", "30*time.Millisecond"), "lease-length", "SetNX", false},
		{"one try", from("lua").replace(givesUp...), "", "", false},
		{"one try, and no TTL", from("setnx").replace(givesUp...), "crash-in-sale", "SETNX", false},
		{"one try, and no owner", from("atomic").replace(givesUp...), "slow-release", "Del(", false},
		{"a write, a sleep and a look", from("lua").with("Lock", writeThenLook), "pause", "Set(", true},
		{"an error for a yes", from("lua").replace("return ctx, err", "return ctx, nil"), "errors", "SetNX", false},
		{"a delete after an error", from("lua").replace("if took ||", "if err != nil { l.Redis.Del(ctx, l.Key) }\nif took ||"), "error-cleanup", "Del(", true},
		{"a flag for the whole service", withHeldFlag(from("lua")), "threads nested", "", false},
		{"a note that a failed release leaves", withNoteOfHolds(from("lua")), "sale-after-error", "", false},
		{"a subscription that is never closed", from("wake").replace("defer released.Close()", ""), "unsubscribes", "", false},
		{"a delete after a refusal", from("lua").replace("l.Sleep(l.Retry)", "l.Redis.Del(ctx, l.Key)\nl.Sleep(l.Retry)"), "refused-delete", "Del(", false},
		{"a refusal for a yes", from("lua").replace("if took ||", "if _ = took; true ||"), "refusal-as-yes", "SetNX", false},
		{"a renewal in seconds", markedLock().replace(renewOwn, `l.ifOurs(ctx, "'pexpire',KEYS[1],ARGV[2]/1000")`), "short-renewal", "Eval(", false},
		{"a look before the watchdog is stopped", from("cancel").replace("Unlock(ctx context.Context) error {", "Unlock(ctx context.Context) error {\nif err := l.Redis.Exists(ctx, l.Key).Err(); err != nil { return err }"), "release-skipped nested-lost-reply", "Exists(", true},
		{"a panic after an error", from("lua").replace("if took ||", "if err != nil { panic(err) }\nif took ||"), "errors", "panic(", true},
		{"an Unlock that does nothing", from("lua").with("Unlock", "return nil"), "alone", "Unlock(", false},
		{"a sound watchdog", markedLock(), "", "", false},
		{"the timer's own id", from("timerid"), "slow-work nested-lost-reply", "renew", true},
		{"a watchdog that checks no owner", markedLock().replace(renewOwn, "l.Redis.PExpire(ctx, l.Key, l.TTL).Err() != redis.Nil"), "renews-own", "PExpire", true},
		{"a watchdog that dies of an error", markedLock().replace("|| err != nil", "&& err == nil"), "renews-after-error", "Eval(", true},
		{"a watchdog that never stops", from("renewal").replace("if ours || err != nil", "if _, _ = ours, err; true"), "renewal-stops lost-reply", "renew", true},
		{"a watchdog for the first sale only", testLock("oncewatchdog"), "renews-each-sale", "renew.Run", true},
		{"a transaction outside its WATCH", testLock("unguarded"), "own-release", "TxPipelined", true},
		{"a nil in an atomic.Value", from("lua").with("Unlock", "var owner atomic.Value\nowner.Store(nil)\nreturn nil"), "alone", "Store(nil)", false},
		{"a watchdog that outlives its lock", from("idempotent"), "error-frees", "release", true},
		// Its inner Lock is refused, gives back the keys that have its thread's id, and then gets in.
		{"Redlock, which is sound but for a nested call", from("redlock"), "nested", "", true},
		{"a counter that is deleted", from("fencing").replace("redis.call('DEL', key)", "redis.call('DEL', key, KEYS[2])"), "error-frees nested-lost-reply tokens-rise", "release", true},
	})
}

func TestRightLocksInManyStylesGetNoBug(t *testing.T) {
	t.Parallel()
	trying := func(loop, pause string) lock {
		return from("lua").with("Lock", loop+` {
			if took, err := l.Redis.SetNX(ctx, l.Key, stages.ThreadID(ctx), l.TTL).Result(); took || err != nil { return ctx, err }
			time.Sleep(`+pause+`)
		}
		return ctx, errors.New("busy")`)
	}
	wantReports(t, newPlayer(t), []reportCase{
		{name: "a pause that grows", lock: from("lua").with("Lock", backingOff)},
		{name: "five tries", lock: trying("for range 5", "l.Retry")},
		{name: "a hundred tries", lock: trying("for range 100", "l.Retry"), dear: true},
		{name: "a deadline", lock: trying("for end := time.Now().Add(2 * time.Second); time.Now().Before(end);", "l.Retry"), dear: true},
		{name: "a random pause", lock: trying("for", "l.Retry + l.Jitter(l.Retry)"), dear: true},
		{name: "WATCH", lock: testLock("optimistic"), dear: true},
		{name: "a ticker", lock: testLock("ticking"), dear: true},
		{name: "a subscription", lock: testLock("waking"), dear: true},
	})
	t.Run("Java", func(t *testing.T) {
		wantReports(t, javatest.Player(t), []reportCase{
			{name: "the take-home class", lock: lock{{Name: "RedisLock.java", Text: versions.FinishedJava().Text}}, dear: true},
			{name: "a depth in the thread", lock: threadLock(), dear: true},
			{name: "twenty tries", lock: twin("lua").with("lock", `for (int i = 0; !tryLock(); i++) { if (i == 20) throw new IllegalStateException("busy"); sleep(retry); }`), dear: true},
			{name: "another try after a time-out", lock: twin("lua").with("tryLock",
				"try { return redis.opsForValue().setIfAbsent(key, threadId(), ttl); } catch (org.springframework.dao.QueryTimeoutException e) { return false; }"), dear: true},
		})
	})
}

func TestAReportOnJavaNamesEachBugOnceAtItsLine(t *testing.T) {
	t.Parallel()
	const (
		okAsBoolean = `var take = new DefaultRedisScript<>("return redis.call('set',KEYS[1],ARGV[1],'NX','PX',3000)", Boolean.class);
			return redis.execute(take, List.of(key), threadId());`
		byStamp = `var values = redis.opsForValue();
			stamp = "" + (System.currentTimeMillis() + 500);
			if (values.setIfAbsent(key, stamp)) return true;
			String old = values.get(key);
			return old != null && Long.parseLong(old) < System.currentTimeMillis() && old.equals(values.getAndSet(key, stamp));`
	)
	timed := func(body string) lock {
		return twin("lua").replace("  @Override\n  public void unlock", "public boolean tryLock(long time, java.util.concurrent.TimeUnit unit) { "+body+" }\n  @Override\n  public void unlock")
	}
	wantReports(t, javatest.Player(t), []reportCase{
		{"no thread id", withNoThreadID(twin("lua")), "threads-release", "execute", true},
		{"an error for a yes", withErrorAsYes(twin("lua")), "errors", "setIfAbsent", true},
		{"a seeded id", twin("lua").with("threadId", `return "" + new Random(42).nextLong();`), "slow-release", "execute", true},
		{"an owner in a static field", threadLock().replace("final String id =", "static String id; { id =", "getId();", "getId(); }"), "threads-release renews-each-sale", "execute", true},
		{"a watchdog that catches nothing", threadLock().replace("DataAccessException", "IllegalStateException"), "renews-after-error", "execute", true},
		{"a watchdog for the first sale only", threadLock().replace("Future<?> renewal;", "static Future<?> renewal;", "renewal = ", "if (renewal == null) renewal = "), "renews-each-sale", "", true},
		{"a loop that keeps the executor's thread", threadLock().replace("renewal.cancel(false);", "", "this::renew", "() -> { while (true) { renew(); sleep(renewEvery); } }"), "renews-each-sale", "", true},
		{"a watchdog that checks no owner", threadLock().replace(`ifOurs("'pexpire',KEYS[1],ARGV[2]")`, "redis.expire(key, ttl)"), "renews-own", "expire(", true},
		{"OK read as a Boolean", twin("lua").with("tryLock", okAsBoolean), "alone", "execute", true},
		{"a stamp for a lease", twin("setnx").withField("String stamp;").with("tryLock", byStamp).with("unlock", "if (stamp.equals(redis.opsForValue().get(key))) redis.delete(key);"), "slow-release", "delete", true},
		{"a timed tryLock that does not wait", timed("return tryLock();"), "timed-try-lock", "return tryLock()", false},
		{"a timed tryLock that lies", timed("return true;"), "timed-try-lock", "return true", true},
		{"a timed tryLock that waits for ever", timed("lock(); return true;"), "timed-try-lock", "lock();", true},
	})
}

func TestAReportTellsWhatIsMissingFromWhatNoLeaseCanDo(t *testing.T) {
	t.Parallel()
	r := report(t, newPlayer(t), from("lua").replace("l.TTL", "500*time.Millisecond"))
	if got := ids(r, course.Missing) + "; " + ids(r, course.Limit); got != "renewal re-entry fencing; freeze failover clock-jump" {
		t.Errorf("got %s", got)
	}
	if bounds := r.Bounds(i18n.English); r.Headline(i18n.English) != "No bug found" || !strings.Contains(bounds, "TTL of 0.5 s") {
		t.Errorf("it says %q, and %q", r.Headline(i18n.English), bounds)
	}
}

func TestEachSearchForABugSaysWhatItMustMeet(t *testing.T) {
	for _, p := range newPlayer(t).Course.Properties {
		if p.Group == course.Bug && slices.ContainsFunc(p.Searches, func(s course.Search) bool { return s.Sometimes == "" }) {
			t.Errorf("%s could be met by never being tried", p.ID)
		}
	}
}

func TestAPropertyThatNoRunTriesIsNotJudged(t *testing.T) {
	player := newPlayer(t)
	c, untried := player.Course, *player.Course.Property("errors")
	untried.Searches = slices.Clone(untried.Searches)
	untried.Searches[0].Sometimes = "failed-renewal"
	src, err := source.New(from("lua")...)
	testkit.Must(t, err)
	link := links.Workbench(c, versions.FromSource(src, c.Workbench.Version("lua")), sim.Params{})
	r, err := player.Judge.ReportOn(t.Context(), c, link, []*course.Property{&untried}, nil)
	if testkit.Must(t, err); r.NotJudged == nil || r.Status() != "unknown" {
		t.Errorf("the report is %s", r.Status())
	}
}
