package play_test

import (
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/engine/replay"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/testkit"
)

var consoleLines = []string{
	"DEL lock", "DEL lock stock", "SET lock mine", "SET lock mine PX 700", "PERSIST lock", "PEXPIRE lock 150", "PTTL lock",
	"HSET lock b 1 a 2", "HGETALL lock", "DECR stock", "SET stock x", "EXPIRE stock 2", "GET",
	`SET "a_b&c=d+e %#" "<script>\xff锁" EX 99999999999`,
}

// drawMillis draws from few round numbers, so that ties are common.
func drawMillis(t *rapid.T, label string, choices ...int) time.Duration {
	return time.Duration(rapid.SampledFrom(choices).Draw(t, label)) * time.Millisecond
}

// evenly shuffles first, since rapid favours the start of a list.
func evenly[T any](t *rapid.T, label string, choices []T) T {
	return rapid.SampledFrom(rapid.Permutation(choices).Draw(t, "order")).Draw(t, label)
}

func drawVersion(t *rapid.T) *versions.Version {
	stage := evenly(t, "stage", versions.Stages())
	v, err := versions.Find(stage + rapid.SampledFrom([]string{"", "+nested"}).Draw(t, "sale"))
	testkit.Must(t, err)
	return v
}

// drawLink draws any two versions and any numbers, under some scenario's faults.
func drawLink(t *rapid.T, player *play.Player) links.Link {
	lesson := rapid.SampledFrom(player.Course.Lessons).Draw(t, "lesson")
	link := links.Start(lesson, rapid.SampledFrom(lesson.Scenarios).Draw(t, "scenario"))
	link.Buggy, link.Fixed = drawVersion(t), drawVersion(t)
	link.Params = sim.Params{
		Data: shop.Stocked(rapid.SampledFrom([]int{10, 2, 0}).Draw(t, "stock")), TTL: drawMillis(t, "ttl", 1000, 3000, 300),
		Retry: drawMillis(t, "retry", 250, 100, 1000, 333), RenewEvery: drawMillis(t, "renew", 500, 1000, 250),
		Replica: rapid.Bool().Draw(t, "replica"),
	}
	for range rapid.IntRange(2, 4).Draw(t, "clients") {
		link.Clients = append(link.Clients, sim.Client{
			Arrive: drawMillis(t, "arrive", 0, 500, 1000, 1234), Work: drawMillis(t, "work", 1000, 0, 500, 3000),
			Sales: rapid.IntRange(1, 2).Draw(t, "sales"), Input: rapid.SampledFrom([]string{"", shop.Coupon}).Draw(t, "input"),
		})
	}
	if link.CheckMoves(link.Moves) != nil {
		link.Moves = nil
	}
	return link
}

func drawAction(t *rapid.T, f *sim.Frame) sim.Action {
	action := evenly(t, "action", f.Actions)
	if sim.Shapes[action.Kind].Timed {
		action.Duration = drawMillis(t, "duration", 1000, 1, 250, 3000, 12_000)
	}
	if sim.Shapes[action.Kind].Worded {
		action.Text = rapid.SampledFrom(consoleLines).Draw(t, "line")
		if slices.ContainsFunc(f.Nodes, func(n sim.Node) bool { return n.SilentFor > 0 }) {
			action.Text = "GET stock" // its node always answers
		}
	}
	return action
}

// move makes any move that can be made.
func move(t *rapid.T, s *play.Session) sim.Action {
	skipIfCutOff(t, s.Replay.Run)
	action := drawAction(t, s.Frame())
	testkit.Must(t, s.Move(ctx, action))
	return action
}

// skipIfCutOff drops a case in which a run never reaches the times that are asked of it.
func skipIfCutOff(t *rapid.T, run *replay.Run) {
	if run.Ending == replay.CutOff {
		t.Skip("the run reached a limit")
	}
}

func otherSide(s *play.Session) links.Side {
	if s.Link.Side == links.Buggy {
		return links.Fixed
	}
	return links.Buggy
}

// click does one thing that a student might do.
func click(t *rapid.T, s *play.Session) {
	switch rapid.SampledFrom([]string{"move", "next", "seek", "flip", "move", "back", "end", "drop"}).Draw(t, "click") {
	case "move":
		move(t, s)
	case "next":
		testkit.Must(t, s.Seek(ctx, s.Link.Step+rapid.IntRange(1, 6).Draw(t, "steps")))
	case "back":
		testkit.Must(t, s.Seek(ctx, s.Link.Step-1))
	case "seek":
		testkit.Must(t, s.Seek(ctx, rapid.IntRange(0, s.LastStep()).Draw(t, "step")))
	case "end":
		testkit.Must(t, s.Seek(ctx, s.LastStep()))
	case "flip":
		testkit.Must(t, s.Flip(ctx, otherSide(s)))
	case "drop":
		if len(s.Link.Moves) > 0 {
			testkit.Must(t, s.RemoveMove(ctx, rapid.IntRange(0, len(s.Link.Moves)-1).Draw(t, "move")))
		}
	}
}

// afterEachClick checks a property wherever random clicks lead.
func afterEachClick(t *testing.T, player *play.Player, property func(*rapid.T, *play.Session)) {
	t.Helper()
	rapid.Check(t, func(t *rapid.T) {
		s, err := player.Open(ctx, drawLink(t, player))
		testkit.Must(t, err)
		for range 8 {
			click(t, s)
			t.Log(s.Link)
			property(t, s)
		}
	})
}
