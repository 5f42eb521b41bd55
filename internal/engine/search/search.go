// Package search tries every order of commands and every place for a fault, on
// the simulator that the pages use.
package search

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/engine/meter"
	"github.com/locklab-dev/locklab/internal/engine/process"
	"github.com/locklab-dev/locklab/internal/engine/sim"
)

// defaultBudget is the number of states after which a search gives up.
const defaultBudget = 3_000_000

// Query is what to search.
type Query struct {
	sim.Setup
	// The search starts from Step of the run with these Moves and this Pause.
	Moves []sim.Move
	Pause time.Duration
	Step  int

	Faults    []sim.ActionKind
	MaxFaults int
	// DuringSale lets a fault strike only a service that is between its Lock and its Unlock.
	DuringSale bool
	// Goal, if set, is the only verdict wanted. The search stops when it breaks.
	Goal sim.Verdict
	// Sometimes are verdicts that only show that something happens in some run, so none needs its moves.
	Sometimes sim.Verdicts
	// AllowPanics goes on after a panic, for a workload that has a property about that.
	AllowPanics bool
	// MaxSteps, if set, bounds the runs, for code whose state changes for ever, as a key does that each try adds to.
	// A verdict then holds if no run breaks it within that many steps, but progress cannot be told.
	MaxSteps int
	Budget   int
	// MaxReplayed, if set, is a second budget, for code whose states are few and dear. See process.Machine.
	MaxReplayed int
	// NoSymmetry tries a move on each of several like workers. It is for testing the search that does not.
	NoSymmetry bool
}

// Run searches breadth first, keeping seen up to date with the number of states.
// When ctx's deadline passes, or the search reaches a limit of the budget that it
// runs in, what is still undecided is Unknown.
func Run(ctx context.Context, redis keyspace.Redis, q Query, seen *atomic.Int64) (_ Result, err error) {
	defer process.CatchPanic(&err)
	for {
		result, err := attempt(ctx, redis, q, seen)
		miscount, again := errors.AsType[*unfoldError](err)
		if !again {
			return result, err
		}
		q.Unfolded = miscount.needed
	}
}

// unfoldError means that an attempt folded retries which the code tells apart.
type unfoldError struct{ needed process.Unfolding }

func (*unfoldError) Error() string { return "the retries must be unfolded further" }

func attempt(ctx context.Context, redis keyspace.Redis, q Query, seen *atomic.Int64) (Result, error) {
	lasting, release := outliveLimits(ctx)
	defer release()
	explorer, err := newExplorer(ctx, lasting, redis, q)
	if err != nil {
		return Result{}, err
	}
	defer explorer.Close()
	q.Budget = cmp.Or(q.Budget, defaultBudget)
	g, memory := newGraph(q, explorer), meter.Of(ctx)
	for g.growing() && ctx.Err() == nil && explorer.Err() == nil {
		g.expand()
		seen.Store(int64(len(g.states)))
		memory.Set(g.size())
	}
	g.findStuck()
	result := Result{States: len(g.states), GaveUp: g.limitReached(ctx), Counts: q.Unfolded != process.Unfolding{}, LockError: g.lockError}
	if err = explorer.Err(); err == nil && !cancelled(ctx) {
		err = g.verify(ctx, lasting, &result)
	}
	if cancelled(ctx) {
		return Result{}, ctx.Err()
	}
	if err := cmp.Or(err, g.codeError()); err != nil {
		return Result{}, err
	}
	g.report(&result)
	return result, explorer.Err()
}

// verify tests the loops that were folded on trust. The short test is finished even
// after a limit, since a run that was found by a wrong fold would not replay.
func (g *graph) verify(ctx, lasting context.Context, result *Result) error {
	needed, rounds, err := g.explorer.Verify(lasting)
	result.Rounds = rounds
	_, stuck := g.paths[sim.Progress]
	if err == nil && needed == g.Unfolded && rounds > 0 && g.complete() && !stuck && g.loops() {
		if needed, err = g.explorer.VerifyWaits(ctx); ctx.Err() != nil {
			result.GaveUp = limitOf(ctx)
			return nil //nolint:nilerr // a limit makes the verdicts unknown, and is no failure
		}
	}
	if err == nil && needed != g.Unfolded {
		return &unfoldError{needed}
	}
	return err
}

// report fills in what the graph says of each verdict and fault.
func (g *graph) report(result *Result) {
	result.Findings = map[sim.Verdict]Finding{}
	result.RunIsOver = g.complete() && len(g.states) == 1
	undecided := false
	for _, verdict := range g.Verdicts() {
		if g.Goal != "" && g.Goal != verdict {
			continue
		}
		finding := Finding{Status: Holds}
		if path, found := g.paths[verdict]; found {
			finding = Finding{Status: Broken, Steps: len(path)}
			if !g.Sometimes.Has(verdict) {
				finding.Moves, finding.First = g.explorer.Trace(path, g.Faults)
			}
		} else if result.GaveUp != "" || verdict == sim.Progress && g.waitsAtBound {
			finding.Status, undecided = Unknown, true
		}
		result.Findings[verdict] = finding
	}
	if !undecided {
		result.GaveUp = ""
	} else if result.GaveUp == "" {
		result.GaveUp = RunLimit
	}
	if g.complete() && g.MaxFaults > 0 {
		result.Untried = slices.DeleteFunc(slices.Clone(g.Faults), func(kind sim.ActionKind) bool { return slices.Contains(g.tried, kind) })
	}
}
