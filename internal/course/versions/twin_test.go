package versions_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/locklab-dev/locklab/internal/course/matrix"
	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/engine/process"
	"github.com/locklab-dev/locklab/internal/engine/replay"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/student/source"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/coursetest"
	"github.com/locklab-dev/locklab/internal/testkit/javatest"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
)

var update = flag.Bool("update", false, "rewrite twinlines.json")

type twinRun struct {
	name, version string
	params        sim.Params
	moves         []sim.Move
}

// twinRuns has every scenario, and then runs that take each stage and sale down its other paths.
func twinRuns(t *testing.T) (runs []twinRun) {
	c := coursetest.Load(t)
	for _, lesson := range c.Lessons {
		for _, s := range lesson.Scenarios {
			for _, version := range slices.Compact([]string{s.Buggy, s.Fixed}) {
				runs = append(runs, twinRun{lesson.ID + "/" + s.ID, version, s.Params(), s.Moves()})
			}
		}
	}
	for _, name := range slices.Concat(versions.Stages(), c.Versions()) {
		v, err := versions.Find(name)
		testkit.Must(t, err)
		params := v.Params(3)
		params.Data, params.Retry = shop.Stocked(2), params.TTL/5
		params.Clients[0].Work = params.TTL / 2
		runs = append(runs, twinRun{"sold out", name, params, nil})
		params = v.Params(2)
		params.Retry, params.Clients[0].Work = params.TTL/5, 4*params.TTL+time.Millisecond
		runs = append(runs, twinRun{"slow", name, params, nil})
	}
	return runs
}

// effects is what a frame must have in common with its twin's. The commands may differ, and the words of an error.
func effects(f sim.Frame) string {
	var out strings.Builder
	fmt.Fprintln(&out, f.Time, "stock", shop.StockIn(f.Data()), "sold", f.Sold, "broken", f.Broken.List(), "sent", f.Sent, f.Nodes)
	for _, e := range f.Events {
		if !e.IsOutput() { // the JVM host prints an exception that ends a timer
			fmt.Fprintln(&out, e.Kind, e.Thread, e.Node, e.Error != "", e.FailedIn)
		}
	}
	for _, s := range f.Workers {
		fmt.Fprintln(&out, s.Name, s.Believes, s.Told, s.Token, s.Waiting)
		for _, thread := range s.Threads() {
			fmt.Fprintln(&out, thread.Name, thread.Status, thread.Phase, thread.Left, thread.Stack.Recursion)
		}
	}
	return out.String()
}

func TestTwinsDoWhatTheGoDoes(t *testing.T) {
	compiler := javatest.Compiler(t)
	redis := keyspace.NewCache(redistest.Embedded(t))
	lines := map[string][]int{}
	for _, run := range twinRuns(t) {
		inGo, err := versions.Find(run.version)
		testkit.Must(t, err)
		inJava := inGo.RunningTwin()
		var runs [2]*replay.Run
		for i, v := range []*versions.Version{inGo, inJava} {
			runs[i] = recordStepwise(t, redis, v.SetupWith(compiler, run.params), run.moves)
		}
		frames := [2][]sim.Frame{runs[0].Frames, runs[1].Frames}
		// The engine cannot see into a JVM, so it plays one more round before it calls a run endless.
		if runs[0].Ending == replay.Endless {
			frames[0] = frames[0][:len(frames[0])-1]
			frames[1] = frames[1][:min(len(frames[0]), len(frames[1]))]
		}
		if len(frames[0]) != len(frames[1]) || runs[0].Ending != runs[1].Ending || !slices.Equal(runs[0].Last().Broken, runs[1].Last().Broken) {
			t.Errorf("%s, %s: it is %s after %d steps in Go, and %s after %d in Java", run.name, run.version, runs[0].Ending, len(frames[0]), runs[1].Ending, len(frames[1]))
		}
		for step := range min(len(frames[0]), len(frames[1])) {
			if want, got := effects(frames[0][step]), effects(frames[1][step]); got != want {
				t.Errorf("%s, %s, step %d:\nGo: %sJava: %s", run.name, run.version, step, want, got)
				break
			}
			pairLines(t, lines, inGo, inJava, frames[0][step], frames[1][step])
		}
	}

	var rows []string
	for _, place := range slices.Sorted(maps.Keys(lines)) {
		numbers, _ := json.Marshal(lines[place])
		rows = append(rows, fmt.Sprintf("  %q: %s", place, numbers))
	}
	computed := "{\n" + strings.Join(rows, ",\n") + "\n}\n"
	if *update {
		testkit.Must(t, os.WriteFile("twinlines.json", []byte(computed), 0o644))
	}
	if stored, _ := os.ReadFile("twinlines.json"); string(stored) != computed {
		t.Error("twinlines.json is out of date: run go test ./internal/course/versions -update")
	}
}

// pairLines notes where each Java thread is, under the place of its Go thread.
func pairLines(t *testing.T, lines map[string][]int, inGo, inJava *versions.Version, goFrame, javaFrame sim.Frame) {
	t.Helper()
	for i, service := range goFrame.Workers {
		for j, thread := range service.Threads() {
			for _, role := range []versions.Role{versions.LockRole, versions.SaleRole} {
				place, numbers := inGo.PlaceIn(role, thread), inJava.NumbersIn(role, javaFrame.Workers[i].Threads()[j])
				if known, seen := lines[place]; seen && !slices.Equal(known, numbers) || (place == "") != (numbers == nil) {
					t.Fatalf("%s: Go's place %q is at both %v and %v in Java", inGo.Name, place, known, numbers)
				}
				if place != "" {
					lines[place] = numbers
				}
			}
		}
	}
}

// The matrix's runs were not used to make the table, so they show whether it is complete.
func TestEveryThreadHasLinesInJavaWhereItHasThemInGo(t *testing.T) {
	player := play.NewPlayer(coursetest.Load(t), redistest.Embedded(t))
	for _, row := range matrix.Rows() {
		for _, cell := range row.Cells {
			for _, link := range cell.Broken {
				session, err := player.OpenText(t.Context(), link)
				testkit.Must(t, err)
				wantTwinLines(t, session.Replay.Version, session.Replay.Run)
			}
		}
	}
}

func wantTwinLines(t *testing.T, v *versions.Version, run *replay.Run) {
	t.Helper()
	files := func(lines []process.Line, in *versions.Version) (indexes []int) {
		for _, line := range lines {
			indexes = append(indexes, in.FileAt(line.File))
		}
		return slices.Compact(indexes)
	}
	twin := v.In(source.Java)
	for _, frame := range run.Frames {
		for _, service := range frame.Workers {
			for _, thread := range service.Threads() {
				if !slices.Equal(files(v.LinesOf(thread), v), files(twin.LinesOf(thread), twin)) {
					t.Fatalf("%s is at %v, and its twin at %v", v.Name, v.LinesOf(thread), twin.LinesOf(thread))
				}
			}
		}
	}
}

func TestTwinsCompileWithNoWarning(t *testing.T) {
	toolchain := javatest.Require(t)
	for _, stage := range versions.Stages() {
		v, _ := versions.Find(stage)
		if _, err := toolchain.Compile(t.Context(), v.In(source.Java).Editable(), "-Xlint:all", "-Werror"); err != nil {
			t.Errorf("%s: %v", stage, err)
		}
	}
}
