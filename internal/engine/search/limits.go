package search

import (
	"context"
	"errors"
	"time"

	"github.com/locklab-dev/locklab/internal/engine/explore"
	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/engine/meter"
)

// stateBytes is what a state keeps for good: its place in the list and in the index, with their spare capacity.
const stateBytes = 56

// size estimates the bytes that a search holds. Most are in the worlds of its frontier.
func (g *graph) size() int {
	return g.explorer.Size() + len(g.states)*stateBytes + len(g.frontier)*g.explorer.Root.World.Size()
}

// limitReached says why the graph is not complete. It is empty if the graph is.
func (g *graph) limitReached(ctx context.Context) Limit {
	switch {
	case g.complete():
		return ""
	case len(g.frontier) == 0:
		return RunLimit
	case ctx.Err() != nil:
		return limitOf(ctx)
	}
	return StateLimit
}

// limitOf says which limit ended a context.
func limitOf(ctx context.Context) Limit {
	if errors.Is(context.Cause(ctx), meter.ErrNoMemory) {
		return MemoryLimit
	}
	return TimeLimit
}

// cancelled reports whether nobody wants a result any more, which is not so after a limit.
func cancelled(ctx context.Context) bool { return errors.Is(context.Cause(ctx), context.Canceled) }

// outliveLimits returns a context that ends only if ctx is cancelled, so that a
// search which reaches a limit can still trace the runs that it has found.
func outliveLimits(ctx context.Context) (lasting context.Context, release func()) {
	lasting, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() {
		if cancelled(ctx) {
			cancel()
		}
	})
	return lasting, func() { stop(); cancel() }
}

// newExplorer replays a query's run up to its step. That replay may be long, so a
// limit of the budget stops it too. After it, the explorer lives as long as lasting.
func newExplorer(ctx, lasting context.Context, redis keyspace.Redis, q Query) (*explore.Explorer, error) {
	lasting, cancel := context.WithCancel(lasting)
	defer context.AfterFunc(ctx, func() {
		if errors.Is(ctx.Err(), context.Canceled) {
			cancel()
		}
	})()
	return explore.New(lasting, redis, q.Setup, q.Moves, []time.Duration{q.Pause}, q.Step)
}
