package play_test

import (
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/engine/replay"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
)

func record(t *rapid.T, redis keyspace.Redis, link links.Link, pauses ...time.Duration) *replay.Run {
	run, err := replay.Record(ctx, redis, link.Version(link.Side).Setup(link.Params), link.Moves, pauses)
	testkit.Must(t, err)
	return run
}

func TestTheSameMovesGiveTheSameFrames(t *testing.T) {
	player := newPlayer(t, redistest.Embedded(t))
	redistest.EachBackend(t, func(t *testing.T, redis keyspace.Server) {
		rapid.Check(t, func(t *rapid.T) {
			s, err := player.Open(ctx, drawLink(t, player))
			testkit.Must(t, err)
			for range 8 {
				click(t, s)
			}
			t.Log(s.Link)
			wantSameFrames(t, record(t, keyspace.NewCache(redis), s.Link, s.Link.Pause).Frames, s.Replay.Run.Frames)
		})
	})
}

func TestAMoveKeepsThePastAndIsTheNextStep(t *testing.T) {
	afterEachClick(t, newPlayer(t, redistest.Embedded(t)), func(t *rapid.T, s *play.Session) {
		step, past := s.Link.Step, s.Replay.Run.Frames[:s.Link.Step+1]
		action := move(t, s)
		t.Log(s.Link)
		run := s.Replay.Run
		wantSameFrames(t, run.Frames[:min(step+1, len(run.Frames))], past)
		made := slices.Index(run.MoveSteps, step+1)
		if s.Link.Step != step+1 || made < 0 || run.Moves[made].Action != action || !run.Applied(made) {
			t.Fatalf("%v at step %d led to step %d, with moves at %v", action, step, s.Link.Step, run.MoveSteps)
		}
	})
}

func TestBackThenNextChangesNothing(t *testing.T) {
	afterEachClick(t, newPlayer(t, redistest.Embedded(t)), func(t *rapid.T, s *play.Session) {
		// In a console lesson, Back is meant to take back the student's own move.
		if s.Link.Step == 0 || s.Link.Lesson.Console {
			return
		}
		link, frame := s.Link.String(), shown(s.Frame())
		testkit.Must(t, s.Do(ctx, play.Request{Op: "back"}))
		testkit.Must(t, s.Do(ctx, play.Request{Op: "next"}))
		if s.Link.String() != link || shown(s.Frame()) != frame {
			t.Fatalf("now at %s", s.Link)
		}
	})
}

func TestALinkOpensTheSameFrame(t *testing.T) {
	redis := redistest.Embedded(t)
	stranger := newPlayer(t, redis)
	afterEachClick(t, newPlayer(t, redis), func(t *rapid.T, s *play.Session) {
		opened := open(t, stranger, "http://localhost"+s.Link.String())
		if opened.Link.String() != s.Link.String() || !slices.Equal(opened.Link.Moves, s.Link.Moves) {
			t.Fatalf("it came back as %s", opened.Link)
		}
		wantSameFrames(t, []sim.Frame{*opened.Frame()}, []sim.Frame{*s.Frame()})
	})
}

func TestAFlipKeepsTheTimeAndFlippingBackTheStep(t *testing.T) {
	player := newPlayer(t, redistest.Embedded(t))
	afterEachClick(t, player, func(t *rapid.T, clicked *play.Session) {
		for _, side := range []links.Side{otherSide(clicked), links.Compare} {
			s := open(t, player, clicked.Link.String())
			testkit.Must(t, s.Flip(ctx, side))
			for _, view := range s.Views() {
				skipIfCutOff(t, view.Run)
				if got, want := view.Frame().Time, clicked.Frame().Time; got != want {
					t.Fatalf("%s shows %s at %v, want %v", s.Link, view.Side, got, want)
				}
			}
			testkit.Must(t, s.Flip(ctx, clicked.Link.Side))
			if s.Link.String() != clicked.Link.String() {
				t.Fatalf("came back from %s to %s", side, s.Link)
			}
		}
	})
}

func TestPausesChangeNoOutcome(t *testing.T) {
	redis := redistest.Embedded(t)
	cache := keyspace.NewCache(redis)
	afterEachClick(t, newPlayer(t, redis), func(t *rapid.T, s *play.Session) {
		var pauses []time.Duration
		for range 6 {
			near := s.Replay.Run.Frames[rapid.IntRange(0, s.LastStep()).Draw(t, "near step")].Time
			pauses = append(pauses, near+drawMillis(t, "offset", 1, 0, -1, 250, 777, 20_000))
		}
		skipIfCutOff(t, s.Replay.Run)
		got, want := record(t, cache, s.Link, pauses...).Last(), s.Replay.Run.Last()
		if !slices.Equal(got.Broken, want.Broken) || shop.StockIn(got.Data()) != shop.StockIn(want.Data()) || got.Sold != want.Sold {
			t.Fatalf("with pauses at %v it ends\n%s\nand not\n%s", pauses, shown(got), shown(want))
		}
	})
}

func TestVerdictsAgreeWithWhatEachFrameShows(t *testing.T) {
	afterEachClick(t, newPlayer(t, redistest.Embedded(t)), func(t *rapid.T, s *play.Session) {
		var earlier sim.Verdicts
		for step, f := range s.Replay.Run.Frames {
			switch {
			case len(f.Believers()) > 1 && !f.Broken.Has(sim.Exclusion):
				t.Fatalf("step %d: %v believe, and exclusion holds", step, f.Believers())
			case shop.StockIn(f.Data())+f.Sold != shop.StockIn(s.Link.Data) && !f.Broken.Has(shop.AddsUp):
				t.Fatalf("step %d: %d left and %d sold add up", step, shop.StockIn(f.Data()), f.Sold)
			case slices.ContainsFunc(earlier, func(v sim.Verdict) bool { return !f.Broken.Has(v) }):
				t.Fatalf("a broken verdict holds again at step %d", step)
			case step > 0 && s.Replay.Narrate(step, i18n.English).Head.Text == nil:
				t.Fatalf("nothing is said at step %d", step)
			}
			earlier = f.Broken
		}
	})
}
