package matrix_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"maps"
	"os"
	"slices"
	"testing"

	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/course/matrix"
	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/coursetest"
	"github.com/locklab-dev/locklab/internal/testkit/javatest"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
)

var update = flag.Bool("update", false, "rewrite matrix.json")

func TestStoredMatrixIsWhatTheSearchFinds(t *testing.T) {
	c := coursetest.Load(t)
	player := play.NewPlayer(c, redistest.Embedded(t))
	var rows []matrix.Row
	for _, name := range c.Versions() {
		version, _ := versions.Find(name)
		// A row with five nodes or three services has more states than all the others together.
		i := slices.IndexFunc(matrix.Rows(), func(row matrix.Row) bool { return row.Version == name })
		if i >= 0 && (version.Nodes > 1 || version.Clients() > 2) && !testkit.Exhaustive() && !*update {
			rows = append(rows, matrix.Rows()[i])
			continue
		}
		row, err := matrix.Compute(t.Context(), player, version)
		if err != nil {
			t.Fatal(err)
		}
		rows = append(rows, row)
	}
	var computed bytes.Buffer
	encoder := json.NewEncoder(&computed)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	if err := encoder.Encode(rows); err != nil {
		t.Fatal(err)
	}
	if *update {
		if err := os.WriteFile("matrix.json", computed.Bytes(), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if stored, _ := os.ReadFile("matrix.json"); !bytes.Equal(stored, computed.Bytes()) {
		t.Error("matrix.json is out of date: run go test ./internal/course/matrix -update, and read the diff")
	}
}

func TestAShortPauseBreaksTheWaiterThatMissesARelease(t *testing.T) {
	for version, want := range map[string]bool{"listen": true, "wake": false} {
		row := matrix.Rows()[slices.IndexFunc(matrix.Rows(), func(row matrix.Row) bool { return row.Version == version })]
		if _, stuck := row.Cells[slices.Index(matrix.Columns, sim.Pause)].Broken[sim.Progress]; stuck != want {
			t.Errorf("under a short pause %s is stuck: %v, want %v", version, stuck, want)
		}
	}
}

func TestEachJavaTwinHasItsStagesRow(t *testing.T) {
	player := javatest.Player(t)
	for _, want := range matrix.Rows() {
		version, _ := versions.Find(want.Version)
		if !testkit.Exhaustive() && !slices.Contains([]string{"expire", "token", "timerid", "fencing"}, want.Version) {
			continue
		}
		t.Run(want.Version, func(t *testing.T) {
			twin, err := matrix.Compute(t.Context(), player, version.RunningTwin())
			testkit.Must(t, err)
			for i, cell := range want.Cells {
				got := twin.Cells[i]
				if got, want := slices.Sorted(maps.Keys(got.Broken)), slices.Sorted(maps.Keys(cell.Broken)); !slices.Equal(got, want) {
					t.Errorf("under %q the Java breaks %v, and the Go %v", cell.Fault, got, want)
				}
				if got.Status != cell.Status {
					t.Errorf("under %q the Java is %s, and the Go %s", cell.Fault, got.Status, cell.Status)
				}
			}
		})
	}
}

func TestEveryCounterexampleReplaysOnRealRedis(t *testing.T) {
	c := coursetest.Load(t)
	player := play.NewPlayer(c, redistest.Connect(t, redistest.Start(t).Addr))
	replayed := 0
	for _, row := range matrix.Rows() {
		for _, cell := range row.Cells {
			for verdict, text := range cell.Broken {
				link, err := links.Parse(c, text)
				if err != nil {
					t.Fatal(err)
				}
				session, err := player.Open(t.Context(), link)
				if err != nil || !session.Frame().Broken.Has(verdict) {
					t.Errorf("%s does not break %s: %v", text, verdict, err)
				}
				replayed++
			}
		}
	}
	if replayed < len(matrix.Rows()) || replayed == 0 {
		t.Errorf("only %d counterexamples", replayed)
	}
}
