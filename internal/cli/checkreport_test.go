package cli_test

import (
	"slices"
	"strings"
	"testing"
)

type findingJSON struct {
	ID, Group, Message, File, Lesson, Link string
	Line                                   int
}

func TestAPathAloneGetsAReportThatExitsWithOneOnlyForABug(t *testing.T) {
	sound := checked(t, saved(t, "lua", "", ""), 0)
	if first, _, _ := strings.Cut(sound, "\n"); !strings.HasSuffix(first, ": No bug found") {
		t.Errorf("the first line is %q", first)
	}
	wantAll(t, sound, "a TTL of 3 s", "== Missing", "- renewal: ", "== Limits", "- freeze: ")
	wantAll(t, checked(t, saved(t, "expire", "", "")+" --lang zh", 1), "2 个 Bug", "lock.go:21: ", "第 3 课", "/lessons/workbench?")
}

func TestAReportsJSONHasTheSearchsFieldsAndTheFindings(t *testing.T) {
	report := decode[struct {
		Result, Bounds string
		States         int
		Verdicts       map[string]string
		Broken         map[string]struct{ Link string }
		Findings       []findingJSON
	}](t, checked(t, saved(t, "token", "", "")+" --json", 1))
	bug := report.Findings[0]
	if want := (findingJSON{"own-release", "bug", bug.Message, "lock.go", "lua", report.Broken["ownership"].Link, 44}); bug != want {
		t.Errorf("got %+v, want %+v", bug, want)
	}
	if report.Result != "broken" || report.Verdicts["ownership"] != "broken" || report.States == 0 || report.Bounds == "" {
		t.Errorf("got %+v", report)
	}
	if run := decode[struct{ Broken []string }](t, succeed(t, "run", bug.Link, "--json")); !slices.Contains(run.Broken, "ownership") {
		t.Errorf("the link breaks %v", run.Broken)
	}
}

func TestAnyBoundAsksForOneSearch(t *testing.T) {
	for _, bound := range []string{"--faults crash,freeze", "--clients 2", "--threads 1", "--sales 1", "--max-faults 1", "--max-states 9999", "--timeout 1m"} {
		wantAll(t, checked(t, saved(t, "lua", "", "")+" "+bound, 1), "broken   exclusion")
	}
}

func TestThreadsAndSalesAreInTheBoundsAndTheLink(t *testing.T) {
	wantAll(t, checked(t, "renewal --clients 1 --threads 2 --sales 2 --faults error", 1), "2 threads in each service", "&threads=2&client=0.1000.2&")
	wantAll(t, refuse(t, "check", "lua", "--threads", "5"), "--threads must be from 1 to 4")
}
