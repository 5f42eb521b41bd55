package scene

import (
	"strconv"

	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/engine/sim"
)

// blamed returns the thread that broke a verdict, or "".
func (b *builder) blamed(verdict sim.Verdict) string {
	if !b.frame.Broken.Has(verdict) {
		return ""
	}
	for _, e := range b.past[b.lastWhen(func(f *sim.Frame) bool { return !f.Broken.Has(verdict) })+1].Events {
		if e.Kind == sim.Broke && e.Verdict == verdict {
			return e.Thread
		}
	}
	return ""
}

// drawnInPlace are the verdicts that have a sign of their own. Any other gets the banner.
var drawnInPlace = sim.Verdicts{sim.Exclusion, sim.Ownership, sim.Progress, shop.AddsUp}

func (b *builder) banner() banner {
	if believers := b.frame.Believers(); b.frame.HoldersClash() && b.frame.Broken.Has(sim.Exclusion) {
		key := "two-holders"
		if !b.Version.HasLock() {
			key = "two-sales"
		}
		return banner{b.say(key, "names", b.Lang.List(believers), "n", strconv.Itoa(len(believers))), believers}
	}
	for _, verdict := range b.frame.Broken {
		if !drawnInPlace.Has(verdict) {
			return banner{b.say("broken", "verdict", b.Lang.Say("verdict."+string(verdict))), []string{sim.WorkerOf(b.blamed(verdict))}}
		}
	}
	return banner{}
}
