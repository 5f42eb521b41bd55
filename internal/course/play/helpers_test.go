package play_test

import (
	"context"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"go.uber.org/goleak"
	"pgregory.net/rapid"

	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/coursetest"
)

func TestMain(m *testing.M) {
	// Flags are parsed later, so -rapid.seed and -rapid.checks can still search further.
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": testkit.Pick("12", "30")} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	goleak.VerifyTestMain(m)
}

var ctx = context.Background()

// race is two services and a crash, spelt out so that no lesson's edits change it.
const race = "/lessons/token?v=1&buggy=atomic&fixed=token&stock=10&ttl=3000&retry=50&renew=1000" +
	"&client=0.1000.1&client=500.1000.1&move=crash.B.0_B.read.1.0.0&side=buggy&mode=break&step=0"

func newPlayer(t rapid.TB, redis keyspace.Server) *play.Player {
	t.Helper()
	return play.NewPlayer(coursetest.Load(t), redis)
}

func open(t rapid.TB, player *play.Player, text string) *play.Session {
	t.Helper()
	link, err := links.Parse(player.Course, text)
	testkit.Must(t, err)
	session, err := player.Open(ctx, link)
	testkit.Must(t, err)
	return session
}

func typed(line string) sim.Action { return sim.Action{Kind: sim.Type, Text: line} }

// shown writes down all that a frame lets a page show.
func shown(f *sim.Frame) string {
	var text strings.Builder
	fmt.Fprintln(&text, f.Time, f.Nodes, f.Broken.List(), shop.StockIn(f.Data()), f.Sold, f.Sent, f.Actions)
	for _, e := range f.Events {
		fmt.Fprintln(&text, e.Kind, e.Thread, e.Node, e.Command, e.Reply, e.Keys, e.Key, e.Count, e.Duration, e.Error, e.Verdict)
	}
	for _, s := range f.Workers {
		fmt.Fprintln(&text, s.Name, s.UUID, s.Crashed, s.FrozenFor, s.Believes)
		for _, t := range slices.Concat([]sim.Thread{s.Thread}, s.Timers) {
			fmt.Fprintln(&text, t.Name, t.Status, t.Phase, t.Left, t.Command, t.Error, t.Stack.Recursion)
		}
	}
	return text.String()
}

func wantSameFrames(t rapid.TB, got, want []sim.Frame) {
	t.Helper()
	for step := range min(len(got), len(want)) {
		if a, b := shown(&got[step]), shown(&want[step]); a != b {
			t.Fatalf("step %d is\n%s\nand should be\n%s", step, a, b)
		}
	}
	if len(got) != len(want) {
		t.Fatalf("%d frames, want %d", len(got), len(want))
	}
}
