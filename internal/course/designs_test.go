package course_test

import (
	"testing"

	"github.com/locklab-dev/locklab/internal/course/narration"
	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/engine/sim"
)

func TestAReleaseThatIsSentAgainSparesTheWaiterTheTTL(t *testing.T) {
	p := embeddedFixture(t).playNamed(t, "errors", "failed-release")
	wantTimes(t, p.buggy.Run, "B", sim.Took, 3.1)
	wantTimes(t, p.fixed.Run, "B", sim.Took, 0.9)
}

func TestAWaiterWakesAtTheMessageOrElseAtTheTTL(t *testing.T) {
	fx := embeddedFixture(t)
	for scenario, at := range map[string]float64{"calm": 1, "too-early": 1.1, "lost-message": 3, "dead-holder": 3} {
		wantTimes(t, fx.playNamed(t, "wake", scenario).fixed.Run, "B", sim.Took, at)
	}
	// Each sale takes, reads, writes and releases. B also subscribes, and is refused before that and after.
	p := fx.playNamed(t, "wake", "polling")
	if polling, waking := peakOf(p.buggy, narration.Sent), peakOf(p.fixed, narration.Sent); polling != 8+48 || waking != 8+3 {
		t.Errorf("polling sends %d commands and waking %d", polling, waking)
	}
}

func TestAQueueLetsInTheFirstToComeAndNotTheFirstToAsk(t *testing.T) {
	fx := embeddedFixture(t)
	for _, story := range fx.playNamed(t, "fair", "calm").both() {
		wantTimes(t, story.Run, "B", sim.Took, 1.3)
		wantTimes(t, story.Run, "C", sim.Took, 2.6)
	}
	p := fx.playNamed(t, "fair", "passed-over")
	wantTimes(t, p.buggy.Run, "B", sim.Took, 4.2)
	wantTimes(t, p.fixed.Run, "B", sim.Took, 1.2)
}

func TestADeadReaderIsSweptOutAndTheHashPassesToTheLiveOne(t *testing.T) {
	run := embeddedFixture(t).playNamed(t, "read-write", "dead-reader").fixed.Run
	wantTimes(t, run, "C", sim.Evicted, 3.1)
	wantTimes(t, run, "C", sim.Took, 4.1)
	for _, frame := range run.Frames {
		if frame.Event(sim.Evicted) != nil && frame.Lock().Owner != "B" {
			t.Errorf("after the sweep the key is %s's", frame.Lock().Owner)
		}
	}
}

func TestSweepingOutAFrozenReaderIsNoWrongDelete(t *testing.T) {
	fx := embeddedFixture(t)
	p := fx.playNamed(t, "read-write", "dead-reader")
	moves := p.scenario.Moves()
	moves[0].Kind, moves[0].Duration = sim.Freeze, 2*p.fixed.Run.TTL
	run := fx.play(t, p.fixed.Lesson, "readwrite", p.scenario.Params(), moves).Run
	wantTimes(t, run, "C", sim.Evicted, 3.1)
	if broken := run.Last().Broken; broken.Has(sim.Ownership) || !broken.Has(sim.Exclusion) {
		t.Errorf("it breaks %v, want two holders and no wrong delete", broken)
	}
}

func TestOverlappingReadersKeepTheWriterOutUntilTheLastLeaves(t *testing.T) {
	wantTimes(t, embeddedFixture(t).playNamed(t, "read-write", "starved").fixed.Run, "B", sim.Took, 3.3)
}

func TestUnderWatchEachSaleAbortsOnceForEachThatIsAheadOfIt(t *testing.T) {
	run := embeddedFixture(t).playNamed(t, "watch", "crowd").fixed.Run
	for ahead, name := range []string{"A", "B", "C", "D"} {
		if aborts, reads := timesOf(run, name, sim.Aborted), timesOf(run, name, shop.Read); len(aborts) != ahead || len(reads) != ahead+1 {
			t.Errorf("%s aborts at %v and reads at %v, want %d aborts", name, aborts, reads, ahead)
		}
	}
}
