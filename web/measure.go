package web

import (
	"fmt"
	"strings"

	"github.com/locklab-dev/locklab/internal/course/narration"
)

// lowestScale keeps a measure that stays at 1 from filling its lane.
const lowestScale = 5

// scale returns the value at the top of a measure's lane. Two versions side by side share it.
func (p page) scale(m narration.Measure) int {
	top := lowestScale
	for _, side := range p.panes {
		first, last := side.window()
		for i := first; i <= last; i++ {
			top = max(top, m.Of(side.Version, &side.Run.Frames[i]))
		}
	}
	return top
}

// measureCurve is curve for a measure. Timers come and go at a step, and the
// others grow with every retry between two steps.
func (p pane) measureCurve(c chart, m narration.Measure, top int) string {
	var points strings.Builder
	y := 100.0
	fmt.Fprint(&points, "0,100 ")
	for i := range c.frames {
		f := &c.frames[i]
		if m == narration.Timers {
			fmt.Fprintf(&points, "%.1f,%.0f ", c.percent(f.Time), y)
		}
		y = 100 - 100*float64(m.Of(p.Version, f))/float64(top)
		fmt.Fprintf(&points, "%.1f,%.0f ", c.percent(f.Time), y)
	}
	fmt.Fprintf(&points, "%.1f,100", c.percent(c.now()))
	return points.String()
}

func (p pane) measured(m narration.Measure) string {
	return p.Say("measure."+string(m), "value", m.Format(m.Of(p.Version, p.frame), p.Lang))
}

func (p pane) peaks() string {
	var peaks []string
	for _, m := range p.Lesson.Measures {
		peaks = append(peaks, p.Say("measure."+string(m)+".peak", "value", m.Format(p.Peak(m, p.Step), p.Lang)))
	}
	return strings.Join(peaks, " · ")
}
