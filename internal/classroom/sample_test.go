package classroom_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/redis/go-redis/v9"

	"github.com/locklab-dev/locklab/internal/classroom"
	"github.com/locklab-dev/locklab/internal/classroom/classlog"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
)

// The samples are never rewritten: a stored class must open the same for good.

func TestAClassOfFormat1OpensFromItsFile(t *testing.T) {
	stored, err := os.ReadFile("testdata/class-format-1.db")
	testkit.Must(t, err)
	folder := t.TempDir()
	testkit.Must(t, os.WriteFile(filepath.Join(folder, "classes.db"), stored, 0o600))
	wantSampleClass(t, classlog.InFolder(folder))
}

func TestAClassOfFormat1OpensFromItsStream(t *testing.T) {
	address := redistest.Start(t).Addr
	client := redis.NewClient(&redis.Options{Addr: address})
	defer client.Close()
	for _, record := range sample {
		testkit.Must(t, client.Do(t.Context(), "XADD", "locklab:class:"+code, "*", "event", record).Err())
	}
	store, err := classlog.InRedis(address)
	testkit.Must(t, err)
	wantSampleClass(t, store)
}

func wantSampleClass(t *testing.T, store classlog.Store) {
	t.Helper()
	defer store.Close()
	registry, ctx := &classroom.Registry{Store: store}, t.Context()
	for secret, id := range map[classroom.Pass]int{"INSTRUCTOR": 0, "FIRST": 1, "SECOND": 2, "THIRD": 3, "FIFTH": 5} {
		member, err := registry.Authenticate(ctx, code+"."+secret)
		testkit.Must(t, err)
		want(t, string(secret), member.Student, id)
	}
	for _, secret := range []classroom.Pass{"REMOVED", "LATE", ""} {
		if _, err := registry.Authenticate(ctx, code+"."+secret); !errors.Is(err, classroom.ErrNotMember) {
			t.Errorf("the pass %q got %v", secret, err)
		}
	}

	member, err := registry.Authenticate(ctx, instructor)
	testkit.Must(t, err)
	class := classIn(member.Room)
	want(t, "closed", class.Closed, true)
	want(t, "calls", class.Calls, 1)
	want(t, "lesson", class.Lesson, "atomic")
	want(t, "is at the open question", class.Link == class.Poll.Link && strings.HasSuffix(class.Link, "&step=1"), true)
	want(t, "hides setnx and atomic", []bool{class.Hides("setnx"), class.Hides("atomic")}, []bool{false, true})
	want(t, "race", class.Race.Task, "one-command")
	want(t, "winners of the race that ended", ranked(class.Races[0]), []int{2, 1, 3})

	// The class goes on from where it was.
	testkit.Must(t, member.Vote(ctx, 1, 3, "already"))
	want(t, "gradebook", class.Gradebook(classroom.TextCell), [][]string{
		{
			"number", "name", "setnx/nolock/second-seller (vote 1)", "setnx/nolock/second-seller (vote 2)",
			"atomic/expire/gets-a-ttl (vote 1)", "challenge/one-command", "challenge/orphan",
		},
		{"1", "李雷", "0", "1", "0", "", "3"},
		{"2", `Zoë "Z", row 2`, "1", "1", "", "", "3"},
		{"3", "'=1+1", "", "0", "", "", "4"},
		{"5", "李雷", "", "", "1", "holds", ""},
	})
}

func TestATermOfFormat1OpensWhole(t *testing.T) {
	text, err := os.ReadFile("testdata/term-format-1.jsonl")
	testkit.Must(t, err)
	records := strings.Split(strings.TrimSpace(string(text)), "\n")
	wantServersToAgree(t, records)
	registry := &classroom.Registry{Store: &memoryLog{records: records}}
	for secret, id := range map[classroom.Pass]int{"FIRST": 1, "PERSONAL": 1, "REISSUED": 2, "SECOND": 0, "TWICE": 0} {
		if member, err := registry.Authenticate(t.Context(), code+"."+secret); member.Student != id || (err == nil) != (id > 0) {
			t.Errorf("%s is student %d, with %v", secret, member.Student, err)
		}
	}
	member, err := registry.Authenticate(t.Context(), instructor)
	testkit.Must(t, err)
	class := classIn(member.Room)
	want(t, "the room", fmt.Sprintln(class.Name, class.Tab, class.AtLoad, class.Poll.Settled), "软件 1 班 lua false true\n")
	want(t, "plans", fmt.Sprintln(len(class.Plans), class.Plans[0].Steps[0].Note, class.Prepared().Text), "1 Ask first. Safe?\n")
	testkit.Must(t, member.Record(t.Context(), classroom.RaceSet{Task: "orphan"}))
	want(t, "winners", ranked(class.Race), []int{2, 1})
	want(t, "troubles", len(class.Troubles(class.Assignments...)), 2)
	var rows []string
	for _, row := range class.Gradebook(classroom.TextCell) {
		rows = append(rows, strings.Join(row, ","))
	}
	want(t, "gradebook", rows, []string{
		"number,name,own/Safe? (vote 1),exercise/expire,challenge/orphan,Week 1: lesson/atomic (of 1),Week 1: challenge/orphan (of 2)," +
			"Week 1: exercise/expire (of 5),Week 1: total (of 8),Week 1: late,Week 1: hints,total (of 8),joined as",
		"'0042,李雷,,,,,,,,,,,",
		"'0043,李雷,1,,5,0,2,0,2,late,0,2,2",
		"7,Ann,,1,3,1,2,5,8,,2,8,1",
	})
}
