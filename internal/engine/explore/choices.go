package explore

import (
	"slices"
	"time"

	"github.com/locklab-dev/locklab/internal/engine/process"
	"github.com/locklab-dev/locklab/internal/engine/sim"
)

// Choice is one way for a world to take its next step.
type Choice struct {
	Action sim.Action // zero for a step that needs no move
	World  *sim.World
	// Usual marks the step that is taken when nobody chooses, and Fault one that spends a fault.
	Usual, Fault bool

	ended []sim.Delay
}

// Choices returns every next step, always in the same order: the usual one, the other threads,
// the ends of open delays, and last the given kinds of fault. It asks wanted, unless that is nil,
// about each one's move in turn. A step that is not wanted keeps its place, and has no World.
func (e *Explorer) Choices(w *sim.World, faults []sim.ActionKind, wanted func(sim.Action) bool) []Choice {
	after := func(a sim.Action) *sim.World {
		if wanted != nil && !wanted(a) {
			return nil
		}
		next := w.Clone()
		if d, ok := w.DelayOf(a); ok {
			next.Open(d)
		} else {
			next.Do(a, sim.Never)
		}
		return next
	}
	choices := schedules(w, wanted, after)
	for _, kind := range faults {
		for _, action := range e.placements(w, kind) {
			choices = append(choices, Choice{Action: action, World: after(action), Fault: true})
		}
	}
	return choices
}

// schedules returns the next steps that need no fault.
func schedules(w *sim.World, wanted func(sim.Action) bool, after func(sim.Action) *sim.World) []Choice {
	choices := make([]Choice, 0, 8)
	usual := Choice{World: w.Clone(), Usual: true}
	moved := usual.World.StepToNextState()
	timePassed := usual.World.Now() > w.Now()
	steps := w.Steps()
	if moved && !timePassed {
		// A replay might fold a retry away, unless a move asks for it.
		if w.MayFold(steps[0]) {
			usual.Action = steps[0]
		}
		if wanted != nil {
			wanted(steps[0]) // which is taken in any case
		}
		steps = steps[1:]
	}
	if moved {
		choices = append(choices, usual)
	}
	for _, action := range steps {
		choices = append(choices, Choice{Action: action, World: after(action)})
	}
	switch {
	case timePassed:
		return append(choices, endingsAround(w, usual.World.Now())...)
	case !moved:
		return endingsAtRest(w)
	}
	return choices
}

// placements returns the ways to make one kind of fault now. It leaves out
// those that would only do what the same fault does when made later.
func (e *Explorer) placements(w *sim.World, kind sim.ActionKind) []sim.Action {
	var actions []sim.Action
	switch sim.Shapes[kind].Target {
	case sim.NodeTarget:
		for _, n := range w.LockNodes() {
			actions = append(actions, nodePlacements(kind, n)...)
		}
	case sim.ThreadTarget:
		for _, step := range w.Steps() {
			if step.Text == "" {
				actions = append(actions, e.threadPlacements(kind, step.Target)...)
			}
		}
	case sim.WorkerTarget:
		for service := range e.simulator.Clients {
			for i := range e.simulator.Workers() {
				actions = append(actions, sim.Action{Kind: kind, Target: sim.WorkerName(service, i)})
			}
		}
	default:
		for service := range e.simulator.Clients {
			actions = append(actions, sim.Action{Kind: kind, Target: process.Name(service)})
		}
	}
	return slices.DeleteFunc(actions, func(a sim.Action) bool { return !w.Can(a) || !takesEffectNow(w, a) })
}

func takesEffectNow(w *sim.World, a sim.Action) bool {
	switch a.Kind {
	case sim.Freeze, sim.Slow:
		_, now := w.DelayOf(a)
		return now
	case sim.LostReply:
		return w.Can(sim.Action{Kind: sim.Error, Target: a.Target}) // which needs a command to send
	default:
		return true
	}
}

func (e *Explorer) threadPlacements(kind sim.ActionKind, thread string) []sim.Action {
	if kind == sim.Pause {
		return []sim.Action{{Kind: kind, Target: thread, Duration: e.simulator.ShortPause()}}
	}
	return []sim.Action{{Kind: sim.Error, Target: thread}, {Kind: sim.ErrorAfter, Target: thread}, {Kind: sim.LostMessage, Target: thread}}
}

func nodePlacements(kind sim.ActionKind, n sim.Node) []sim.Action {
	if kind != sim.ClockJump {
		return []sim.Action{{Kind: kind, Target: n.Name}}
	}
	var jumps []sim.Action
	for _, key := range n.Keys {
		for _, by := range []time.Duration{key.TTL, key.TTL - time.Millisecond} {
			if by > 0 && by <= sim.MaxDuration {
				jumps = append(jumps, sim.Action{Kind: kind, Target: n.Name, Duration: by})
			}
		}
	}
	return jumps
}
