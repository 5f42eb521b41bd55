package judge

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/rules"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/engine/process"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/student/source"
)

// ownLines returns a stack's lines in the lock's source, innermost first.
func ownLines(version *versions.Version, stack process.Stack) []process.Line {
	return slices.DeleteFunc(slices.Clone(stack.Lines()), func(line process.Line) bool {
		i := version.FileAt(line.File)
		return i < 0 || version.Files[i].Role != versions.LockRole || source.IsAdapter(line.File)
	})
}

// ownLine returns the first of ownLines, if there is one.
func ownLine(version *versions.Version, stack process.Stack) process.Line {
	return append(ownLines(version, stack), process.Line{})[0]
}

// act is something that a thread did, and where it stood just before.
type act struct {
	*sim.Event
	step  int
	phase process.Phase
	timer bool
	lines []process.Line
}

// actsIn returns what threads did in the lock's own code, as far as a step.
func actsIn(story course.Story, last int) (acts []act) {
	for step := 1; step <= last; step++ {
		for i := range story.Run.Frames[step].Events {
			e := &story.Run.Frames[step].Events[i]
			worker := story.Run.Frames[step-1].Worker(e.Thread)
			if worker == nil || e.Command == nil && e.Kind != sim.Paused && e.Kind != sim.TimerFired || e.Kind == sim.Retried {
				continue
			}
			for _, t := range worker.Threads() {
				if lines := ownLines(story.Version, t.Stack); t.ID == e.ThreadID && len(lines) > 0 {
					acts = append(acts, act{e, step, worker.Phase, t.Name != worker.Name, lines})
				}
			}
		}
	}
	return acts
}

var lineInText = regexp.MustCompile(`\(([^():\s]+):(\d+)\)$`)

// lineNamedIn returns the place that the text of a panic or an exception ends with, if any.
func lineNamedIn(text string) process.Line {
	at := lineInText.FindStringSubmatch(text)
	if at == nil {
		return process.Line{}
	}
	number, _ := strconv.Atoi(at[2]) // it is all digits
	return process.Line{File: at[1], Number: number}
}

// blame returns the line that a failure is put down to.
func blame(run Counterexample, reason Reason, way course.Blame) process.Line {
	frame := &run.Story.Run.Frames[run.Link.Step]
	if at := lineNamedIn(errorIn(frame)); reason == Reason(rules.NoPanic) && at.Number > 0 {
		return at
	}
	acts := actsIn(run.Story, run.Link.Step)
	took := func(a act) bool { return a.Kind == sim.Took }
	inLock := func(a act) bool { return !a.timer && a.phase == process.Locking }
	suspect := map[course.Blame]func(act) bool{
		course.BlameFault:   func(a act) bool { return struck(run, a) },
		course.BlameEntry:   inLock,
		course.BlameTake:    took,
		course.BlameRelease: func(a act) bool { return !a.timer && a.phase == process.Unlocking },
		course.BlameTimer:   func(a act) bool { return a.timer },
	}[way]
	switch sim.Verdict(reason) {
	case sim.Ownership, rules.SparesHolder:
		suspect = func(a act) bool { return a.Kind == sim.DeletedOther }
	case rules.OwnRenewal:
		suspect = func(a act) bool { return a.Kind == sim.Renewed }
	default:
	}
	for _, is := range []func(act) bool{suspect, took, inLock} {
		for _, a := range slices.Backward(acts) {
			if is(a) {
				return tellingLine(a, acts)
			}
		}
	}
	for _, worker := range frame.Workers {
		if worker.Methods != nil {
			return worker.Methods.Lock
		}
	}
	return process.Line{File: run.Story.Version.LockFile().Path}
}

// struck reports whether an act is the one that a fault fell on.
func struck(run Counterexample, a act) bool {
	if a.Kind == sim.Paused || a.Kind == sim.NeverRan {
		return true
	}
	// The event of a command that ran is followed by one that says what became of its reply.
	return slices.ContainsFunc(run.Story.Run.Frames, func(f sim.Frame) bool {
		return len(f.Events) > 0 && &f.Events[0] == a.Event && cmp.Or(f.Event(sim.TimedOut), f.Event(sim.Resent)) != nil
	})
}

// tellingLine skips the lines of a helper that taking, renewing and releasing all go through.
func tellingLine(a act, all []act) process.Line {
	for _, line := range a.lines {
		shared := func(other act) bool {
			return (other.timer != a.timer || !a.timer && other.phase != a.phase) && slices.Contains(other.lines, line)
		}
		if !slices.ContainsFunc(all, shared) {
			return line
		}
	}
	return a.lines[0]
}

// errorIn returns what a step's panic or failed sale said.
func errorIn(frame *sim.Frame) string {
	for _, e := range frame.Events {
		if e.Error != "" {
			return e.Error
		}
	}
	return ""
}
