package classroom_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/locklab-dev/locklab/internal/classroom"
)

var (
	join      = classroom.Joined{Name: "A student"}
	endVoting = classroom.PollShown{}
)

func ask(link string) event {
	return classroom.PollOpened{Question: &classroom.Question{Key: link, Link: link, Choices: []string{"yes", "no"}, Right: "yes"}}
}

func vote(student, poll int, choice string) event {
	return classroom.Voted{Student: student, Poll: poll, Choice: choice}
}

func win(student, steps int) event {
	return classroom.Won{Student: student, Task: "orphan", Link: "/a-win", Steps: steps}
}

func show(lesson string, fixed bool) event {
	return classroom.Shown{Lesson: lesson, Link: "/lessons/" + lesson, Fixed: fixed}
}

func remove(student int) event { return classroom.Removed{Student: student} }

func TestAnEventThatCanHaveNoEffectIsRefusedOrElsePassedOver(t *testing.T) {
	const makesNoSense = "request"
	tests := map[string]struct {
		before []event
		event  event
		says   string
	}{
		"joining when closed":       {[]event{classroom.JoiningSet{}}, join, "closed joining"},
		"joining a full class":      {slices.Repeat([]event{join}, classroom.MaxStudents), join, "full, at 2000"},
		"one poll too many":         {slices.Repeat([]event{ask("q")}, 500), ask("q"), "500 votes"},
		"a vote with no poll":       {[]event{join}, vote(1, 1, "yes"), "Voting has ended"},
		"a vote after its end":      {[]event{join, ask("q"), endVoting}, vote(1, 1, "yes"), "Voting has ended"},
		"a vote in the last round":  {[]event{join, ask("q"), ask("q")}, vote(1, 1, "yes"), "Voting has ended"},
		"a vote in the last lesson": {[]event{join, ask("q"), show("token", false)}, vote(1, 1, "yes"), "Voting has ended"},
		"a vote in the next round":  {[]event{join, ask("q")}, vote(1, 2, "yes"), "Voting has ended"},
		"a vote for no choice":      {[]event{join, ask("q")}, vote(1, 1, "maybe"), makesNoSense},
		"the instructor's vote":     {[]event{join, ask("q")}, vote(0, 1, "yes"), "not in the class"},
		"a removed student's vote":  {[]event{join, ask("q"), remove(1)}, vote(1, 1, "yes"), "not in the class"},
		"a stranger's win":          {[]event{join}, win(2, 3), "not in the class"},
		"a win with no run":         {[]event{join}, classroom.Won{Student: 1, Task: "orphan"}, makesNoSense},
		"a win in less than 0":      {[]event{join}, win(1, -1), makesNoSense},
		"removing twice":            {[]event{join, remove(1)}, remove(1), "not in the class"},
		"ending no poll":            {nil, endVoting, makesNoSense},
		"a poll with no question":   {nil, classroom.PollOpened{}, makesNoSense},
		"a second instructor":       {nil, classroom.Created{Format: 1, Hash: "another"}, makesNoSense},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			room := roomAfter(t, test.before...)
			wantRefusal(t, room.Record(t.Context(), test.event), test.says)
			want(t, "the class whose log has it", classIn(roomAfter(t, append(test.before, test.event)...)), classIn(room))
		})
	}
}

func TestAPollCountsEachPresentStudentsLatestVote(t *testing.T) {
	poll := classIn(roomAfter(t, join, join, join, ask("q"), vote(1, 1, "no"), vote(1, 1, "yes"), vote(2, 1, "yes"), vote(3, 1, "no"), remove(3))).Poll
	want(t, "yes and no", []int{poll.Count("yes"), poll.Count("no")}, []int{2, 0})
}

func TestRoundsAreCountedForEachQuestionWithoutTheEmptyOnes(t *testing.T) {
	var rounds []int
	for _, poll := range classIn(roomAfter(t, join,
		ask("q"), vote(1, 1, "no"), ask("r"), vote(1, 2, "no"), ask("q"), ask("q"), vote(1, 4, "no"), ask("q"), vote(1, 5, "no"), ask("r"))).Rounds() {
		rounds = append(rounds, poll.Round())
	}
	want(t, "rounds", rounds, []int{1, 1, 2, 3, 2})
}

func TestAPollOutlastsAStepButNotItsLesson(t *testing.T) {
	events := []event{show("token", false), ask("q"), show("token", true)}
	want(t, "open after a step", classIn(roomAfter(t, events...)).Poll.Open, true)
	want(t, "in another lesson", classIn(roomAfter(t, append(events, show("lua", false))...)).Poll, nil)
}

func TestFixedIsHiddenUntilItHasBeenShown(t *testing.T) {
	hide := classroom.HidingSet{Hiding: true}
	for name, test := range map[string]struct {
		events []event
		hidden bool
	}{
		"at first":             {nil, false},
		"on Buggy":             {[]event{hide, show("token", false)}, true},
		"back on Buggy":        {[]event{hide, show("token", true), show("token", false)}, false},
		"shown in another":     {[]event{hide, show("lua", true)}, true},
		"shown before hiding":  {[]event{show("token", true), hide}, true},
		"after hiding stopped": {[]event{hide, classroom.HidingSet{}}, false},
	} {
		want(t, name, classIn(roomAfter(t, test.events...)).Hides("token"), test.hidden)
	}
}

func TestALogOfALaterFormatIsRefusedByNumber(t *testing.T) {
	log := &memoryLog{records: []string{strings.Replace(sample[0], `"format":1`, `"format":2`, 1)}}
	_, err := (&classroom.Registry{Store: log}).Authenticate(t.Context(), instructor)
	wantRefusal(t, err, "format 2")
}
