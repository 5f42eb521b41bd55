package web

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/engine/process"
	"github.com/locklab-dev/locklab/internal/engine/sim"
)

// The timeline shows a window of steps, which keeps a long run readable and
// makes a late step cost what an early one does.
const (
	stepsBehind = 48
	stepsAhead  = 16
)

// chart is the timeline's window on a run.
type chart struct {
	frames   []sim.Frame // up to the step on show
	from, to time.Duration
}

func (p pane) window() (first, last int) {
	return max(p.Step-stepsBehind, 0), min(max(p.Step+stepsAhead, stepsBehind), len(p.Run.Frames)-1)
}

// chart covers the time that every pane's window does, so that two versions share a scale.
func (p page) chart(of pane) chart {
	from, to := time.Duration(0), time.Duration(math.MaxInt64)
	for _, side := range p.panes {
		first, last := side.window()
		from, to = max(from, side.Run.Frames[first].Time), min(to, side.Run.Frames[last].Time)
	}
	first, _ := of.window()
	atFrom, _ := of.Run.StepsAt(from)
	return chart{withFreezeStarts(of.Run.Frames[max(first, atFrom) : of.Step+1]), from, max(to, from+time.Second)}
}

// withFreezeStarts adds a frame for the start of each freeze that has none. A Wait
// move freezes threads and lets time pass in one step, so its frame comes too late.
func withFreezeStarts(frames []sim.Frame) []sim.Frame {
	for i := len(frames) - 1; i > 0; i-- {
		if first := frames[i].Event(sim.Frozen); first == nil || first.At == frames[i].Time {
			continue
		}
		start := frames[i-1]
		start.Events, start.Workers = nil, slices.Clone(start.Workers)
		for _, e := range frames[i].Events {
			for j := range start.Workers {
				if w := &start.Workers[j]; e.Kind == sim.Frozen && sim.ServiceOf(w.Name) == e.Thread {
					w.FrozenFor = e.Duration
				}
			}
		}
		frames = slices.Concat(frames[:i], []sim.Frame{start}, frames[i:])
	}
	return frames
}

func (c chart) now() time.Duration { return c.frames[len(c.frames)-1].Time }

// percent returns how far across the chart a time lies.
func (c chart) percent(t time.Duration) float64 {
	return 100 * float64(t-c.from) / float64(c.to-c.from)
}

func (c chart) x(t time.Duration) string { return asLength(c.percent(t)) }

func asLength(percent float64) string { return shortDecimal(percent) + "%" }

func shortDecimal(n float64) string { return strconv.FormatFloat(math.Round(n*100)/100, 'f', -1, 64) }

// span is a stretch of time through which something stayed the same.
type span struct {
	value    string
	from, to time.Duration
}

// spans cuts the window wherever a value changes, and leaves out where it is empty.
func (c chart) spans(value func(*sim.Frame) string) []span {
	var spans []span
	for i := range c.frames {
		f := &c.frames[i]
		if len(spans) > 0 {
			spans[len(spans)-1].to = f.Time
		}
		if v := value(f); len(spans) == 0 || spans[len(spans)-1].value != v {
			spans = append(spans, span{v, f.Time, f.Time})
		}
	}
	return slices.DeleteFunc(spans, func(s span) bool { return s.value == "" })
}

// width has a minimum, so that even the briefest span can be seen.
func (c chart) width(s span) float64 { return max(c.percent(s.to)-c.percent(s.from), 1.2) }

// label returns the long or the short label, as the span has room.
func (c chart) label(s span, long, short string) string {
	const letter = 2.4 // percent of a lane, on a projector
	needs := func(text string) float64 { return letter * float64(utf8.RuneCountInString(text)+1) }
	switch width := c.width(s); {
	case width > max(45, needs(long)):
		return long
	case width > needs(short):
		return short
	}
	return ""
}

