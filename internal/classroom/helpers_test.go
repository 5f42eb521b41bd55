package classroom_test

import (
	"context"
	_ "embed"
	"errors"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/locklab-dev/locklab/internal/classroom"
	"github.com/locklab-dev/locklab/internal/classroom/classlog"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/testkit"
)

type event = classroom.Event

// The sample's class, and the pass whose hash is in its first record.
const (
	code                      = "ABC234"
	instructor classroom.Pass = code + ".INSTRUCTOR"
)

//go:embed testdata/class-format-1.jsonl
var sampleText string

var sample = strings.Split(strings.TrimSpace(sampleText), "\n")

// memoryLog is one class's log, to which a test can add what another server might have.
type memoryLog struct {
	classlog.Store
	records []string
}

func (l *memoryLog) Append(_ context.Context, _ string, data []byte) error {
	l.records = append(l.records, string(data))
	return nil
}

func (l *memoryLog) Read(_ context.Context, _, after string) (records []classlog.Record, err error) {
	next, _ := strconv.Atoi(after) // "" is the start
	for ; next < len(l.records); next++ {
		records = append(records, classlog.Record{Position: strconv.Itoa(next + 1), Data: []byte(l.records[next])})
	}
	return records, nil
}

// roomAfter returns the room of a new class whose log goes on with the events, be they fine or not.
func roomAfter(t *testing.T, events ...event) *classroom.Room {
	t.Helper()
	log := &memoryLog{records: []string{sample[0]}}
	for _, e := range events {
		log.records = append(log.records, string(classroom.Encode(e)))
	}
	member, err := (&classroom.Registry{Store: log}).Authenticate(t.Context(), instructor)
	testkit.Must(t, err)
	return member.Room
}

// classIn may keep the class, since nothing else is writing to it.
func classIn(room *classroom.Room) (class *classroom.Class) {
	room.View(func(c *classroom.Class) { class = c })
	return class
}

func ids(students []*classroom.Student) (ids []int) {
	for _, student := range students {
		ids = append(ids, student.ID)
	}
	return ids
}

func ranked(race *classroom.Race) (ids []int) {
	for _, standing := range race.Ranking() {
		ids = append(ids, standing.Student.ID)
	}
	return ids
}

func want[T any](t *testing.T, what string, got, wanted T) {
	t.Helper()
	if !reflect.DeepEqual(got, wanted) {
		t.Errorf("%s: got %+v, want %+v", what, got, wanted)
	}
}

func wantRefusal(t *testing.T, err error, says string) {
	t.Helper()
	if refusal, ok := errors.AsType[*i18n.Error](err); !ok || !strings.Contains(refusal.Error(), says) || refusal.In("zh") == refusal.Error() {
		t.Errorf("got %v, want it to say %q, and to have a translation", err, says)
	}
}
