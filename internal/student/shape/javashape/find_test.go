package javashape_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/judge"
	"github.com/locklab-dev/locklab/internal/engine/search"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/student/shape"
	"github.com/locklab-dev/locklab/internal/student/shape/javashape"
	"github.com/locklab-dev/locklab/internal/student/source"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/coursetest"
	"github.com/locklab-dev/locklab/internal/testkit/javatest"
)

func open(t *testing.T, name string) source.Project {
	t.Helper()
	project, err := source.OpenProject(filepath.Join("testdata", name))
	testkit.Must(t, err)
	return project
}

func TestEachShapeIsJudgedAtItsOwnLines(t *testing.T) {
	j, c := javatest.Player(t).Judge, coursetest.Load(t)
	few := slices.DeleteFunc(slices.Clone(c.Properties), func(p *course.Property) bool {
		return !slices.Contains([]string{"rivals", "slow-release", "own-release", "timed-try-lock", "renewal"}, p.ID)
	})
	for _, tc := range []struct {
		path       string
		wishes     shape.Wishes
		take, bugs string
	}{
		{"Statics.java", shape.Wishes{}, "Statics.tryLock(key, id, ttl.toMillis())", "slow-release 23"},
		{"Token.java", shape.Wishes{}, "got = Token.acquire(key, ttl.toMillis())", ""},
		{"Handle.java", shape.Wishes{}, "got = lock.obtain(key, ttl)", "slow-release 15"},
		{"Callback.java", shape.Wishes{}, "lock.withLock(key, ", ""},
		{"Standard.java", shape.Wishes{}, "new Standard(ttl.toSeconds(), key, jedis)", "slow-release 28, timed-try-lock 31"},
		{"shop/src/main/java/shop/lock/Mutex.java", shape.Wishes{}, "RedisMutex", "slow-release 20"},
		{"Inline.java", shape.Wishes{Entry: "buy"}, "service.buy(1L)", "slow-release 26"},
		{"Inline.java", shape.Wishes{Entry: "careless", Stock: "tickets"}, "service.careless()", "rivals 32"},
		{"Misused.java", shape.Wishes{Entry: "sound"}, "service.sound(null)", ""},
		{"Misused.java", shape.Wishes{Entry: "unlocksAnyway"}, "", "unlock-not-held 36"},
		{"Misused.java", shape.Wishes{Entry: "leased"}, "", "lease-time 42"},
		{"Misused.java", shape.Wishes{Entry: "ignores"}, "", "ignored-result 52"},
		{"Outcomes.java", shape.Wishes{}, "lock.withLock(1L, new Guarding.Work() {", "slow-release 26"},
		{"Setters.java", shape.Wishes{}, "theTerms.setOwner(id); theTerms.setLease(ttl.toSeconds());", "own-release 21"},
		{"Stamped.java", shape.Wishes{}, "lock.lock(key, String.valueOf(deadline))", "slow-release 16"},
		{"Assembled.java", shape.Wishes{}, "bean(Assembled.class)", "slow-release 24"},
		{"Maker.java", shape.Wishes{}, "lock = service.getLock(key); lock.lock()", ""},
		{"Dressed.java", shape.Wishes{}, "lock.lock(key)", ""},
		{"Wrapped.java", shape.Wishes{}, "lock.lock(key)", "slow-release 38"},
		{"mall/orders/OrderLock.java", shape.Wishes{}, "lock.lock(key)", "slow-release 16"},
		{"Advice.java", shape.Wishes{Entry: "leased"}, "service.leased(null, null)", ""},
		{"Advice.java", shape.Wishes{Entry: "anyway"}, "service.anyway(null)", "refusal-as-yes 36"},
		{"Advice.java", shape.Wishes{Entry: "byOrder"}, "service.byOrder(null)", "slow-release 53"},
	} {
		t.Run(filepath.Base(tc.path)+tc.wishes.Entry, func(t *testing.T) {
			found, err := j.Find(t.Context(), c, open(t, tc.path), tc.wishes)
			testkit.Must(t, err)
			report, err := j.ReportOn(t.Context(), c, judge.Workbench(c, found.Source), few, nil)
			testkit.Must(t, errors.Join(err, report.NotJudged))
			var bugs []string
			for _, f := range report.Findings[:report.Count(course.Bug)] {
				_, line := f.Place()
				if bugs = append(bugs, fmt.Sprint(f.ID, " ", line)); f.Run == nil {
					t.Errorf("%s has no run", f.ID)
				}
			}
			if got := strings.Join(bugs, ", "); got != tc.bugs || !strings.Contains(found.Take, tc.take) || len(report.Caveats) > 0 {
				t.Errorf("%s has %q and the caveats %v, want %s with %q", found.Take, got, report.Caveats, tc.take, tc.bugs)
			}
		})
	}
}

