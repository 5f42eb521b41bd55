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
			for i, f := range r.Findings {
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
				if name, line := f.Place(); i == 0 && c.bugs != "" {
					file := f.Run.Story.Version.Files[f.Run.Story.Version.FileAt("yours/"+name)]
					if text := strings.Split(file.Text, "\n")[line-1]; !strings.Contains(text, c.at) {
						t.Errorf("%s is put down to %q, want %q", f.ID, text, c.at)
					}
				}
			}
		})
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
		{"a flag for the whole service", heldFlag(), "threads nested", "", false},
		{"a panic after an error", from("lua").replace("if took ||", "if err != nil { panic(err) }\nif took ||"), "errors", "panic(", true},
		{"an Unlock that does nothing", from("lua").with("Unlock", "return nil"), "alone", "Unlock(", false},
		{"a sound watchdog", markedLock(), "", "", false},
		{"the timer's own id", from("timerid"), "slow-work nested-lost-reply", "renew", true},
		{"a watchdog that checks no owner", markedLock().replace(renewOwn, "l.Redis.PExpire(ctx, l.Key, l.TTL).Err() != redis.Nil"), "renews-own", "PExpire", true},
		{"a watchdog that dies of an error", markedLock().replace("|| err != nil", "&& err == nil"), "renews-after-error", "Eval(", true},
		{"a watchdog that outlives its lock", from("idempotent"), "error-frees", "release", true},
		{"a counter that is deleted", from("fencing").replace("redis.call('DEL', key)", "redis.call('DEL', key, KEYS[2])"), "error-frees nested-lost-reply tokens-rise", "release", true},
	})
}

func TestAReportOnJavaTriesThreadsAndTryLock(t *testing.T) {
	t.Parallel()
	twin := func(stage string) lock {
		version, err := versions.Find(stage)
		testkit.Must(t, err)
		return version.In(source.Java).Editable().WithoutHints().Files()
	}
	timed := func(body string) lock {
		return twin("lua").replace("  @Override\n  public void unlock", "public boolean tryLock(long time, java.util.concurrent.TimeUnit unit) { "+body+" }\n  @Override\n  public void unlock")
	}
	wantReports(t, javatest.Player(t), []reportCase{
		{"the take-home class", lock{{Name: "RedisLock.java", Text: versions.FinishedJava().Text}}, "", "", true},
		{"no thread id", twin("lua").replace(` + ":" + Thread.currentThread().getId()`, ""), "threads-release", "execute", true},
		{"a timed tryLock that does not wait", timed("return tryLock();"), "timed-try-lock", "return tryLock()", false},
		{"a timed tryLock that lies", timed("return true;"), "timed-try-lock", "", true},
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