func (c chart) activity(service int) []span {
	return c.spans(func(f *sim.Frame) string {
		switch s := &f.Workers[service]; {
		case s.Status == sim.Stuck:
			return "hung" + when(s.Believes, "-holding")
		case s.Holds == process.Shared && !s.Waiting:
			return "shares"
		case s.Believes && !s.Waiting:
			return "holds"
		case s.Believes:
			return "holds-waits"
		case s.Crashed:
			return "down"
		case s.Waiting:
			return "waits"
		case s.Status == sim.Working:
			return "works"
		}
		return ""
	})
}

func (c chart) freezes(service int) []span {
	return c.spans(func(f *sim.Frame) string { return when(f.Workers[service].FrozenFor > 0, "frozen") })
}

// timers leaves a gap for a freeze, which stops them too.
func (c chart) timers(service int) []span {
	return c.spans(func(f *sim.Frame) string {
		s := &f.Workers[service]
		return when(len(s.Timers) > 0 && s.FrozenFor == 0, "running")
	})
}

func (c chart) overlaps() []span {
	return c.spans(func(f *sim.Frame) string { return when(f.HoldersClash(), "two") })
}

func (c chart) owners() []span {
	return c.spans(func(f *sim.Frame) string { return f.Lock().Owner })
}

func (c chart) ownersOn(node int) []span {
	return c.spans(func(f *sim.Frame) string {
		if f.Nodes[node].SilentFor > 0 {
			return "silent"
		}
		key, _ := f.LockIn(f.Nodes[node].Keys)
		return key.Owner
	})
}

// pin is a moment marked on a lane.
type pin struct {
	at   time.Duration
	sign string
}

var pinSigns = map[sim.Kind]string{sim.Renewed: "●", sim.NotRenewed: "✗", sim.Crashed: "✗"}

func (c chart) pins(thread string) []pin {
	var pins []pin
	for i := range c.frames {
		for _, e := range c.frames[i].Events {
			if sign := pinSigns[e.Kind]; sign != "" && e.Thread == thread {
				pins = append(pins, pin{c.frames[i].Time, sign})
			}
		}
	}
	return pins
}

// curve returns the outline of the lock's TTL, in a box 100 wide and 100 high.
// A key with no TTL stays at the top.
func (c chart) curve(lease time.Duration) string {
	top := lease
	for i := range c.frames {
		top = max(top, c.frames[i].Lock().TTL)
	}
	var points []string
	point := func(t time.Duration, key keyspace.Key, elapsed time.Duration) {
		height := 100 * float64(max(key.TTL-elapsed, 0)) / float64(top)
		if key.Name != "" && key.TTL == 0 {
			height = 100
		}
		points = append(points, shortDecimal(c.percent(t))+","+strconv.Itoa(int(100.5-height)))
	}
	point(c.from, keyspace.Key{}, 0)
	for i := range c.frames {
		f := &c.frames[i]
		if i > 0 && f.Time > c.frames[i-1].Time {
			point(f.Time, c.frames[i-1].Lock(), f.Time-c.frames[i-1].Time)
		}
		point(f.Time, f.Lock(), 0)
	}
	point(c.now(), keyspace.Key{}, 0)
	return strings.Join(slices.Compact(points), " ")
}

func (c chart) withoutTTL() []span {
	return c.spans(func(f *sim.Frame) string { return when(f.Lock().Name != "" && f.Lock().TTL == 0, "immortal") })
}

// ticks returns round times across the window, at most six of them.
func (c chart) ticks() []time.Duration {
	gap := 100 * time.Millisecond
	for i := 0; (c.to-c.from)/gap > 5; i++ {
		gap = []time.Duration{gap * 2, gap * 5 / 2, gap * 2}[i%3]
	}
	var ticks []time.Duration
	for t := (c.from + gap - 1).Truncate(gap); t <= c.to; t += gap {
		ticks = append(ticks, t)
	}
	return ticks
}

func when(condition bool, value string) string {
	if condition {
		return value
	}
	return ""
}

// activityPhrase names a bar of the timeline. Where there is no lock, nobody can be said to hold one.
func (p pane) activityPhrase(activity string) string {
	if activity == "holds" && !p.Version.HasLock() {
		return "timeline.works"
	}
	return "timeline." + activity
}
