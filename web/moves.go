package web

import (
	"slices"
	"strconv"

	"github.com/locklab-dev/locklab/internal/course/narration"
	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/engine/console"
	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/engine/sim"
)

// target is something in the scene that can be tapped, with the moves that apply to it now.
type target struct {
	name     string // a worker's or a node's, as the scene's data-pick has it
	label    string
	isWorker bool
	moves    []offer
	// offersReplica says that a failover needs one to be added first.
	offersReplica bool
}

// offer is a button that makes a move.
type offer struct {
	sim.Action
	label string
}

// The faults, in the order that they are offered.
var (
	threadFaults = []sim.ActionKind{sim.Crash, sim.Restart, sim.Freeze, sim.Pause, sim.Slow, sim.Hang, sim.LostReply, sim.Error, sim.ErrorAfter, sim.LostMessage}
	nodeFaults   = []sim.ActionKind{sim.Failover, sim.NodeRestart, sim.ClockJump, sim.Outage}
)

// steps returns a Step for each worker, even one that cannot take it now, so that its
// button keeps its place. Then come any others that can be taken.
func (p page) steps() (steps []offer) {
	frame := p.main().frame
	for _, w := range frame.Workers {
		steps = append(steps, offer{sim.Action{Kind: sim.Step, Target: w.Name}, p.Say("action.step") + " " + w.Name})
	}
	for _, a := range frame.Actions {
		name := p.Say("action.step") + " " + narration.ThreadName(a.Target, p.Lang)
		switch {
		case a.Kind != sim.Step:
		case a.Target == sim.Replica:
			steps = append(steps, offer{a, p.Say("node.replicate")})
		case a.Text != "":
			steps = append(steps, offer{a, p.Say("break.way", "step", name, "n", a.Text)})
		case a.Target != sim.WorkerOf(a.Target):
			steps = append(steps, offer{a, name})
		}
	}
	return steps
}

// way is the number that a Step's request carries, for a thread that can go on in several ways.
func way(a sim.Action) int {
	n, _ := strconv.Atoi(a.Text) // the first way has no text
	return n
}

func (p page) targets() (targets []target) {
	frame := p.main().frame
	for _, w := range frame.Workers {
		targets = append(targets, target{name: w.Name, label: w.Name, isWorker: true, moves: p.workerMoves(w)})
	}
	for _, n := range frame.Nodes[1:] {
		t := target{name: n.Name, label: n.Name, moves: p.nodeMoves(n)}
		switch {
		case n.Name == sim.Replica:
			t.label = p.Say("scene.replica")
		case len(frame.LockNodes()) == 1:
			t.label, t.offersReplica = "Redis", frame.Replica() == nil && p.allows(sim.Failover)
		}
		if !n.Dead() || len(t.moves) > 0 {
			targets = append(targets, t)
		}
	}
	return targets
}

func (p page) workerMoves(w sim.Worker) (moves []offer) {
	for _, thread := range w.Threads() {
		for _, kind := range threadFaults {
			o := offer{sim.Action{Kind: kind, Target: thread.Target}, p.Say("action." + string(kind))}
			if thread.ID != w.ID {
				o.label = p.Say("break.of", "thread", narration.ThreadName(thread.Target, p.Lang), "move", o.label)
			} else if sim.Shapes[kind].Target == sim.ServiceTarget {
				o.Target = sim.ServiceOf(w.Name)
			}
			if p.offers(o.Action) {
				moves = append(moves, o)
			}
		}
	}
	return moves
}

func (p page) nodeMoves(n sim.Node) (moves []offer) {
	frame := p.main().frame
	if n.Name == sim.MainNode && n.SilentFor == 0 && p.allows(sim.Type) {
		for _, key := range slices.Concat(n.Keys, frame.Node(shop.Node).Keys) {
			line := console.Line([]string{"DEL", key.Name})
			moves = append(moves, offer{sim.Action{Kind: sim.Type, Text: line}, p.Say("break.delete", "key", keyspace.Quote(key.Name))})
		}
	}
	for _, kind := range nodeFaults {
		o := offer{sim.Action{Kind: kind, Target: n.Name}, p.Say("action." + string(kind))}
		if kind == sim.Failover && len(frame.LockNodes()) > 1 {
			o.label = p.Say("action.failover.one")
		} else if n.Name == sim.Replica {
			o.label = p.Say("node.hold-back")
		}
		if p.offers(o.Action) {
			moves = append(moves, o)
		}
	}
	return moves
}

func (p page) offers(a sim.Action) bool { return p.allows(a.Kind) && p.main().frame.Can(a) }
