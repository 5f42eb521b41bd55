package play_test

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"
	"weak"

	"github.com/locklab-dev/locklab/internal/admit"
	"github.com/locklab-dev/locklab/internal/course/judge"
	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/engine/meter"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/coursetest"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
)

// longRun renews a lock until it is cut off at 5,000 steps.
const longRun = "/lessons/renewal?v=1&buggy=renewal&fixed=cancel&stock=10&ttl=3000&retry=50&renew=1000" +
	"&client=0.9000000.1&side=buggy&mode=guided&step=0"

func playerWithin(t *testing.T, b *admit.Queue) *play.Player {
	t.Helper()
	return play.NewPlayerWithin(coursetest.Load(t), redistest.Embedded(t), b, nil)
}

// forgetfulPlayer keeps no run in its cache, as if others had pushed each one out.
func forgetfulPlayer(t *testing.T) *play.Player {
	t.Helper()
	player := playerWithin(t, admit.New(admit.Default).WithRoom(admit.Runs, 0))
	player.Queue.WithRoom(admit.Runs, admit.Default) // the cache keeps the size that it was made with
	return player
}

// fill starts jobs of a size, which keep their slots until the test ends.
func fill(t *testing.T, queue *admit.Queue, kind admit.Kind, bytes, jobs int) {
	t.Helper()
	for range jobs {
		started := make(chan struct{}, 2)
		go func() {
			_ = queue.Do(t.Context(), kind, func(ctx context.Context) error { // it ends with the test
				meter.Of(ctx).Add(bytes)
				started <- struct{}{}
				<-t.Context().Done()
				return nil
			})
		}()
		<-started
	}
}

func TestARunsEstimatedSizeIsCloseToItsHeap(t *testing.T) {
	player := forgetfulPlayer(t)
	for _, link := range []string{
		longRun, "/lessons/renewal?scenario=long-work&side=fixed", "/lessons/redlock?scenario=split-vote&side=fixed", "/lessons/expire?scenario=pile-up",
		strings.NewReplacer("buggy=renewal", "buggy=fencing", "&client=0.9000000.1", strings.Repeat("&client=0.200000.2", 5), "retry=50", "retry=5000").Replace(longRun),
	} {
		// Enough copies are kept to stand out from whatever else is on the heap.
		estimate := open(t, player, link).Replay.Run.Size
		copies, before := make([]*play.Session, 1+3*admit.MB/estimate), testkit.LiveHeap()
		for i := range copies {
			copies[i] = open(t, player, link)
		}
		measured := (testkit.LiveHeap() - before) / len(copies)
		if ratio := float64(estimate) / float64(measured); ratio < 0.8 || ratio > 1.5 {
			t.Errorf("%s: estimated at %d bytes, and takes %d", copies[0].Link, estimate, measured)
		}
	}
}

func TestAnIdleSessionHoldsNoRunAndGoesOnFromItsLink(t *testing.T) {
	s := open(t, forgetfulPlayer(t), race)
	testkit.Must(t, s.Seek(ctx, 3))
	testkit.Must(t, s.Flip(ctx, links.Compare))
	run, frame, key := weak.Make(s.Replay.Run), shown(s.Frame()), s.RunKey()
	s.Idle()
	if runtime.GC(); run.Value() != nil {
		t.Error("the run is still in memory")
	}
	testkit.Must(t, s.Wake(ctx))
	if shown(s.Frame()) != frame || s.RunKey() != key {
		t.Errorf("it wakes at\n%s\nand not\n%s", shown(s.Frame()), frame)
	}
	if testkit.Must(t, s.Flip(ctx, links.Buggy)); s.Link.Step != 3 {
		t.Errorf("flipping back leads to step %d", s.Link.Step)
	}
}

func TestALongCompareIsReplayedOnce(t *testing.T) {
	player := newPlayer(t, redistest.Embedded(t))
	link := strings.Replace(longRun, "side=buggy", "side=compare", 1)
	instructor := open(t, player, link)
	testkit.Must(t, instructor.Seek(ctx, 4000))
	if follower := open(t, player, instructor.Link.String()); follower.Replay != instructor.Replay || follower.LastStep() < sim.MaxSteps {
		t.Errorf("a follower has a replay of their own, or one of only %d steps", follower.LastStep())
	}
}

func TestLessonsAndKnownRunsNeverWaitForOtherReplays(t *testing.T) {
	b := admit.New(admit.Default)
	player := playerWithin(t, b)
	s := open(t, player, race)
	s.Idle()
	fill(t, b, admit.Replay, 100*admit.MB, 1)
	fill(t, b, admit.Replay, 0, min(2*admit.Cores, 4))
	for _, lesson := range player.Course.Lessons {
		for _, side := range testkit.Pick([]links.Side{links.Fixed}, []links.Side{links.Buggy, links.Fixed, links.Compare}) {
			open(t, player, fmt.Sprintf("/lessons/%s?side=%s", lesson.ID, side))
		}
	}
	testkit.Must(t, s.Wake(ctx))
	testkit.Must(t, s.Do(ctx, play.Request{Op: "next"}))
}

func TestASearchWaitsForItsTurnUnlessACommandRunsIt(t *testing.T) {
	server := playerWithin(t, admit.New(admit.Default))
	link := open(t, server, race).Link
	fill(t, server.Queue, admit.Search, 0, min(admit.Cores, 2))
	impatient, cancel := context.WithTimeout(ctx, 20*time.Millisecond)
	defer cancel()
	if found, err := server.Judge.Verdicts(impatient, link, judge.Trial{}); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("with no room, a search saw %d states and gave %v", found.States, err)
	}
	if result, err := server.Judge.Verdicts(ctx, link, judge.Trial{Limits: &judge.Limits{Time: time.Minute}}); err != nil || result.States == 0 {
		t.Errorf("a command's search gave %+v, %v", result, err)
	}
}

func TestARunThatIsTooLargeIsRefusedAndThePlaceKept(t *testing.T) {
	crowd := strings.NewReplacer("&client=0.9000000.1", strings.Repeat("&client=0.1000.1", 5), "retry=50", "retry=1").Replace(longRun)
	player := playerWithin(t, admit.New(admit.Least))
	link := open(t, player, crowd).Link
	// Each retry of a student's own lock has a state of its own.
	s := open(t, player, link.WithYours(versions.FromSource(link.Buggy.Editable(), link.Buggy)).String())
	before := s.Link.String()
	err := s.SetKnob(ctx, play.Work, "A", "9000")
	wantProblem(t, err, "more than 48 MB")
	if wantReadable(t, err); s.Link.String() != before || admit.IsBusy(err) {
		t.Errorf("the refusal %v led to %s", err, s.Link)
	}
}
