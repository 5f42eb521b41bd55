package sim_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/engine/replay"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const (
	ms  = time.Millisecond
	sec = time.Second
)

func version(t *testing.T, name string) *versions.Version {
	t.Helper()
	v, err := versions.Find(name)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

// setup has a service for each arrival, with a second of work to do.
func setup(t *testing.T, name string, arrivals ...time.Duration) sim.Setup {
	t.Helper()
	params := sim.Params{Data: shop.Stocked(10), TTL: 3 * sec, Retry: 50 * ms, RenewEvery: sec}
	for _, arrive := range arrivals {
		params.Clients = append(params.Clients, sim.Client{Arrive: arrive, Work: sec, Sales: 1})
	}
	return sim.Setup{Workload: shop.Workload, Code: version(t, name).Setup(params).Code, Params: params}
}

func record(t *testing.T, s sim.Setup, moves ...sim.Move) *replay.Run {
	t.Helper()
	if err := s.CheckMoves(moves); err != nil {
		t.Fatal(err)
	}
	run, err := replay.Record(t.Context(), keyspace.NewCache(redistest.Embedded(t)), s, moves, nil)
	if err != nil {
		t.Fatal(err)
	}
	return run
}

// when places an action some time after A's first pass of a landmark.
func when(landmark sim.Landmark, delay time.Duration, a sim.Action) sim.Move {
	anchor := sim.Anchor{Thread: "A", Landmark: landmark, Occurrence: 1}
	if landmark == sim.RunStart {
		anchor.Thread = ""
	}
	return sim.Move{Action: a, Place: sim.Place{Anchor: anchor, Delay: delay}}
}

var (
	crashA   = sim.Action{Kind: sim.Crash, Target: "A"}
	restartA = sim.Action{Kind: sim.Restart, Target: "A"}
)

func freezeA(d time.Duration) sim.Action {
	return sim.Action{Kind: sim.Freeze, Target: "A", Duration: d}
}
func slowA(d time.Duration) sim.Action { return sim.Action{Kind: sim.Slow, Target: "A", Duration: d} }
func wait(d time.Duration) sim.Action  { return sim.Action{Kind: sim.Wait, Duration: d} }
func typed(line string) sim.Action     { return sim.Action{Kind: sim.Type, Text: line} }

// wantEvents compares the run's events of some kinds, each as "ms thread kind".
func wantEvents(t *testing.T, run *replay.Run, want string, kinds ...sim.Kind) {
	t.Helper()
	var got []string
	for _, f := range run.Frames {
		for _, e := range f.Events {
			if !slices.Contains(kinds, e.Kind) {
				continue
			}
			line := fmt.Sprint(f.Time.Milliseconds(), " ", e.Thread, " ", e.Kind, " ", e.Verdict)
			if e.Count > 0 {
				line += fmt.Sprint(" ×", e.Count)
			}
			got = append(got, strings.Join(strings.Fields(line), " "))
		}
	}
	if joined := strings.Join(got, ", "); joined != want {
		t.Errorf("events:\n got %s\nwant %s", joined, want)
	}
}

func wantEnd(t *testing.T, run *replay.Run, ending replay.Ending, broken ...sim.Verdict) {
	t.Helper()
	if got := run.Last().Broken.List(); run.Ending != ending || !slices.Equal(got, broken) {
		t.Errorf("ended %s with %v broken, want %s with %v", run.Ending, got, ending, broken)
	}
}
