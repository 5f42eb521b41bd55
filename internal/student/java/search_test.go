package java_test

import (
	"context"
	"fmt"
	"os"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/engine/process"
	"github.com/locklab-dev/locklab/internal/engine/replay"
	"github.com/locklab-dev/locklab/internal/engine/search"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/student/source"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/javatest"
)

type bounds struct {
	services, threads, sales int
	faults                   string
}

var takeHome = []source.File{{Name: "RedisLock.java", Text: versions.FinishedJava().Text}}

// sample returns one of the locks in testdata.
func sample(t testing.TB, class string) (files []source.File) {
	t.Helper()
	for _, name := range []string{class + ".java", "Lease.java"} {
		text, err := os.ReadFile("testdata/" + name)
		testkit.Must(t, err)
		files = append(files, source.File{Name: name, Text: string(text)})
	}
	return files
}

func queryOf(t testing.TB, compiler versions.Compiler, files []source.File, ttl time.Duration, b bounds) search.Query {
	t.Helper()
	src, err := source.New(files...)
	testkit.Must(t, err)
	like, err := versions.Find("lua")
	testkit.Must(t, err)
	faults, err := search.ParseFaults(b.faults)
	testkit.Must(t, err)
	version := versions.FromSource(src, like)
	q := search.Query{Setup: version.SetupWith(compiler, version.ParamsWithTTL(b.services, ttl)), Faults: faults, MaxFaults: 1, Budget: 200_000}
	q.Threads = b.threads
	for i := range q.Clients {
		q.Clients[i].Sales = b.sales
	}
	return q
}

func runSearch(t testing.TB, q search.Query) search.Result {
	t.Helper()
	result, err := search.Run(t.Context(), nil, q, new(atomic.Int64))
	testkit.Must(t, err)
	return result
}

type searchCase struct {
	class string
	bounds
	verdict sim.Verdict
	want    search.Status
}

var searchCases = []searchCase{
	{"NoThreadId", bounds{2, 1, 1, "none"}, sim.Exclusion, search.Holds},
	{"NoThreadId", bounds{1, 2, 1, "none"}, sim.Exclusion, search.Broken},
	{"FailOpen", bounds{2, 2, 1, "none"}, sim.Exclusion, search.Holds},
	{"FailOpen", bounds{2, 1, 1, "error"}, sim.Exclusion, search.Broken},
	{"OnceWatchdog", bounds{2, 1, 1, "slow"}, sim.Exclusion, search.Holds},
	{"OnceWatchdog", bounds{2, 1, 2, "slow"}, sim.Exclusion, search.Broken},
	{"BusyExecutor", bounds{2, 1, 1, "slow"}, sim.Exclusion, search.Holds},
	{"BusyExecutor", bounds{2, 1, 2, "slow"}, sim.Exclusion, search.Broken},
	{"SharedField", bounds{2, 1, 1, "none"}, sim.Exclusion, search.Holds},
	{"SharedField", bounds{2, 1, 1, "error"}, sim.Exclusion, search.Holds},
	{"SharedField", bounds{1, 2, 1, "none"}, sim.Exclusion, search.Broken},
	{"SameSeed", bounds{2, 1, 1, "slow"}, sim.Ownership, search.Broken},
	{"NanoStamp", bounds{1, 2, 1, "none"}, sim.Exclusion, search.Holds},
	{"NanoStamp", bounds{2, 1, 1, "none"}, sim.Exclusion, search.Broken},
	{"LocalFirst", bounds{2, 2, 1, "none"}, sim.Progress, search.Holds},
	{"LocalFirst", bounds{1, 2, 1, "error"}, sim.Progress, search.Broken},
	{"Waking", bounds{2, 1, 1, "error,crash"}, sim.Progress, search.Holds},
	{"Waking", bounds{1, 2, 1, "error,pause"}, sim.Exclusion, search.Holds},
	{"Optimistic", bounds{2, 1, 1, "freeze,error"}, sim.Ownership, search.Holds},
	{"NoSession", bounds{2, 1, 1, "freeze"}, sim.Ownership, search.Broken},
}

