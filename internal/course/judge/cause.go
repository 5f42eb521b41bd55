package judge

import (
	"slices"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/engine/process"
	"github.com/locklab-dev/locklab/internal/engine/sim"
)

// cause is a well-known mistake that a counterexample can show. A property says only what it took
// to break the lock, so a finding with a cause has that one's id, words, line and lesson instead.
type cause struct {
	id, lesson string
	// shownBy reports whether the last of some acts is the mistake, in a run that ends in the failure.
	shownBy func(f *Failure, acts []act) bool
}

var causes = []cause{
	{"refused-delete", "token", deletesWithoutHolding},
	{"refusal-as-yes", "setnx", takesRefusalForYes},
	{"short-renewal", "zero-ttl", renewalCutsLease},
	{"release-skipped", "stop-renewing", checkFailsBeforeRelease},
	{"stock-error", "errors", stockCommandFails},
}

// diagnose returns the earliest known mistake in a bug's run, and its line. The cause is nil if there is none.
func diagnose(f *Failure) (*cause, process.Line) {
	if f.Property.Group != course.Bug || f.Run == nil || f.Problem != nil || follows[f.Reason] == nil {
		return nil, process.Line{}
	}
	acts := actsIn(f.Run.Story, f.Run.Link.Step)
	for i, a := range acts {
		if c := slices.IndexFunc(causes, func(c cause) bool { return c.shownBy(f, acts[:i+1]) }); c >= 0 {
			return &causes[c], tellingLine(a, acts)
		}
	}
	return nil, process.Line{}
}

// deletesWithoutHolding leaves out a delete that follows a look at the key, since that is a try at breaking a stale lock.
func deletesWithoutHolding(_ *Failure, acts []act) bool {
	last := acts[len(acts)-1]
	if last.Kind != sim.DeletedOther || last.timer || last.phase != process.Locking {
		return false
	}
	for _, earlier := range slices.Backward(acts[:len(acts)-1]) {
		if earlier.Thread == last.Thread {
			return isRefusedSet(earlier)
		}
	}
	return false
}

func takesRefusalForYes(f *Failure, acts []act) bool {
	last := acts[len(acts)-1]
	frame := &f.Run.Story.Run.Frames[last.step]
	locked := frame.Event(sim.Locked)
	// A lock that goes in at its last try has given up waiting, and has not misread the reply.
	waited := f.Run.Story.Run.Frames[last.step-1].Worker(last.Thread).Waiting
	return isRefusedSet(last) && !waited && locked != nil && locked.Thread == last.Thread && !struck(*f.Run, last)
}

func isRefusedSet(a act) bool {
	return a.Kind == sim.Refused && (a.Command[0] == "SETNX" || a.Command[0] == "SET") && !a.Reply.IsError()
}

func renewalCutsLease(f *Failure, acts []act) bool {
	last := acts[len(acts)-1]
	if last.Kind != sim.Renewed || f.Reason == Reason(sim.Progress) {
		return false
	}
	after, _ := last.Keys.Get(last.Key.Name)
	return after.TTL > 0 && after.TTL < last.Key.TTL/10
}

// checkFailsBeforeRelease is for a holder whose last command only asks whose the key is.
func checkFailsBeforeRelease(f *Failure, acts []act) bool {
	last := acts[len(acts)-1]
	asks := len(last.Command) > 0 && slices.Contains([]string{"GET", "EXISTS", "HEXISTS", "HGET"}, last.Command[0])
	return f.Reason == Reason(sim.Progress) && asks && last.phase == process.Unlocking && !last.timer &&
		struck(*f.Run, last) && f.Run.Story.Run.Frames[last.step].Event(sim.Finished) != nil
}

// stockCommandFails is for a whole sale, whose own code sends the commands on the stock.
func stockCommandFails(f *Failure, acts []act) bool {
	last := acts[len(acts)-1]
	timedOut := last.Kind == sim.NeverRan || f.Run.Story.Run.Frames[last.step].Event(sim.TimedOut) != nil
	return f.Reason == Reason(shop.AddsUp) && last.Node == shop.Node && timedOut
}
