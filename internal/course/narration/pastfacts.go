package narration

import (
	"slices"
	"strconv"

	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/engine/sim"
)

// lastRead is the stock that the event's service has in its memory.
func (v View) lastRead() string {
	read := v.latest(sim.WorkerOf(v.Thread), shop.Read)
	if read == nil {
		return ""
	}
	v.cause = read
	return v.reply()
}

// lastRenewal says whether the latest renewal by the key's owner worked.
func (v View) lastRenewal() string {
	if e := v.latest(sim.TimerOf(v.keyFound().Owner), sim.Renewed, sim.NotRenewed); e != nil {
		return string(e.Kind)
	}
	return "none"
}

// keyLosses are the events that can remove the lock's key. A clock jump is listed
// before expiry, so that it gets the blame when a step has both.
var keyLosses = []sim.Kind{
	sim.Typed, sim.FailedOver, sim.NodeDied, sim.NodeRestarted, sim.ClockJumped,
	sim.Expired, sim.Released, sim.DeletedOther, sim.Dropped,
}

// lastLoss is the event that last removed the lock's key, in this step or an earlier one.
func (v View) lastLoss() string {
	for step := v.step; step > 0; step-- {
		frame := &v.run.Frames[step]
		if frame.Lock().Name != "" || v.run.Frames[step-1].Lock().Name == "" {
			continue
		}
		for _, kind := range keyLosses {
			if frame.Event(kind) != nil {
				return string(kind)
			}
		}
	}
	return "none"
}

func (v View) delivery() string {
	switch frame := &v.run.Frames[v.step]; {
	case frame.Event(sim.Unanswered) != nil:
		return "unanswered"
	case frame.Event(sim.Resent) != nil:
		return "twice"
	case frame.Event(sim.TimedOut) != nil, frame.Event(sim.NeverRan) != nil:
		return "timed-out"
	}
	return "once"
}

// grants counts the nodes that have given the event's thread the lock in its
// current round, which starts at the first node. Unlike the fact "votes", it
// still counts a node whose key has since gone.
func (v View) grants() string {
	granted := 0
	for step := v.step; step >= 0; step-- {
		e := lastCommand(&v.run.Frames[step], v.Thread)
		if e == nil {
			continue
		}
		if e.Kind == sim.Took {
			granted++
		}
		if e.Node == sim.MainNode {
			break
		}
	}
	return strconv.Itoa(granted)
}

// lastCommand returns the command in a step whose reply a thread got, or nil.
func lastCommand(f *sim.Frame, thread string) *sim.Event {
	for i, e := range slices.Backward(f.Events) {
		if e.Thread == thread && e.Command != nil {
			return &f.Events[i]
		}
	}
	return nil
}

func (v View) stockTokenBy() string {
	key, _ := v.after.Node(shop.Node).Keys.Get(shop.TokenKey)
	return v.name(key.Owner)
}

// latest returns a thread's last event of some kinds before this step, or nil.
func (v View) latest(thread string, kinds ...sim.Kind) *sim.Event {
	for step := v.step - 1; step >= 0; step-- {
		events := v.run.Frames[step].Events
		for i := range events {
			if e := &events[i]; e.Thread == thread && slices.Contains(kinds, e.Kind) {
				return e
			}
		}
	}
	return nil
}

// countSoFar counts everyone's events of a kind, up to and including this step's.
func (v View) countSoFar(kind sim.Kind) (count int) {
	for _, frame := range v.run.Frames[:v.step+1] {
		for _, e := range frame.Events {
			if e.Kind == kind {
				count++
			}
		}
	}
	return count
}
