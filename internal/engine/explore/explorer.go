// Package explore lists every way in which a world can go on, and turns a path
// through those choices back into moves that package replay can play.
package explore

import (
	"context"
	"slices"
	"time"

	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/engine/process"
	"github.com/locklab-dev/locklab/internal/engine/replay"
	"github.com/locklab-dev/locklab/internal/engine/sim"
)

// Explorer branches from one step of a run. It is not safe for concurrent use.
type Explorer struct {
	Root replay.Position

	simulator *sim.Simulator
}

// New replays a run up to a step. Close the explorer after use.
func New(ctx context.Context, redis keyspace.Redis, setup sim.Setup, moves []sim.Move, pauses []time.Duration, step int) (e *Explorer, err error) {
	defer process.CatchPanic(&err)
	s := sim.New(ctx, redis, setup, sim.Searching)
	defer func() {
		if e == nil {
			s.Close()
		}
	}()
	root := replay.Seek(s, moves, pauses, step)
	if err := s.Err(); err != nil {
		return nil, err
	}
	return &Explorer{root, s}, nil
}

// Close ends every coroutine.
func (e *Explorer) Close() { e.simulator.Close() }

// Size estimates the bytes that the explorer holds, apart from the worlds that it has returned.
func (e *Explorer) Size() int { return e.simulator.Size() }

// Err returns why the simulator gave up. Its worlds mean nothing after that.
func (e *Explorer) Err() error { return e.simulator.Err() }

// Verify is Simulator.Verify, for everything that has been explored.
func (e *Explorer) Verify(ctx context.Context) (needed process.Unfolding, rounds int, err error) {
	return e.simulator.Verify(ctx)
}

// VerifyWaits is Simulator.VerifyWaits, for everything that has been explored.
func (e *Explorer) VerifyWaits(ctx context.Context) (needed process.Unfolding, err error) {
	return e.simulator.VerifyWaits(ctx)
}

// Trace follows a path from the root, where each number picks one of a world's
// Choices. It returns all the moves of that run, and the first step's own
// action, which is zero if that step needs none.
func (e *Explorer) Trace(path []int, faults []sim.ActionKind) (moves []sim.Move, first sim.Action) {
	w, trail, moves := e.Root.World, e.Root.Trail.Clone(), slices.Clone(e.Root.Moves)
	type opening struct {
		move int
		from time.Duration
	}
	open := map[sim.Delay]opening{}
	for _, pick := range path {
		choice := e.Choices(w, faults, nil)[pick]
		if a := choice.Action; a.Kind != "" {
			if d, ok := w.DelayOf(a); ok {
				open[d] = opening{len(moves), choice.World.Began(d)}
			}
			moves = append(moves, sim.Move{Action: a, Place: trail.Here(a)})
		}
		w = choice.World
		for _, d := range choice.ended {
			moves[open[d].move].Duration = w.Now() - open[d].from
			delete(open, d)
		}
		trail.Follow(w.Now(), w.Events())
	}
	// A delay that is still open can have any length that outlasts the path.
	for d, o := range open {
		if d.Kind != sim.Pause { // which has its longest length already
			moves[o.move].Duration = max(w.Now()-o.from, 0).Truncate(time.Second) + time.Second
		}
	}
	if len(path) > 0 && e.Choices(e.Root.World, faults, nil)[path[0]].Action.Kind != "" {
		first = moves[len(e.Root.Moves)].Action
	}
	return moves, first
}

// Replayed is the simulator's.
func (e *Explorer) Replayed() int { return e.simulator.Replayed() }
