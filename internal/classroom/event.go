// Package classroom is one instructor and a room of students. A class is a log
// of events, and its state comes from applying them in order, so every server that
// reads the log agrees.
package classroom

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strconv"

	"github.com/locklab-dev/locklab/internal/i18n"
)

// logFormat is the format of the logs that are written. docs/formats.md describes it.
const logFormat = 1

// Event is one record of a class's log. Each kind is a struct, stored as its JSON with "kind" added.
type Event interface {
	// refusal returns why the event can have no effect, or nil. It is asked before the event is
	// stored and again before it is applied, since another may have been stored in between.
	refusal(*Class) error
	apply(*Class)
}

// kinds has every event by its name in stored logs, so a released name never changes meaning.
var kinds = map[string]Event{
	"created": Created{}, "instructor-added": InstructorAdded{}, "named": Named{}, "roster-set": RosterSet{},
	"joining-set": JoiningSet{}, "joined": Joined{}, "pass-added": PassAdded{}, "removed": Removed{}, "readmitted": Readmitted{},
	"shown": Shown{}, "tab-shown": TabShown{}, "load-shown": LoadShown{}, "hiding-set": HidingSet{}, "called-back": CalledBack{},
	"poll-opened": PollOpened{}, "voted": Voted{}, "poll-shown": PollShown{}, "poll-settled": PollSettled{}, "poll-cleared": PollCleared{},
	"race-set": RaceSet{}, "entered": Entered{}, "won": Won{},
	"assigned": Assigned{}, "unassigned": Unassigned{}, "answered": Answered{}, "hinted": Hinted{}, "missed": Missed{},
	"plan-saved": PlanSaved{}, "plan-removed": PlanRemoved{}, "plan-stepped": PlanStepped{},
}

// KindOf returns an event's name, in the log and in the instructor's forms.
func KindOf(e Event) string {
	for name, kind := range kinds {
		if reflect.TypeOf(kind) == reflect.TypeOf(e) {
			return name
		}
	}
	panic(fmt.Sprintf("%T is not among the kinds of event", e))
}

// OfKind returns the empty event with a name, or nil.
func OfKind(name string) Event { return kinds[name] }

// concernsStudents reports whether an event can change the class's bar on a student's page.
func concernsStudents(e Event) bool {
	switch e.(type) {
	case Voted, Joined, Entered, Won, Answered, Hinted, Missed, PassAdded, InstructorAdded, Named, RosterSet, PlanSaved, PlanRemoved, PlanStepped:
		return false
	}
	return true
}

// Encode returns an event as it is stored.
func Encode(e Event) []byte {
	record := fmt.Appendf(nil, `{"kind":%q`, KindOf(e))
	fields, _ := json.Marshal(e) // an Event always can be
	if string(fields) != "{}" {
		record = append(record, ',')
	}
	return append(record, fields[1:]...)
}

func decode(record []byte) (Event, error) {
	var head struct{ Kind string }
	if err := json.Unmarshal(record, &head); err != nil {
		return nil, err
	}
	kind, known := kinds[head.Kind]
	if !known {
		return unknown{}, nil
	}
	e := reflect.New(reflect.TypeOf(kind))
	err := json.Unmarshal(record, e.Interface())
	return e.Elem().Interface().(Event), err
}

// unknown is an event from a later release, which is passed over.
type unknown struct{}

func (unknown) refusal(*Class) error { return nil }
func (unknown) apply(*Class)         {}

// ErrStale refuses an event that repeats an earlier one, or that was aimed at
// something which has since changed.
var ErrStale = i18n.NewError("class.error.stale")

var (
	errMalformed = i18n.NewError("error.request")
	errNoStudent = i18n.NewError("class.error.student")
)

// refuseIf returns err if a condition holds, and otherwise nil.
func refuseIf(condition bool, err error) error {
	if condition {
		return err
	}
	return nil
}

// overLimit is the error of a phrase that names a limit.
func overLimit(phrase string, limit int) error {
	return i18n.NewError(phrase, "max", strconv.Itoa(limit))
}
