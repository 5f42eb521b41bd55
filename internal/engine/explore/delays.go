package explore

import (
	"slices"
	"time"

	"github.com/locklab-dev/locklab/internal/engine/sim"
)

// endingsAround ends delays just before the next event, and at the same instant
// as it. The second stands for "just after", since at one instant keys expire
// first and threads go in every order.
func endingsAround(w *sim.World, event time.Duration) []Choice {
	return append(endingsAt(w, event-time.Millisecond), endingsAt(w, event)...)
}

// endingsAtRest ends delays as early as it can, in a world where nothing else is left to happen.
func endingsAtRest(w *sim.World) []Choice {
	var times []time.Duration
	for _, d := range w.OpenDelays() {
		times = append(times, max(w.Began(d), w.Now())+time.Millisecond)
	}
	slices.Sort(times)
	var choices []Choice
	for _, at := range slices.Compact(times) {
		choices = append(choices, endingsAt(w, at)...)
	}
	return choices
}

// endingsAt lets time pass to a moment, once for each set of delays that could end then.
func endingsAt(w *sim.World, at time.Duration) []Choice {
	open := slices.DeleteFunc(w.OpenDelays(), func(d sim.Delay) bool { return at <= max(w.Began(d), w.Now()) })
	var choices []Choice
	for set := 1; set < 1<<len(open); set++ {
		choice := Choice{World: w.Clone()}
		for i, d := range open {
			if set&(1<<i) != 0 {
				choice.World.End(d, at)
				choice.ended = append(choice.ended, d)
			}
		}
		choice.World.Wait(sim.Never)
		choices = append(choices, choice)
	}
	return choices
}
