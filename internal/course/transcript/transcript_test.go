package transcript_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/course/transcript"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/engine/console"
	"github.com/locklab-dev/locklab/internal/engine/replay"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/testkit/coursetest"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
)

// typing plays one sale, with lines typed while the lock is held.
func typing(t *testing.T, lines ...string) course.Story {
	t.Helper()
	c := coursetest.Load(t)
	version, err := versions.Find("atomic")
	if err != nil {
		t.Fatal(err)
	}
	var moves []sim.Move
	for _, line := range lines {
		moves = append(moves, sim.Move{
			Action: sim.Action{Kind: sim.Type, Text: line},
			Place:  sim.Place{Anchor: sim.Anchor{Thread: "A", Landmark: sim.ReadData, Occurrence: 1}},
		})
	}
	params := sim.Params{Data: shop.Stocked(10), TTL: 3 * time.Second, Clients: []sim.Client{{Work: time.Second, Sales: 1}}}
	run, err := replay.Record(t.Context(), redistest.Embedded(t), version.Setup(params), moves, nil)
	if err != nil {
		t.Fatal(err)
	}
	return course.Story{Course: c, Lesson: &course.Lesson{}, Version: version, Run: run}
}

func wantAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in\n%s", part, text)
		}
	}
}

func TestTypedLinesAreLoggedAndNarrated(t *testing.T) {
	story := typing(t, "PERSIST lock", "EXPIRE lock 9", "DEL lock", "HSET lock a 1", "HGETALL lock")
	wantAll(t, transcript.Text(story, i18n.English, true),
		"you      PERSIST lock", "You strip", "keep it for 9 s", "You delete A's lock", "the console's lock",
		"HGETALL lock\n                    1) \"a\"\n                    2) \"1\"\n")
	wantAll(t, transcript.Text(story, "zh", true), "你删掉了 A 的锁", "控制台")
}

func TestATypedExecThatIsAbortedSaysWhy(t *testing.T) {
	aborted := typing(t, "WATCH k", "SET k 1", "MULTI", "SET k 2", "EXEC")
	wantAll(t, transcript.Text(aborted, i18n.English, true), "Redis runs nothing", "has changed since your `WATCH`")
	ran := typing(t, "WATCH k", "MULTI", "GET k", "EXEC")
	if text := transcript.Text(ran, i18n.English, true); strings.Contains(text, "runs nothing") {
		t.Errorf("an EXEC that ran is told as aborted:\n%s", text)
	}
}

func TestASkippedLineIsReportedWithItsCause(t *testing.T) {
	line := "HSET h"
	for field := range console.MaxFields + 1 {
		line += fmt.Sprint(" ", field, " x")
	}
	story := typing(t, line)
	wantAll(t, transcript.Text(story, i18n.English, false), "not applied: A hash, a list or a sorted set can have at most")
	want := []string{"Type " + line + " (when A has read the stock)"}
	if got := transcript.NewReport(story, "").NotApplied; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEveryKindOfActionHasItsWords(t *testing.T) {
	for kind := range sim.Shapes {
		for _, key := range []string{"action." + string(kind), "move." + string(kind)} {
			if i18n.Catalog()[key] == nil {
				t.Errorf("no words for %s", key)
			}
		}
	}
}
