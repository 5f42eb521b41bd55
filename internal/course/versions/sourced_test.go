package versions_test

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/course/matrix"
	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/course/transcript"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/engine/replay"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/coursetest"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
)

func newPlayer(t *testing.T) *play.Player {
	t.Helper()
	return play.NewPlayer(coursetest.Load(t), redistest.Embedded(t))
}

// open reads a link back from its text, as another server would.
func open(t *testing.T, player *play.Player, text string) *play.Session {
	t.Helper()
	link, err := links.Parse(player.Course, text)
	testkit.Must(t, err)
	session, err := player.Open(t.Context(), link)
	testkit.Must(t, err)
	return session
}

func fromItsSource(v *versions.Version) *versions.Version {
	return versions.FromSource(v.Editable(), v)
}

// shown is what a page has of a run: the log, and at each step the keys and every thread's lines.
func shown(story course.Story) []string {
	lines := strings.Split(transcript.Text(story, i18n.English, false), "\n")
	for step, f := range story.Run.Frames {
		lines = append(lines, fmt.Sprintln(step, f.Time, f.Nodes, f.Broken, shop.StockIn(f.Data()), f.Sold, f.Sent, f.Actions))
		for _, s := range f.Workers {
			for _, t := range s.Threads() {
				text := fmt.Sprintln(step, s.Believes, s.Waiting, t.Name, t.Status, t.Phase, t.Left, t.Command, t.Error, t.Stack.Recursion)
				for _, line := range t.Stack.Lines() {
					if story.Version.FileAt(line.File) >= 0 {
						text += " " + path.Base(line.String())
					}
				}
				lines = append(lines, text)
			}
		}
	}
	return lines
}

// recordStepwise gives each of a service's workers a step of its own to wake in, as all code but a built-in stage gets.
func recordStepwise(t *testing.T, redis keyspace.Redis, setup sim.Setup, moves []sim.Move) *replay.Run {
	t.Helper()
	setup.BuiltIn = setup.BuiltIn && setup.Workers() == 1
	run, err := replay.Record(t.Context(), redis, setup, moves, nil)
	testkit.Must(t, err)
	return run
}

func TestEveryScenarioPlaysAlikeFromSource(t *testing.T) {
	player := newPlayer(t)
	played := map[string]bool{}
	for _, lesson := range player.Course.Lessons {
		for _, scenario := range lesson.Scenarios {
			for _, side := range []links.Side{links.Buggy, links.Fixed} {
				link := links.Start(lesson, scenario)
				link.Side = side
				version := link.Version(side)
				played[version.Stage] = true
				t.Run(lesson.ID+"/"+scenario.ID+"/"+version.Name, func(t *testing.T) {
					compiled := open(t, player, link.String()).Replay.Story
					if link.Workers() > 1 {
						compiled.Run = recordStepwise(t, redistest.Embedded(t), version.Setup(link.Params), link.Moves)
					}
					want, got := shown(compiled), shown(open(t, player, link.WithYours(fromItsSource(version)).String()).Replay.Story)
					for i := range min(len(got), len(want)) {
						if got[i] != want[i] {
							t.Fatalf("from source: %s\n   compiled: %s", got[i], want[i])
						}
					}
					if len(got) != len(want) {
						t.Errorf("%d lines from source, and %d compiled", len(got), len(want))
					}
				})
			}
		}
	}
	for _, stage := range versions.Stages() {
		if !played[stage] {
			t.Errorf("no scenario has the stage %s", stage)
		}
	}
}

func TestEveryRowOfTheMatrixIsAlikeFromSource(t *testing.T) {
	player := newPlayer(t)
	for _, want := range matrix.Rows() {
		if !testkit.Exhaustive() && !slices.Contains([]string{"token", "recursive", "cancel"}, want.Version) {
			continue
		}
		t.Run(want.Version, func(t *testing.T) {
			version, err := versions.Find(want.Version)
			testkit.Must(t, err)
			got, err := matrix.Compute(t.Context(), player, fromItsSource(version))
			testkit.Must(t, err)
			for i := range want.Cells {
				if got, want := outcome(t, player, got.Cells[i]), outcome(t, player, want.Cells[i]); got != want {
					t.Errorf("from source: %s\n   compiled: %s", got, want)
				}
			}
		})
	}
}

// outcome is a cell's status, and the moves and length of each shortest run.
func outcome(t *testing.T, player *play.Player, cell matrix.Cell) string {
	t.Helper()
	text := fmt.Sprintln(cell.Fault, cell.Status)
	for _, verdict := range slices.Sorted(maps.Keys(cell.Broken)) {
		link, err := links.Parse(player.Course, cell.Broken[verdict])
		testkit.Must(t, err)
		text += fmt.Sprintln(verdict, link.Step, link.Moves)
	}
	return text
}
