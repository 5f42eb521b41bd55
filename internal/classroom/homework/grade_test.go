package homework_test

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/locklab-dev/locklab/internal/classroom/homework"
	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/student/source"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/coursetest"
	"github.com/locklab-dev/locklab/internal/testkit/javatest"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
)

func newPlayer(t *testing.T) *play.Player {
	t.Helper()
	c := coursetest.Load(t)
	return play.NewPlayer(c, redistest.Embedded(t))
}

// marks spells the cells of a file's row that are not empty, after the name.
func marks(t *testing.T, player *play.Player, file string) string {
	t.Helper()
	graded := homework.Grade(t.Context(), player, read(t, file))
	row := graded.Row
	var cells []string
	for i, column := range homework.Header(player) {
		if i > 0 && row[i] != "" && !strings.HasPrefix(column, "lesson/") && row[i]+column != "0exercises passed" {
			cells = append(cells, fmt.Sprint(row[i], " ", strings.TrimPrefix(column, "challenge/")))
		}
	}
	return strings.Join(cells, ", ")
}

func TestOnlyWhatItsRunBearsOutEarnsAMark(t *testing.T) {
	const (
		answers = "4 answered, 3 right, "
		wins    = "2 challenges won, 4 orphan, holds one-command"
		noCrash = "1 challenges won, holds one-command"
	)
	player := newPlayer(t)
	for name, test := range map[string]struct{ part, becomes, want string }{
		"a wrong answer called right":   {`"right": false`, `"right": true`, answers + wins},
		"a win called shorter":          {`"steps": 4`, `"steps": 1`, answers + wins},
		"links with a host":             {`"/lessons/`, `"https://class.example/lessons/`, answers + wins},
		"another choice":                {`"walks-in"`, `"queued"`, "4 answered, 2 right, " + wins},
		"a choice that is not offered":  {`"walks-in"`, `"strolls-in"`, "3 answered, 2 right, " + wins},
		"an answer under another key":   {"nolock/second-read", "nolock/second-write", "3 answered, 2 right, " + wins},
		"a step with no question":       {"step=2", "step=4", "3 answered, 2 right, " + wins},
		"a step past the end":           {"step=2", "step=200", "3 answered, 2 right, " + wins},
		"a lesson that is gone":         {"/lessons/setnx", "/lessons/gone", "2 answered, 1 right, " + wins},
		"a win that is a step short":    {"step=4", "step=3", answers + noCrash},
		"a win without its fault":       {"&move=crash.A.0_A.read.1.0.0", "", answers + noCrash},
		"a win by a fault not allowed":  {"crash.A.0_A.read", "hang.A.0_A.read", answers + noCrash},
		"a win under another challenge": {`"orphan"`, `"overtime"`, answers + noCrash},
		"a win on an easier lock":       {"buggy=setnx", "buggy=nolock", answers + noCrash},
		"holds, without saying so":      {"&holds=yes", "", answers + "1 challenges won, 4 orphan"},
		"holds, of a lock that breaks":  {"orphan&side=buggy&mode=break&step=4", "orphan&holds=yes&step=0", answers + noCrash},
	} {
		if got := marks(t, player, edited(t, test.part, test.becomes)); got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}

func TestWhatIsNotCountedIsNamed(t *testing.T) {
	player := newPlayer(t)
	for name, test := range map[string]struct{ part, becomes, says string }{
		"an unknown choice":           {`"walks-in"`, `"walks-\u001b"`, `setnx/nolock/second-seller has no choice "walks-\x1b"`},
		"an answer under another key": {"nolock/second-read", "nolock/second-write", `"setnx/nolock/second-write"`},
		"a win that is a step short":  {"step=4", "step=3", `"orphan"`},
		"an unknown challenge":        {`"orphan"`, `"widow"`, `"widow"`},
		"an unknown lesson":           {"setnx/nolock/", "gone/nolock/", `"gone"`},
	} {
		t.Run(name, func(t *testing.T) {
			graded := homework.Grade(t.Context(), player, read(t, edited(t, test.part, test.becomes)))
			if graded.Incomplete || len(graded.Notes) != 1 {
				t.Fatalf("got the notes %v, want one note", graded.Notes)
			}
			wantRefusal(t, graded.Notes[0], test.says)
		})
	}
	if graded := homework.Grade(t.Context(), player, read(t, sample)); len(graded.Notes) > 0 {
		t.Errorf("a sound file got the notes %v", graded.Notes)
	}
}

func TestALockCountsOnlyIfItPassesAgain(t *testing.T) {
	filesOf := func(stage string) string {
		version, err := versions.Find(stage)
		testkit.Must(t, err)
		files, _ := json.Marshal(version.Editable().Files())
		return `{"files": ` + string(files) + `}`
	}
	file := `{"format": "locklab-hand-in", "version": 1, "name": "Ada", "passes": {"expire": ` + filesOf("expire") + `, "atomic": ` + filesOf("expire") +
		`, "token": {"files": [{"name": "lock.go", "text": "package"}]}, "lua": {}, "gone": {}}}`
	player := newPlayer(t)
	if got, want := marks(t, player, file), "0 answered, 0 right, 0 challenges won, 1 exercises passed, 1 exercise/expire"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	graded := homework.Grade(t.Context(), player, read(t, file))
	wantRefusal(t, graded.Notes[0], `"atomic", "gone", "lua", "token"`)
}

func TestAPassThatMissesOnlyANewerGoalIsToldApart(t *testing.T) {
	version, err := versions.Find("setnx")
	testkit.Must(t, err)
	files, _ := json.Marshal(version.Editable().Files())
	errorAsYes := strings.Replace(string(files), "return ctx, err", "return ctx, nil", 1)
	graded := homework.Grade(t.Context(), newPlayer(t), read(t, `{"format": "locklab-hand-in", "version": 1, "name": "Ada", "passes": {"setnx": {"files": `+errorAsYes+`}}}`))
	if len(graded.Notes) != 1 || graded.Incomplete || slices.Contains(graded.Row, "1") {
		t.Fatalf("got the notes %v, and the row %q", graded.Notes, graded.Row)
	}
	wantRefusal(t, graded.Notes[0], "it lacks “errors”, which earlier releases did not ask for")
}

func TestAJavaPassIsJudgedOnlyWhereJavaRunsAndIsNeverALowMark(t *testing.T) {
	version, _ := versions.Find("expire")
	files, _ := json.Marshal(version.In(source.Java).Editable().Files())
	file := `{"format": "locklab-hand-in", "version": 1, "name": "Ada", "passes": {"expire": {"files": ` + string(files) + `}}}`
	player := newPlayer(t)
	graded := homework.Grade(t.Context(), player, read(t, file))
	if wantRefusal(t, graded.Notes[0], "was not judged"); !graded.Incomplete || !slices.Contains(graded.Row, "?") {
		t.Errorf("the row is %q", graded.Row)
	}
	if got := marks(t, javatest.Player(t), file); !strings.HasSuffix(got, "1 exercise/expire") {
		t.Errorf("got %s", got)
	}
}

func TestRunningOutOfTimeIsNotALowMark(t *testing.T) {
	late, cancel := context.WithTimeout(t.Context(), 0)
	defer cancel()
	graded := homework.Grade(late, newPlayer(t), read(t, sample))
	if got, want := strings.Join(strings.Fields(strings.Join(graded.Row, " ")), " "), "李雷 ? ? ? ? ? 0 ? ?"; !graded.Incomplete || got != want {
		t.Errorf("got the row %s, want %s", got, want)
	}
	for _, note := range graded.Notes {
		wantRefusal(t, note, "ran out of time")
	}
}
