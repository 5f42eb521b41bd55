package search

import (
	"cmp"
	"slices"

	"github.com/locklab-dev/locklab/internal/engine/digest"
	"github.com/locklab-dev/locklab/internal/engine/explore"
	"github.com/locklab-dev/locklab/internal/engine/process"
	"github.com/locklab-dev/locklab/internal/engine/sim"
)

const none = -1

// state is what is kept of a world once it has been expanded.
type state struct {
	parent  int32
	usual   int32 // where it goes when nobody chooses, or none
	pick    uint16
	faults  uint8 // spent on the way here
	waiters uint32
}

// graph holds the states in the order found, which is by distance from the root.
type graph struct {
	Query
	explorer *explore.Explorer
	states   []state
	index    map[digest.Sum]int32
	frontier []*sim.World // the worlds of the last states
	paths    map[sim.Verdict][]int
	cutOff   bool // some run reached a limit
	// The states that are being expanded are depth steps from the root. The first that is further is at deeperFrom.
	depth, deeperFrom int32
	waitsAtBound      bool // in some state at MaxSteps

	tried                          []sim.ActionKind // the kinds of fault that were placed
	sold                           bool
	panicked, saleError, lockError string
}

func newGraph(q Query, explorer *explore.Explorer) *graph {
	g := &graph{Query: q, explorer: explorer, deeperFrom: 1, index: map[digest.Sum]int32{}, paths: map[sim.Verdict][]int{}}
	g.noteFailures(explorer.Root.Events, false) // code can panic before its first command
	g.visit(explorer.Root.World, state{parent: none})
	return g
}

func (g *graph) growing() bool {
	_, reached := g.paths[g.Goal]
	return len(g.frontier) > 0 && len(g.states) < g.Budget && !reached && g.panicked == "" &&
		(g.MaxReplayed == 0 || g.explorer.Replayed() < g.MaxReplayed)
}

func (g *graph) complete() bool { return len(g.frontier) == 0 && !g.cutOff }

// codeError returns a failure of the code that would make the verdicts meaningless.
func (g *graph) codeError() error {
	switch {
	case g.panicked != "":
		return &PanicError{g.panicked}
	case g.complete() && g.Step == 0 && !g.sold && g.saleError != "":
		return &NoSaleError{g.saleError}
	}
	return nil
}

// expand finds the successors of the oldest world in the frontier.
func (g *graph) expand() {
	at := int32(len(g.states) - len(g.frontier))
	world, spent := g.frontier[0], g.states[at].faults
	g.frontier[0], g.frontier = nil, g.frontier[1:]
	if world.AtLimit() {
		g.cutOff = true
		return
	}
	if at >= g.deeperFrom {
		g.depth, g.deeperFrom = g.depth+1, int32(len(g.states))
	}
	if g.MaxSteps > 0 && int(g.depth) >= g.MaxSteps {
		g.waitsAtBound = g.waitsAtBound || g.states[at].waiters != 0
		return
	}
	faults := g.Faults
	if int(spent) >= g.MaxFaults {
		faults = nil
	}
	for pick, choice := range g.explorer.Choices(world, faults, g.wanted(world, faults)) {
		if choice.World == nil {
			continue
		}
		next := state{parent: at, pick: uint16(pick), faults: spent}
		if choice.Fault {
			next.faults++
			if kind := choice.Action.Kind.Fault(); !slices.Contains(g.tried, kind) {
				g.tried = append(g.tried, kind)
			}
		}
		if to := g.visit(choice.World, next); choice.Usual {
			g.states[at].usual = to
		}
	}
	// Where all are blocked for good, the usual way onward is to stay.
	if s := &g.states[at]; s.usual == none && s.waiters != 0 {
		s.usual = at
	}
}

// wanted leaves out the faults that are out of bounds, and the moves that only mirror an earlier one.
func (g *graph) wanted(world *sim.World, faults []sim.ActionKind) func(sim.Action) bool {
	mirrors := g.Workers() > 1 && !g.NoSymmetry
	if !mirrors && !g.DuringSale {
		return nil
	}
	wholeServices := slices.ContainsFunc(faults, func(kind sim.ActionKind) bool { return sim.Shapes[kind].Target == sim.ServiceTarget })
	var seen []digest.Sum
	return func(a sim.Action) bool {
		if g.DuringSale && a.Kind != sim.Step && !world.InSale(a) {
			return false
		}
		if !mirrors {
			return true
		}
		like := world.Likeness(a, wholeServices)
		move := like.Text(string(a.Kind))
		if like != 0 && slices.Contains(seen, move) {
			return false
		}
		seen = append(seen, move)
		return true
	}
}

// visit notes what a world has broken, and adds it unless an equal state is known.
func (g *graph) visit(world *sim.World, s state) int32 {
	for _, verdict := range world.Broken() {
		if _, found := g.paths[verdict]; !found {
			g.paths[verdict] = g.pathTo(s)
		}
	}
	g.noteFailures(world.Events(), s.faults > 0)
	world.DropEvents()
	g.sold = g.sold || world.Sold() > 0

	key := world.Digest().Int(int64(s.faults))
	at, known := g.index[key]
	if !known {
		at, s.usual = int32(len(g.states)), none
		// While a delay is open, a world has no one way to go on, so it cannot be called stuck.
		if len(world.OpenDelays()) == 0 {
			s.waiters = world.Waiters()
		}
		g.index[key], g.states, g.frontier = at, append(g.states, s), append(g.frontier, world)
	}
	return at
}

// noteFailures keeps the first panic. With no fault to blame, it also keeps
// the first error that a sale returns, and the first that Lock does.
func (g *graph) noteFailures(events []sim.Event, faulty bool) {
	for i := range events {
		if e := &events[i]; e.Kind == sim.Panicked && !g.AllowPanics {
			g.panicked = cmp.Or(g.panicked, e.Error)
		} else if e.Kind == sim.Finished && !faulty {
			g.saleError = cmp.Or(g.saleError, e.Error)
			if e.FailedIn == process.Locking && len(g.Moves) == 0 {
				g.lockError = cmp.Or(g.lockError, e.Error)
			}
		}
	}
}

func (g *graph) pathTo(s state) []int {
	path := []int{}
	for ; s.parent != none; s = g.states[s.parent] {
		path = append(path, int(s.pick))
	}
	slices.Reverse(path)
	return path
}

// findStuck decides progress for every state at once: it is broken where some
// worker is waiting in every state of the usual way onward, and that way is a loop.
func (g *graph) findStuck() {
	if _, found := g.paths[sim.Progress]; found {
		return
	}
	walkedFrom := make([]int32, len(g.states)) // one more than the state at which the walk began
	for start := range g.states {
		if g.stuckFrom(int32(start), walkedFrom) {
			g.paths[sim.Progress] = g.pathTo(g.states[start])
			return
		}
	}
}

func (g *graph) stuckFrom(start int32, walkedFrom []int32) bool {
	waiting := g.states[start].waiters
	for at := start; waiting != 0 && at != none; at = g.states[at].usual {
		if walkedFrom[at] == start+1 {
			return true
		}
		walkedFrom[at] = start + 1
		waiting &= g.states[at].waiters
	}
	return false
}

// loops reports whether some run can go on for ever, as one does while a freeze or slow work has not been ended.
func (g *graph) loops() bool {
	walkedFrom := make([]int32, len(g.states))
	for start := range int32(len(g.states)) {
		at := start
		for ; at != none && walkedFrom[at] == 0; at = g.states[at].usual {
			walkedFrom[at] = start + 1
		}
		if at != none && walkedFrom[at] == start+1 {
			return true
		}
	}
	return false
}
