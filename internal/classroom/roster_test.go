package classroom_test

import (
	"testing"

	"github.com/locklab-dev/locklab/internal/classroom"
)

const composed, decomposed = "Jos\u00e9", "Jose\u0301"

func TestANameIsTheSameInAnyUnicodeForm(t *testing.T) {
	for typed, listed := range map[string]string{composed: decomposed, "王小二": "王\u2f29\u2f06", "한": "\u1112\u1161\u11ab", "ガク": "ｶﾞｸ"} {
		want(t, typed, classroom.SameName(typed, listed), true)
	}
	want(t, "with no accent", classroom.SameName(composed, "Jose"), false)
}

func TestAnOlderLogKeepsTheStudentsThatItHad(t *testing.T) {
	for anyForm, numbers := range map[bool][]string{false: {"", "7"}, true: {"7"}} {
		class := classIn(roomAfter(t,
			classroom.Joined{Name: decomposed},
			classroom.RosterSet{Roster: []classroom.Enrolled{{Number: "7", Name: composed}}, AnyForm: anyForm},
			classroom.Joined{Name: composed, Number: "7"}))
		var got []string
		for _, student := range class.Students {
			got = append(got, student.Number)
		}
		want(t, "the students' numbers", got, numbers)
	}
}