func reportOn(t *testing.T, path string, wishes shape.Wishes, properties ...string) (judge.Report, error) {
	t.Helper()
	j, c := javatest.Player(t).Judge, coursetest.Load(t)
	found, err := j.Find(t.Context(), c, open(t, path), wishes)
	if err != nil {
		return judge.Report{}, err
	}
	few := slices.DeleteFunc(slices.Clone(c.Properties), func(p *course.Property) bool { return !slices.Contains(properties, p.ID) })
	report, err := j.ReportOn(t.Context(), c, judge.Workbench(c, found.Source), few, nil)
	return report, errors.Join(err, report.NotJudged)
}

func TestARandomIDTellsTwoThreadsApartAndAHostDoesNot(t *testing.T) {
	for take, want := range map[string]int{"lockByFraction": 0, "lockByNumber": 0, "lockByHost": 1} {
		report, err := reportOn(t, "Chance.java", shape.Wishes{Lock: take}, "threads-release")
		if err != nil || report.Count(course.Bug) != want || len(report.Caveats) != want {
			t.Errorf("%s has %v and the caveats %v, %v", take, report.Findings, report.Caveats, err)
		}
	}
}

func TestARenewalThatSpringStartsIsRun(t *testing.T) {
	for _, wishes := range []shape.Wishes{{Lock: "lockKept", Unlock: "release"}, {Lock: "lockListed", Unlock: "unlockListed"}} {
		if report, err := reportOn(t, "Background.java", wishes, "renewal"); err != nil || len(report.Findings) > 0 {
			t.Errorf("%s has %v, %v", wishes.Lock, report.Findings, err)
		}
	}
}

func TestABranchThatNeedsALibraryIsRefusedIfARunComesToIt(t *testing.T) {
	_, err := reportOn(t, "Wrapped.java", shape.Wishes{Lock: "lockWithNumber"})
	if problems, _ := errors.AsType[source.Problems](err); len(problems) != 1 || problems[0].Line != 29 || !strings.Contains(err.Error(), "databind.ObjectMapper") {
		t.Errorf("got %v", err)
	}
}

func TestAnOwnersIDFromBusinessIsNoConstant(t *testing.T) {
	project, err := source.ProjectOf(source.File{Name: "L.java", Text: `import org.springframework.data.redis.core.*;
		public class L { StringRedisTemplate redis; Orders orders; public void buy(Order order) {
			String buyer = order.getBuyer();
			String key = "lock:" + buyer;
			if (redis.opsForValue().setIfAbsent(key, buyer)) try { orders.add(order); } finally { redis.delete(key); } } }`})
	testkit.Must(t, err)
	_, err = javatest.Player(t).Judge.Find(t.Context(), coursetest.Load(t), project, shape.Wishes{})
	if problems, _ := errors.AsType[source.Problems](err); len(problems) != 1 || problems[0].Message.Key != "java.entry-needs" {
		t.Errorf("got %v", err)
	}
}

// The adapter's retry is a loop around the lock's own, and the search must see both repeat.
func TestAWaitThatGivesUpAndIsRetriedIsSeenToGoOnForEver(t *testing.T) {
	j, c := javatest.Player(t).Judge, coursetest.Load(t)
	for _, take := range []string{"untilDeadline", "threeTimes"} {
		found, err := j.Find(t.Context(), c, open(t, "Patient.java"), shape.Wishes{Lock: take})
		testkit.Must(t, err)
		link := judge.Workbench(c, found.Source)
		started, err := j.Start(link.Afresh(link.Yours.Params(2)), search.Query{Faults: []sim.ActionKind{sim.Crash}, MaxFaults: 1}, nil)
		testkit.Must(t, err)
		result, err := started.Result(t.Context())
		if started.Leave(); err != nil || result.Findings[sim.Progress].Status != search.Broken || result.GaveUp != "" {
			t.Errorf("%s: %+v, %v", take, result, err)
		}
	}
}

