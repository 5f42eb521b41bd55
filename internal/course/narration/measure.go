package narration

import (
	"strconv"
	"time"

	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/i18n"
)

// Measure is a figure that a side trip compares, in place of a verdict.
type Measure string

// The measures.
const (
	Depth  Measure = "depth"  // calls open in the stage's code, on the deepest stack
	Sent   Measure = "sent"   // commands so far
	Waited Measure = "waited" // milliseconds so far, by all waiters together
	Timers Measure = "timers" // timers that are set or running
)

var measures = map[Measure]func(*versions.Version, *sim.Frame) int{
	Sent:   func(_ *versions.Version, f *sim.Frame) int { return f.Sent },
	Waited: func(_ *versions.Version, f *sim.Frame) int { return int(f.Waited.Milliseconds()) },
	Depth: func(v *versions.Version, f *sim.Frame) (deepest int) {
		for _, s := range f.Workers {
			deepest = max(deepest, stageDepth(v, s.Thread))
		}
		return deepest
	},
	Timers: func(_ *versions.Version, f *sim.Frame) (live int) {
		for _, s := range f.Workers {
			live += len(s.Timers)
		}
		return live
	},
}

// Exists reports whether m is one of the measures.
func (m Measure) Exists() bool { return measures[m] != nil }

// Of reads the measure from a frame.
func (m Measure) Of(v *versions.Version, f *sim.Frame) int { return measures[m](v, f) }

// Format writes one of the measure's values.
func (m Measure) Format(value int, lang i18n.Lang) string {
	if m == Waited {
		return lang.Duration(time.Duration(value) * time.Millisecond)
	}
	return strconv.Itoa(value)
}

func stageDepth(v *versions.Version, t sim.Thread) int {
	depth := t.Stack.Recursion
	for _, line := range t.Stack.Lines() {
		if i := v.FileAt(line.File); i >= 0 && v.Files[i].Role == versions.LockRole {
			depth++
		}
	}
	return depth
}
