package classroom_test

import (
	"encoding/json"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/locklab-dev/locklab/internal/classroom"
	"github.com/locklab-dev/locklab/internal/testkit"
)

func TestEveryKindIsStoredAsFormat1StoredIt(t *testing.T) {
	term, err := os.ReadFile("testdata/term-format-1.jsonl")
	testkit.Must(t, err)
	unseen := maps.Clone(classroom.Kinds)
	for _, record := range slices.Concat(sample, strings.Split(strings.TrimSpace(string(term)), "\n"), []string{
		`{"kind":"instructor-added","hash":"00"}`,
		`{"kind":"entered","student":1,"challenge":"exercise/expire","hash":"00"}`,
		`{"kind":"roster-set","any_form":true}`,
		`{"kind":"readmitted","student":4}`,
		`{"kind":"race-set","ends":"orphan"}`,
		`{"kind":"plan-stepped","key":"MINE","step":2}`,
		`{"kind":"poll-shown","poll":2}`,
		`{"kind":"poll-cleared","poll":2}`,
		`{"kind":"answered","student":1,"link":"/own","key":"q","choice":"no","at":1}`,
	}) {
		e, err := classroom.Decode([]byte(record))
		testkit.Must(t, err)
		delete(unseen, classroom.KindOf(e))
		var read, written map[string]any
		testkit.Must(t, json.Unmarshal([]byte(record), &read))
		testkit.Must(t, json.Unmarshal(classroom.Encode(e), &written))
		want(t, "written again", written, read)
	}
	want(t, "kinds with no sample", slices.Sorted(maps.Keys(unseen)), nil)
}

func TestAKindFromALaterReleaseIsPassedOver(t *testing.T) {
	log := &memoryLog{records: []string{sample[0], sample[1], `{"kind":"waved","student":"all"}`, sample[2]}}
	member, err := (&classroom.Registry{Store: log}).Authenticate(t.Context(), instructor)
	testkit.Must(t, err)
	want(t, "present", ids(classIn(member.Room).Present()), []int{1, 2})
}

func TestAnInstructorsNewPassWorksOnceItIsStoredAndSoDoesTheOldOne(t *testing.T) {
	log := &memoryLog{records: []string{sample[0]}}
	registry := &classroom.Registry{Store: log}
	pass, record := classroom.NewInstructorPass(code)
	_, err := registry.Authenticate(t.Context(), pass)
	want[error](t, "before it is stored", err, classroom.ErrNotMember)
	log.records = append(log.records, string(record))
	for _, pass := range []classroom.Pass{pass, instructor} {
		member, err := registry.Authenticate(t.Context(), pass)
		testkit.Must(t, err)
		want(t, "is the instructor", member.IsInstructor(), true)
	}
}
