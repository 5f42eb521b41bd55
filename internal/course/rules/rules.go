// Package rules has what the judge watches for in a search, beside the four verdicts that pages show.
package rules

import (
	"regexp"
	"slices"
	"strconv"

	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/engine/process"
	"github.com/locklab-dev/locklab/internal/engine/sim"
)

// The further verdicts.
const (
	NoPanic        sim.Verdict = "no-panic"        // broken by a panic, or by an exception that only a slip throws
	OwnRenewal     sim.Verdict = "own-renewal"     // broken when a background thread lengthens another service's lease
	LastingRenewal sim.Verdict = "lasting-renewal" // broken when a holder's lease ends, and nothing was going to renew it
	Unsubscribes   sim.Verdict = "unsubscribes"    // broken when a sale ends with two subscriptions open to one channel
	NoScript       sim.Verdict = "no-script"       // broken when the lock sends an EVAL
	LeaseKept      sim.Verdict = "lease-kept"      // broken when a holder's lease ends, for whatever reason
	// SparesHolder is ownership for a lock whose waiters write to the key, as INCR does: it is broken by deleting the key under a holder.
	SparesHolder sim.Verdict = "spares-holder"
	RisingTokens sim.Verdict = "rising-tokens" // broken when a new holder's token is not above all that the stock has seen
	// NotShutOut is progress for a lock that gives up: it is broken when Lock fails for a key that nobody is using.
	NotShutOut sim.Verdict = "not-shut-out"
)

// GaveUp is met by a run in which Lock returns an error, and no command had just failed.
const GaveUp sim.Verdict = "gave-up"

var verdicts = []sim.Property{
	{Verdict: NoPanic, BrokenBy: panics},
	{Verdict: OwnRenewal, BrokenBy: renewsAnothers},
	{Verdict: LastingRenewal, BrokenBy: func(w *sim.World, e *sim.Event) bool {
		return losesLease(w, e) && !w.HasTimer(e.Key.Owner)
	}},
	{Verdict: LeaseKept, BrokenBy: losesLease},
	{Verdict: SparesHolder, BrokenBy: func(w *sim.World, e *sim.Event) bool {
		return e.Kind == sim.DeletedOther && another(w, e, func(other *process.Worker) bool { return other.Believes() })
	}},
	{Verdict: Unsubscribes, BrokenBy: leavesSubscriptions},
	{Verdict: NoScript, BrokenBy: sendsScript},
	{Verdict: RisingTokens, BrokenBy: tokenDoesNotRise},
	{Verdict: NotShutOut, BrokenBy: func(w *sim.World, e *sim.Event) bool {
		if !givesUp(w, e) {
			return false
		}
		lease := w.Lease()
		return lease.Name != "" && lease.Owner != e.Thread && !usesLock(w.Worker(lease.Owner)) && w.Now() > 3*w.LeaseTime()
	}},
}

// witnesses are things that a search must meet in some run, or else it has not tried what it is for.
// Each is "broken" by the event that shows it.
var witnesses = []sim.Property{
	{Verdict: GaveUp, BrokenBy: givesUp},
	{Verdict: "contended", BrokenBy: func(w *sim.World, e *sim.Event) bool {
		return e.Kind == sim.Locked && another(w, e, func(other *process.Worker) bool { return other.Phase == process.Locking })
	}},
	{Verdict: "second-sale", BrokenBy: onLocked(func(w process.Worker) bool { return w.Sales > 0 })},
	{Verdict: "re-entered", BrokenBy: onLocked(func(w process.Worker) bool { return w.Locked > w.UnlockCalls+1 })},
	{Verdict: "second-holder", BrokenBy: func(w *sim.World, e *sim.Event) bool { return e.Kind == sim.Locked && w.Sold() > 0 }},
	{Verdict: "lease-lost", BrokenBy: func(w *sim.World, e *sim.Event) bool {
		return e.Kind == sim.Locked && another(w, e, func(other *process.Worker) bool { return other.Locked > other.Sales })
	}},
	{Verdict: "outlasted", BrokenBy: func(w *sim.World, e *sim.Event) bool { return e.Kind == sim.Worked && w.Now() >= w.LeaseTime() }},
	{Verdict: "paused", BrokenBy: func(_ *sim.World, e *sim.Event) bool { return e.Kind == sim.Resumed }},
	{Verdict: "resent", BrokenBy: func(_ *sim.World, e *sim.Event) bool { return e.Kind == sim.Resent }},
	{Verdict: "holder-crashed", BrokenBy: func(w *sim.World, e *sim.Event) bool {
		return e.Kind == sim.Crashed && sim.ServiceOf(w.Lease().Owner) == e.Thread
	}},
	{Verdict: "failed-take", BrokenBy: onFailure(process.Locking)},
	{Verdict: "failed-release", BrokenBy: onFailure(process.Unlocking)},
	{Verdict: "failed-renewal", BrokenBy: func(_ *sim.World, e *sim.Event) bool { return failed(e) && sim.WorkerOf(e.Thread) != e.Thread }},
}

