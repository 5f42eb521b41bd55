package links

import (
	"slices"
	"strings"

	"github.com/locklab-dev/locklab/internal/engine/sim"
)

// Tour returns the moves that type a console lesson's own commands, or nil unless the link has them all, in order.
// They are known by their text, since the real-time clock puts them off. Where a student has typed the
// same line too, the later is taken, so that those still to come are always the tour's.
func (l Link) Tour() (tour []sim.Move) {
	if !l.Lesson.Console || l.Scenario == nil {
		return nil
	}
	left := l.Scenario.Moves()
	for _, move := range slices.Backward(l.Moves) {
		if last := len(left) - 1; last >= 0 && SameAction(move.Action, left[last].Action) {
			tour, left = append(tour, move), left[:last]
		}
	}
	if len(left) > 0 {
		return nil
	}
	slices.Reverse(tour)
	return tour
}

// SameAction compares two actions. In a typed command it ignores the letter case
// of what follows the key, such as NX and EX.
func SameAction(a, b sim.Action) bool {
	fold := func(action sim.Action) sim.Action {
		if parts := strings.SplitN(action.Text, " ", 3); len(parts) == 3 {
			action.Text = parts[0] + " " + parts[1] + " " + strings.ToUpper(parts[2])
		}
		return action
	}
	return fold(a) == fold(b)
}