func (c searchCase) query(t *testing.T, compiler versions.Compiler) search.Query {
	t.Helper()
	q := queryOf(t, compiler, sample(t, c.class), 3*time.Second, c.bounds)
	q.Goal = c.verdict
	return q
}

func TestTheSearchBreaksEachWrongLockJustWhereItIsWrong(t *testing.T) {
	compiler := javatest.Compiler(t)
	for _, c := range searchCases {
		t.Run(fmt.Sprint(c.class, c.bounds), func(t *testing.T) {
			q := c.query(t, compiler)
			result := runSearch(t, q)
			finding := result.Findings[c.verdict]
			if finding.Status != c.want {
				t.Fatalf("%s is %s, want %s: %+v", c.verdict, finding.Status, c.want, result)
			}
			if c.want != search.Broken {
				return
			}
			run, err := replay.Record(t.Context(), nil, q.Setup, finding.Moves, []time.Duration{0})
			testkit.Must(t, err)
			if step := slices.IndexFunc(run.Frames, func(f sim.Frame) bool { return f.Broken.Has(c.verdict) }); step != finding.Steps {
				t.Errorf("the replay breaks %s at step %d, want %d: %v", c.verdict, step, finding.Steps, finding.Moves)
			}
		})
	}
}

func TestTheTakeHomeLockWithstandsTimeOutsAndThreads(t *testing.T) {
	compiler := javatest.Compiler(t)
	for _, b := range []bounds{{2, 1, 1, "error,pause,slow,crash"}, {1, 2, 1, "error,slow"}, {1, 1, 2, "error"}} {
		q := queryOf(t, compiler, takeHome, 30*time.Second, b)
		if result := runSearch(t, q); result.Status() != search.Holds || len(result.Untried) > 0 {
			t.Errorf("within %v: %+v", b, result)
		}
	}
}

// blind hides a host's Memory, so that the engine merges only what the same answers led to.
type blind struct{ sim.Sandbox }

func (b blind) Advance(call process.Call) ([]process.Snapshot, error) {
	snapshots, err := b.Sandbox.Advance(call)
	for i := range snapshots {
		snapshots[i].Memory, snapshots[i].Times = 0, nil
	}
	return snapshots, err
}

func TestMergingByMemoryChangesNoVerdict(t *testing.T) {
	compiler := javatest.Compiler(t)
	for _, c := range testkit.Pick(searchCases[len(searchCases)-5:], searchCases) {
		t.Run(fmt.Sprint(c.class, c.bounds), func(t *testing.T) {
			q := c.query(t, compiler)
			merged, isolate := runSearch(t, q), q.Isolate
			q.Isolate = func(ctx context.Context) (sim.Sandbox, error) {
				sandbox, err := isolate(ctx)
				return blind{sandbox}, err
			}
			plain := runSearch(t, q)
			got, want := merged.Findings[c.verdict], plain.Findings[c.verdict]
			if want.Status != search.Unknown && (got.Status != want.Status || got.Steps != want.Steps) {
				t.Errorf("it is %s in %d steps with Memory, and %s in %d without", got.Status, got.Steps, want.Status, want.Steps)
			}
			t.Logf("%d states, and %d without Memory: %s", merged.States, plain.States, want.Status)
		})
	}
}

// BenchmarkADozenSearches is what a report asks of one lock, on a JVM that has run before.
func BenchmarkADozenSearches(b *testing.B) {
	compiler := javatest.Compiler(b)
	dozen := []bounds{{1, 2, 1, "none"}, {1, 2, 1, "error"}, {1, 2, 1, "slow"}, {2, 1, 2, "slow"}, {2, 1, 2, "error"}}
	for _, fault := range []string{"crash", "freeze", "slow", "pause", "error", "lost-reply", "failover"} {
		dozen = append(dozen, bounds{2, 1, 1, fault})
	}
	for _, each := range dozen {
		b.Run(fmt.Sprint(each), func(b *testing.B) {
			for b.Loop() {
				b.ReportMetric(float64(runSearch(b, queryOf(b, compiler, takeHome, 30*time.Second, each)).States), "states")
			}
		})
	}
}