// Verdicts and Witnesses name them all.
var (
	Verdicts  = (&sim.Workload{Properties: verdicts}).Verdicts()
	Witnesses = (&sim.Workload{Properties: witnesses}).Verdicts()
)

// AddedTo returns a workload that has them too.
func AddedTo(workload *sim.Workload) *sim.Workload {
	wider := *workload
	wider.Properties = slices.Concat(workload.Properties, verdicts, witnesses)
	return &wider
}

var slip = regexp.MustCompile(`NullPointerException|ClassCastException|NumberFormatException|IndexOutOfBoundsException`)

func panics(_ *sim.World, e *sim.Event) bool {
	return e.Kind == sim.Panicked || e.Kind == sim.Finished && e.Error != "" && e.FailedIn != process.Selling && slip.MatchString(e.Error)
}

// leavesSubscriptions allows one for each channel, since a service may keep that for all its waits.
func leavesSubscriptions(w *sim.World, e *sim.Event) bool {
	if e.Kind != sim.Finished {
		return false
	}
	channels := w.Channels(e.Thread)
	slices.Sort(channels)
	return len(channels) > len(slices.Compact(channels))
}

func sendsScript(_ *sim.World, e *sim.Event) bool {
	return e.Node == sim.MainNode && len(e.Command) > 0 && e.Command[0] == "EVAL"
}

func losesLease(w *sim.World, e *sim.Event) bool {
	return e.Kind == sim.Expired && e.Node == sim.MainNode && w.Lease().Name == "" && w.Worker(e.Key.Owner).Believes()
}

func renewsAnothers(_ *sim.World, e *sim.Event) bool {
	if e.Kind != sim.Renewed || e.Key.Name == "" || sim.ServiceOf(e.Key.Owner) == sim.ServiceOf(e.Thread) {
		return false
	}
	after, _ := e.Keys.Get(e.Key.Name)
	return after.TTL > e.Key.TTL || after.TTL == 0 && e.Key.TTL > 0
}

func tokenDoesNotRise(w *sim.World, e *sim.Event) bool {
	if e.Kind != sim.Locked {
		return false
	}
	_, data := w.Data()
	seen, err := strconv.ParseInt(shop.TokenIn(data), 10, 64)
	holder := w.Worker(e.Thread)
	return err == nil && holder.Locked == holder.UnlockCalls+1 && holder.Token <= seen
}

func givesUp(w *sim.World, e *sim.Event) bool {
	return e.Kind == sim.Finished && e.FailedIn == process.Locking && !slices.ContainsFunc(w.Events(), func(other sim.Event) bool { return failed(&other) })
}

func usesLock(w process.Worker) bool { return w.Phase != process.Selling || w.Locked > w.UnlockCalls }

func failed(e *sim.Event) bool { return e.Kind == sim.NeverRan || e.Kind == sim.TimedOut }

func another(w *sim.World, e *sim.Event, is func(*process.Worker) bool) bool {
	for name, other := range w.Workers() {
		if name != e.Thread && is(other) {
			return true
		}
	}
	return false
}

func onLocked(is func(process.Worker) bool) func(*sim.World, *sim.Event) bool {
	return func(w *sim.World, e *sim.Event) bool { return e.Kind == sim.Locked && is(w.Worker(e.Thread)) }
}

func onFailure(in process.Phase) func(*sim.World, *sim.Event) bool {
	return func(w *sim.World, e *sim.Event) bool {
		return failed(e) && sim.WorkerOf(e.Thread) == e.Thread && w.Worker(e.Thread).Phase == in
	}
}
