package replay

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/locklab-dev/locklab/internal/engine/console"
	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/engine/sim"
)

// errDisagrees means that Redis answered a command in two different ways.
var errDisagrees = errors.New("the same command got two different answers from Redis")

// Run is a run played to its end. It never changes, so it can be shared.
type Run struct {
	sim.Params
	Frames []sim.Frame
	Ending Ending
	Moves  []sim.Move
	// MoveSteps has the step at which each move's place came, or 0 if it never did.
	MoveSteps []int
	Size      int // an estimate of its bytes

	trails []Trail // one for each frame
}

// Last returns the final frame.
func (r *Run) Last() *sim.Frame { return &r.Frames[len(r.Frames)-1] }

// Applied reports whether move i was really made.
func (r *Run) Applied(i int) bool {
	return r.MoveSteps[i] > 0 && r.Frames[r.MoveSteps[i]].Event(sim.Skipped) == nil
}

// Branch returns MovesKept with a new move, which makes an action at the step.
func (r *Run) Branch(step int, action sim.Action, keep func(sim.Move) bool) []sim.Move {
	return slices.Insert(r.MovesKept(step, keep), len(r.MovesUpTo(step)), sim.Move{Action: action, Place: r.trails[step].Here(action)})
}

// MovesKept returns the moves made by a step, and then those still to come that keep accepts.
func (r *Run) MovesKept(step int, keep func(sim.Move) bool) []sim.Move {
	moves := r.MovesUpTo(step)
	for i, move := range r.Moves {
		if !r.madeBy(i, step) && keep(move) {
			moves = append(moves, move)
		}
	}
	return moves
}

// MovesUpTo returns the moves whose places have come by a step.
func (r *Run) MovesUpTo(step int) []sim.Move {
	var made []sim.Move
	for i, move := range r.Moves {
		if r.madeBy(i, step) {
			made = append(made, move)
		}
	}
	return made
}

func (r *Run) madeBy(move, step int) bool { return r.MoveSteps[move] > 0 && r.MoveSteps[move] <= step }

// Confirm sends a step's command to Redis again, with the keys and TTLs that
// it met, and checks that the answer is the one in the frame. What
// the console sent to the sandbox is left out.
func (r *Run) Confirm(ctx context.Context, redis keyspace.Redis, step int) error {
	for _, e := range r.Frames[step].Events {
		if e.Command == nil || e.Reply == "" || e.Kind == sim.Typed && typedScript(e) {
			continue
		}
		_, result, err := e.Session.Send(ctx, redis, e.Before, e.Command)
		if err != nil {
			return err
		}
		same := func(a, b keyspace.Key) bool { return a.Name == b.Name && a.TTL == b.TTL && a.SameValue(b) }
		if result.Reply != e.Reply || !slices.EqualFunc(result.Keys, e.Keys, same) {
			return fmt.Errorf("%w: %s", errDisagrees, e.Command[0])
		}
	}
	return nil
}

func typedScript(e sim.Event) bool {
	isScript := func(command []string) bool { return console.NeedsSandbox(command[0]) }
	return isScript(e.Command) || e.Session != nil && slices.ContainsFunc(e.Session.Conn.Queued(), isScript)
}
