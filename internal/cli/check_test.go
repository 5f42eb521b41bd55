package cli_test

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/locklab-dev/locklab/internal/cli"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/javatest"
	"github.com/locklab-dev/locklab/lock/stages"
)

type checkJSON struct {
	Result   string
	States   int
	Verdicts map[string]string
	Broken   map[string]struct{ Link string }
}

// withStudent stands a finished stage in for the student's, which may hold anything.
func withStudent() cli.Program {
	source, _ := fs.Sub(stages.Source, "setnx") // fails only for a malformed path
	return cli.Program{Student: source, JDK: javatest.JDK}
}

// checked returns what locklab check printed, having checked its exit status.
func checked(t *testing.T, line string, want int) string {
	t.Helper()
	var stdout, stderr strings.Builder
	if status := withStudent().Main(t.Context(), strings.Fields("check "+line), &stdout, &stderr); status != want || stderr.Len() > 0 {
		t.Fatalf("locklab check %s: exit %d, stderr %q; want exit %d", line, status, stderr.String(), want)
	}
	return stdout.String()
}

func TestCheckExitsByItsResult(t *testing.T) {
	for _, tc := range []struct {
		line, result   string
		status, broken int
	}{
		{"lua --faults crash", "holds", 0, 0},
		{"expire --faults none", "holds", 0, 0},
		{"expire --faults crash --max-faults 0", "holds", 0, 0},
		{"expire --faults crash", "broken", 1, 1},
		{"mine --faults none", "holds", 0, 0},
		{"mine --faults crash", "broken", 1, 1},
		{"mine+nested --faults none", "broken", 1, 1},
		{"token", "broken", 1, 3},
		{"lua --faults crash --max-states 5", "unknown", 3, 0},
	} {
		t.Run(tc.line, func(t *testing.T) {
			got := decode[checkJSON](t, checked(t, tc.line+" --json", tc.status))
			if got.Result != tc.result || got.States < 5 || len(got.Verdicts) != 4 || got.Broken == nil || len(got.Broken) != tc.broken {
				t.Errorf("got %+v, want %s with %d verdicts broken", got, tc.result, tc.broken)
			}
		})
	}
}

func TestRunReplaysTheLinksThatCheckPrints(t *testing.T) {
	const line = "token --faults freeze"
	text := checked(t, line, 1)
	wantAll(t, text, "token: broken", "holds    progress", "A shortest run that breaks ownership", "DEL lock")
	for verdict, found := range decode[checkJSON](t, checked(t, line+" --json", 1)).Broken {
		wantAll(t, text, found.Link)
		run := decode[struct{ Broken []string }](t, succeed(t, "run", "http://127.0.0.1:8080"+found.Link, "--json"))
		if !slices.Contains(run.Broken, verdict) {
			t.Errorf("%s breaks %v, want %s", found.Link, run.Broken, verdict)
		}
	}
}

func TestCheckNamesWhatIsWrongWithItsUsage(t *testing.T) {
	for line, want := range map[string]string{
		"":                     "version",
		"absent/lock.go":       `no file or folder "absent/lock.go"`,
		"lua --like token":     "./lua",
		"./x.go --like tokn":   `--like: `,
		"tokn":                 `"tokn"`,
		"token --faults fire":  `"fire"`,
		"token --clients 0":    "--clients",
		"token --clients 6":    "--clients",
		"token --max-faults 6": "--max-faults",
		"token --max-states 0": "--max-states",
	} {
		t.Run(line, func(t *testing.T) { wantAll(t, refuse(t, strings.Fields("check "+line)...), want) })
	}
}

// saved writes a stage's files to a new folder, after replacing one text with another.
func saved(t *testing.T, stage, old, with string) string {
	t.Helper()
	folder := t.TempDir()
	names, _ := fs.Glob(stages.Source, stage+"/*")
	for _, name := range names {
		text, err := fs.ReadFile(stages.Source, name)
		testkit.Must(t, err)
		testkit.Must(t, os.WriteFile(filepath.Join(folder, path.Base(name)), []byte(strings.Replace(string(text), old, with, 1)), 0o644))
	}
	return folder
}

func TestCheckTakesAFolderOrAFileAndItsLinksCarryTheSource(t *testing.T) {
	folder := saved(t, "lua", "", "")
	checked(t, folder+" --faults crash", 0)
	checked(t, filepath.Join(folder, "lock.go")+" --faults crash", 0)
	checked(t, folder+" --faults none --like lua+nested", 1)

	report := decode[checkJSON](t, checked(t, folder+" --faults slow --json", 1))
	testkit.Must(t, os.RemoveAll(folder))
	run := decode[struct{ Broken []string }](t, succeed(t, "run", report.Broken["exclusion"].Link, "--json"))
	if !slices.Contains(run.Broken, "exclusion") {
		t.Errorf("the link breaks %v, want exclusion", run.Broken)
	}
}

func TestCheckNamesTheFileAndLineOfCodeThatCannotRun(t *testing.T) {
	for _, tc := range []struct{ old, with, want string }{
		{"l.Sleep(", "l.Slep(", `lock\.go:\d+:\d+: .*Slep`},
		{"l.Sleep(l.Retry)", "for {}", `lock\.go:\d+: .*loop that never ends`},
		{"l.Sleep(l.Retry)", `panic("oh")`, `oh \(yours/lock\.go:\d+\)`},
		{"return 0", "while true do end", `release\.lua:\d+: `},
	} {
		if got := refuse(t, "check", saved(t, "lua", tc.old, tc.with), "--faults", "crash,freeze"); !regexp.MustCompile(tc.want).MatchString(got) {
			t.Errorf("with %s: got %q, want %s", tc.with, got, tc.want)
		}
	}
}

func TestCheckSaysWhatItCoveredAndWhatItDidNot(t *testing.T) {
	t.Parallel()
	wantAll(t, checked(t, "lua --faults crash", 0), "from the start", "A and B arriving at 0 s, with 1 × 1 s of work", "TTL 3 s")
	wantAll(t, checked(t, "lua --faults crash --max-states 5", 3), "gave up at its limit on states")
}
