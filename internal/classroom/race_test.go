package classroom_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/locklab-dev/locklab/internal/classroom"
	"github.com/locklab-dev/locklab/internal/testkit"
)

var startRace, endRace = classroom.RaceSet{Task: "orphan"}, classroom.RaceSet{}

func TestARaceRanksOnlyWhatWasWonWhileItWasOn(t *testing.T) {
	for name, test := range map[string]struct {
		events []event
		want   string // student:steps, with * for a win from outside the race
	}{
		"by steps, then by who was first": {[]event{startRace, win(1, 9), win(3, 5), win(2, 5), win(3, 5), win(2, 7), win(4, 1), remove(4), win(1, 4)}, "1:4 3:5 2:5 "},
		"after its end":                   {[]event{startRace, win(1, 9), endRace}, "1:9 "},
		"after another has begun":         {[]event{startRace, win(1, 9), classroom.RaceSet{Task: "other"}, win(2, 1)}, "1:9 "},
		"with homework done since":        {[]event{startRace, win(1, 5), win(2, 9), endRace, win(2, 3), win(3, 1)}, "1:5 2:9 "},
		"with wins from before it":        {[]event{win(1, 4), win(2, 3), startRace, win(3, 9)}, "3:9 2:3* 1:4* "},
		"with wins between two runs":      {[]event{startRace, win(1, 5), endRace, win(2, 3), win(1, 2), startRace, win(3, 4)}, "3:4 1:5 2:3* "},
		"started twice":                   {[]event{startRace, win(1, 5), startRace}, "1:5 "},
	} {
		class, got := classIn(roomAfter(t, append(slices.Repeat([]event{join}, 4), test.events...)...)), ""
		for _, s := range class.Races[0].Ranking() {
			got += fmt.Sprintf("%d:%d%s ", s.Student.ID, s.Steps, map[bool]string{true: "*"}[s.Outside])
		}
		want(t, name, got, test.want)
	}
}

func TestALockCountsFromWhenItArrivedHoweverLateItIsJudged(t *testing.T) {
	room := roomAfter(t, join, join, join, startRace)
	enter := func(student int) {
		testkit.Must(t, classroom.Member{Room: room, Student: student}.Enter(t.Context(), "orphan", "/lock"))
	}
	pass := func(student int, link string) classroom.Won {
		return classroom.Won{Student: student, Task: "orphan", Link: link}
	}
	enter(1)
	testkit.Must(t, room.Record(t.Context(), pass(2, "/lock")))
	testkit.Must(t, room.Record(t.Context(), endRace))
	enter(1)
	enter(3)
	class := classIn(room)
	want(t, "the lock that was entered, another, and one that came late",
		[]bool{class.WouldCount(pass(1, "/lock")), class.WouldCount(pass(1, "/other")), class.WouldCount(pass(3, "/lock"))}, []bool{true, false, false})
	testkit.Must(t, room.Record(t.Context(), pass(1, "/lock")))
	want(t, "ranking", ranked(class.Races[0]), []int{1, 2})
}

func TestARaceThatNobodyHasWonHasAColumn(t *testing.T) {
	class := classIn(roomAfter(t, join, startRace))
	want(t, "gradebook", class.Gradebook(classroom.TextCell), [][]string{{"number", "name", "challenge/orphan"}, {"1", "A student", ""}})
}
