package versions

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"fmt"
	"slices"
	"sync"

	"github.com/locklab-dev/locklab/internal/engine/process"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/student/source"
	"github.com/locklab-dev/locklab/lock/stages"
)

// twinLinesJSON has the Java lines for each place that a Go thread can be parked. They come
// from a JVM's stacks, and are stored so that a page needs no JDK. A test works them out again.
//
//go:embed twinlines.json
var twinLinesJSON []byte

var twinLines = sync.OnceValue(func() (lines map[string][]int) {
	if err := json.Unmarshal(twinLinesJSON, &lines); err != nil {
		panic(err)
	}
	return lines
})

// twins has each built-in version as it is shown in Java, with each file at the index of the one that it stands for.
var twins = sync.OnceValue(func() map[*Version]*Version {
	all := map[*Version]*Version{}
	for _, v := range builtIn() {
		all[v] = newVersion(v.Name, v.Stage, v.Lock, stageFiles(stages.JavaSource, v.Stage, "*.java"), v.Setting)
	}
	return all
})

// FinishedJava returns the teaching lock as one class that needs only Spring.
func FinishedJava() File { return glob(stages.JavaSource, "java/RedisLock.java", "", LockRole)[0] }

// In returns the version to show to someone who reads a language. It still runs as Go. A
// version with no twin, such as a student's own, is shown as it was written.
func (v *Version) In(language source.Language) *Version {
	if language == source.Java {
		return cmp.Or(twins()[v], v)
	}
	return v
}

// Language returns what the version's files are written in.
func (v *Version) Language() source.Language { return v.LockFile().Language() }

// ShowsTwin reports whether the files are Java that stands for the Go that runs.
func (v *Version) ShowsTwin() bool { return !v.Own() && v.Language() == source.Java }

// Running returns the version with the files that really run. It undoes In.
func (v *Version) Running() *Version {
	if v.ShowsTwin() {
		return builtIn()[v.Name]
	}
	return v
}

// RunningTwin returns a version that really runs the Java twin, for checking it against the Go.
func (v *Version) RunningTwin() *Version {
	lock := &sourced{src: twins()[v].Editable(), like: v, threadsApart: true}
	return newVersion(v.Name+"@java", v.Stage, lock, lock.files(v.Stage), v.Setting)
}

// LinesOf returns a thread's lines within the version's files, innermost first.
func (v *Version) LinesOf(thread sim.Thread) (lines []process.Line) {
	if !v.ShowsTwin() {
		return slices.DeleteFunc(slices.Clone(thread.Stack.Lines()), func(line process.Line) bool { return v.FileAt(line.File) < 0 })
	}
	for _, role := range []Role{LockRole, SaleRole} {
		for _, number := range twinLines()[v.Running().PlaceIn(role, thread)] {
			lines = append(lines, process.Line{File: v.WithRole(role)[0].Path, Number: number})
		}
	}
	return lines
}

// NumbersIn returns the numbers of a thread's lines in the lock or in the sale, innermost first.
func (v *Version) NumbersIn(role Role, thread sim.Thread) (numbers []int) {
	for _, line := range thread.Stack.Lines() {
		if i := v.FileAt(line.File); i >= 0 && v.Files[i].Role == role {
			numbers = append(numbers, line.Number)
		}
	}
	return numbers
}

// PlaceIn names where a thread is within the lock or the sale, or is "" if it is not in there.
func (v *Version) PlaceIn(role Role, thread sim.Thread) string {
	numbers, file := v.NumbersIn(role, thread), v.WithRole(role)[0].Path
	switch {
	case len(numbers) == 0:
		return ""
	case role == SaleRole && thread.Phase == process.Unlocking:
		// Go shows a deferred call at whichever return it is leaving by. Java has one finally for them all.
		return fmt.Sprintf("%s unlocks at depth %d", file, len(numbers))
	case len(thread.Command) > 0 && slices.Contains([]string{"MULTI", "EXEC", "UNWATCH"}, thread.Command[0]):
		// go-redis sends these from within another call. In Java each has a line of its own.
		return fmt.Sprint(file, " ", numbers, " ", thread.Command[0])
	}
	return fmt.Sprint(file, " ", numbers)
}
