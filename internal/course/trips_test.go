package course_test

import (
	"testing"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/narration"
)

func peakOf(story course.Story, m narration.Measure) int {
	return story.Peak(m, len(story.Run.Frames)-1)
}

func TestRecursionDeepensTheStackAndALoopDoesNot(t *testing.T) {
	p := embeddedFixture(t).playNamed(t, "retry", "recursion")
	// B is refused every 50 ms from 0.5 s to 2.5 s.
	const refusals = 41
	if depth := peakOf(p.buggy, narration.Depth); depth < refusals {
		t.Errorf("recursion is %d deep, want a call for each of %d refusals", depth, refusals)
	}
	if depth := peakOf(p.fixed, narration.Depth); depth != 1 {
		t.Errorf("the loop is %d deep, want 1", depth)
	}
	for _, m := range []narration.Measure{narration.Sent, narration.Waited} {
		if recursion, loop := peakOf(p.buggy, m), peakOf(p.fixed, m); recursion != loop {
			t.Errorf("%s is %d by recursion and %d by a loop, want the same", m, recursion, loop)
		}
	}
}

func TestNoSleepSendsFarMoreAndSavesLittle(t *testing.T) {
	p := embeddedFixture(t).playNamed(t, "retry", "no-sleep")
	// Each of the two sales takes the key, reads, writes and releases.
	const needed = 2 * 4
	spinning, sleeping := peakOf(p.buggy, narration.Sent)-needed, peakOf(p.fixed, narration.Sent)-needed
	if spinning < 45*sleeping || spinning > 55*sleeping {
		t.Errorf("%d failed tries with no sleep and %d with one, want about 50 times as many", spinning, sleeping)
	}
	saved := peakOf(p.fixed, narration.Waited) - peakOf(p.buggy, narration.Waited)
	if retry := int(p.fixed.Run.Retry.Milliseconds()); saved <= 0 || saved > retry {
		t.Errorf("no sleep saves %d ms of waiting, want some, and at most %d", saved, retry)
	}
}

func TestTimersPileUpUnlessUnlockCancelsThem(t *testing.T) {
	p := embeddedFixture(t).playNamed(t, "stop-renewing", "pooled-thread")
	if timers, sales := peakOf(p.buggy, narration.Timers), p.buggy.Run.Last().Sold; timers != sales {
		t.Errorf("renewal has up to %d timers, want one for each of %d sales", timers, sales)
	}
	if timers := peakOf(p.fixed, narration.Timers); timers != 1 {
		t.Errorf("cancel has up to %d timers, want 1", timers)
	}
	if piled, cancelled := peakOf(p.buggy, narration.Sent), peakOf(p.fixed, narration.Sent); piled <= cancelled {
		t.Errorf("renewal sends %d commands and cancel %d, want the old timers to cost some", piled, cancelled)
	}
	for _, story := range p.both() {
		if timers := narration.Timers.Of(story.Version, story.Run.Last()); timers != 0 {
			t.Errorf("%s ends with %d timers, want none once the thread is idle", story.Version.Name, timers)
		}
	}
}

func TestOneSaleHasOneTimerInBothVersions(t *testing.T) {
	for _, story := range embeddedFixture(t).playNamed(t, "stop-renewing", "calm").both() {
		if timers := peakOf(story, narration.Timers); timers != 1 {
			t.Errorf("%s has up to %d timers, want 1", story.Version.Name, timers)
		}
	}
}