func TestAPasswordAndAnAddressStayOutOfTheSource(t *testing.T) {
	ways, err := javashape.Ways(t.Context(), javatest.Require(t), open(t, "Statics.java"), shape.Wishes{})
	testkit.Must(t, err)
	if text := fmt.Sprint(ways[0].Source.Files()); strings.Contains(text, "hunter2") || strings.Contains(text, "cache.invalid") || !strings.Contains(text, "jedis.del") {
		t.Error(text)
	}
}

func TestWhatCannotBeToldIsRefusedOnceAtItsLine(t *testing.T) {
	j, c := javatest.Player(t).Judge, coursetest.Load(t)
	const (
		heading = "import org.springframework.data.redis.core.*; public class L { StringRedisTemplate redis; public void unlock(String key) { redis.delete(key); }\n"
		take    = `redis.opsForValue().setIfAbsent(key, "1")`
	)
	for members, key := range map[string]string{
		`public String lock(String key) { return "busy"; }`:                                                                 "shape.result",
		`public String lock(String key) { return ` + take + ` ? "ok" : "busy"; }`:                                           "shape.result",
		`public int lock(String key) { return ` + take + ` ? 0 : 1; }`:                                                      "shape.result",
		`public boolean lock(String key, java.io.File f) { return ` + take + `; }`:                                          "shape.argument",
		`@Value("${ttl}") long ttl; public boolean lock(String key) { return ttl > 0 && ` + take + `; }`:                    "shape.unset",
		`@Around("a") public Object around(Point p) throws Throwable { return Locks.run(p::proceed); }`:                     "java.aspect-in-parts",
		`@Async void renew() {} public boolean lock(String key) { renew(); return ` + take + `; }`:                          "java.only-spring",
		`public boolean lock(String key) { Helper.a();` + "\n" + `Helper.b(); return ` + take + `; }`:                       "java.no-stand-in",
		`@Autowired java.util.concurrent.Executor e; public boolean lock(String key) { return e != null && ` + take + `; }`: "java.no-bean",
	} {
		project, err := source.ProjectOf(source.File{Name: "L.java", Text: heading + members + "}"})
		testkit.Must(t, err)
		_, err = j.Find(t.Context(), c, project, shape.Wishes{})
		if problems, _ := errors.AsType[source.Problems](err); len(problems) != 1 || problems[0].Line != 2 || problems[0].Message.Key != key {
			t.Errorf("%s: got %v, want %s at line 2", members, err, key)
		}
	}
}

// FuzzWays holds the finder and the compiler to an answer, whatever the text. It runs none of it.
func FuzzWays(f *testing.F) {
	toolchain := javatest.Require(f)
	names, err := filepath.Glob("testdata/*.java")
	testkit.Must(f, err)
	for _, name := range names {
		text, err := os.ReadFile(name)
		testkit.Must(f, err)
		f.Add(string(text))
	}
	f.Add("class A extends A { A(A a) {} A lock(A a) { return lock(a); } void unlock() { Jedis j; } }")
	f.Add("@Data @Builder record A(@Value(\"${\") int a) { synchronized native void lock(); } enum B {}")
	f.Add("class A { Jedis j; void a() { j.setnx(); b(); j.del(); } void b() { c(); } void c() { b(); } }")
	f.Fuzz(func(t *testing.T, text string) {
		project, err := source.ProjectOf(source.File{Name: "L.java", Text: text})
		testkit.Must(t, err)
		ways, err := javashape.Ways(t.Context(), toolchain, project, shape.Wishes{})
		if len(ways) > 0 && ways[0].Err == nil {
			_, err = toolchain.Compile(t.Context(), ways[0].Source)
		}
		if _, inSource := errors.AsType[source.Problems](err); err != nil && !inSource {
			t.Fatal(err)
		}
	})
}
