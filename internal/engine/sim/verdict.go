package sim

import (
	"slices"

	"github.com/locklab-dev/locklab/internal/engine/process"
)

// Verdict names a Property in links, lessons and JSON.
type Verdict string

// Property is something that must be true all through a run. Once broken, it stays broken.
type Property struct {
	Verdict Verdict
	// BrokenBy is asked of each event, just after it has happened. The event's thread gets the blame.
	BrokenBy func(w *World, e *Event) bool
}

// The verdicts on a lock, whatever it protects.
const (
	Exclusion Verdict = "exclusion" // broken when two workers hold the lock, and not both shared
	Ownership Verdict = "ownership" // broken when a thread deletes a key that another set
	Progress  Verdict = "progress"  // broken when a live worker waits for ever
)

// LockProperties has those verdicts. No event breaks Progress, which takes a look
// at the future: see JudgeProgress.
var LockProperties = []Property{
	{Exclusion, func(w *World, e *Event) bool { return e.Kind == Locked && w.holdsAgainstAnother(e.Thread) }},
	{Ownership, func(_ *World, e *Event) bool { return e.Kind == DeletedOther }},
	{Progress, func(*World, *Event) bool { return false }},
}

// Verdicts is a set of verdicts, in the order of the workload's properties. It is never changed in place.
type Verdicts []Verdict

// Has reports whether v is in the set.
func (set Verdicts) Has(v Verdict) bool { return slices.Contains(set, v) }

// List returns a copy of the set, which is never nil.
func (set Verdicts) List() []Verdict { return append([]Verdict{}, set...) }

// Verdicts names the workload's properties.
func (l *Workload) Verdicts() (all Verdicts) {
	for _, p := range l.Properties {
		all = append(all, p.Verdict)
	}
	return all
}

// Broken returns the verdicts that have broken so far.
func (w *World) Broken() Verdicts { return w.broken }

func (w *World) judge(event int) {
	for i := range w.sim.Properties {
		if p := &w.sim.Properties[i]; p.BrokenBy(w, &w.events[event]) {
			w.breakVerdict(p.Verdict, w.events[event].Thread)
		}
	}
}

// breakVerdict reports whether that is news. It is not if the workload does not have the verdict.
func (w *World) breakVerdict(v Verdict, thread string) bool {
	if w.broken.Has(v) || !w.sim.Verdicts().Has(v) {
		return false
	}
	w.broken = slices.DeleteFunc(w.sim.Verdicts(), func(other Verdict) bool { return other != v && !w.broken.Has(other) })
	w.events = append(w.events, Event{Kind: Broke, Verdict: v, Thread: thread, At: w.now})
	return true
}

func (w *World) holdsAgainstAnother(worker string) bool {
	s, index := w.worker(worker)
	holds := s.state.Workers[index].Holds
	for other, i := range w.workers() {
		theirs := other.state.Workers[i].Holds
		if (other != s || i != index) && min(holds, theirs) != process.NotHeld && max(holds, theirs) == process.Exclusive {
			return true
		}
	}
	return false
}

// JudgeProgress breaks the verdict if a worker has begun to wait in a call that will never
// return. Looking ahead is costly, so lookahead is called only if some worker is waiting.
func (w *World) JudgeProgress(lookahead func() *Lookahead) {
	for s, i := range w.workers() {
		if w.broken.Has(Progress) || !s.heldUp(i) {
			continue
		}
		if calls, stuck := lookahead().stuckIn[s.workerName(i)]; stuck && calls == s.state.Workers[i].Calls() && w.breakVerdict(Progress, s.workerName(i)) {
			w.sayWhoIsBlocked()
		}
	}
}

// sayWhoIsBlocked adds the blocked threads that the present step has not named.
func (w *World) sayWhoIsBlocked() {
	for i := range w.services {
		s := &w.services[i]
		for j := range s.state.Threads {
			t := &s.state.Threads[j]
			named := func(e Event) bool { return e.Kind == Blocked && e.Thread == s.threadName(t) && e.ThreadID == t.ID }
			if t.Blocked() && !slices.ContainsFunc(w.events, named) {
				w.emitBlocked(s, t)
			}
		}
	}
}
