package server_test

import (
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/locklab-dev/locklab/internal/classroom"
	"github.com/locklab-dev/locklab/internal/testkit/servertest"
)

// These tests are of slips that once changed a mark: a second press, a second tab, a shared computer.

const longerWork = `{"op":"knob","name":"work","target":"A","text":"2"}`

// press is an instructor's button, with the fields that say what it was aimed at.
func (c *class) press(kind string, aim ...string) {
	c.t.Helper()
	c.instructor.Post("/teach/class/do", append([]string{"kind", kind}, aim...)...).Want(http.StatusNoContent)
}

func (c *class) wantColumns(want ...string) {
	c.t.Helper()
	header, _, _ := strings.Cut(c.instructor.Get("/teach/class/results.csv").Want(http.StatusOK), "\r\n")
	if wanted := strings.Join(append([]string{"\uFEFFnumber,name"}, want...), ","); header != wanted {
		c.t.Errorf("the columns are %s, want %s", header, wanted)
	}
}

func wantWithout(t *testing.T, page string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(page, part) {
			t.Errorf("the page has %q", part)
		}
	}
}

func TestAVoteClosesWhenTheProjectorCouldShowItsAnswer(t *testing.T) {
	for request, closes := range map[string]bool{
		next:                             true,
		`{"op":"seek","number":99}`:      true,
		`{"op":"side","name":"compare"}`: true,
		`{"op":"side","name":"fixed"}`:   true,
		`{"op":"mode","name":"break"}`:   true,
		longerWork:                       true,
		`{"op":"back"}`:                  false,
	} {
		t.Run(request, func(t *testing.T) {
			c := startClass(t)
			student := c.join("Ann")
			c.instructor.OpenPoll()
			student.Vote(servertest.WrongChoice).Want(http.StatusNoContent)
			projector, _ := c.instructor.DialLesson(servertest.QuestionLink)
			projector.Ask(request)

			if !closes {
				student.Vote(servertest.RightChoice).Want(http.StatusNoContent)
				c.wantGradebook("1,Ann,1")
				return
			}
			student.Vote(servertest.RightChoice).Want(http.StatusBadRequest, english("class.error.vote-over"))
			student.Vote(servertest.WrongChoice).Want(http.StatusNoContent) // a repeat of what is stored
			wantWithout(t, student.Get("/class").Want(http.StatusOK), "data-vote=")
			c.wantGradebook("1,Ann,0")
		})
	}
}

func TestARepeatedOrLateInstructionDoesNothing(t *testing.T) {
	c := startClass(t)
	student := c.join("Ann")
	var presses sync.WaitGroup
	for range 4 {
		presses.Go(func() {
			_, _ = c.instructor.Try(http.MethodPost, "/teach/class/do", "kind", "poll-opened", "poll", "1", "link", servertest.QuestionLink)
		})
	}
	presses.Wait()
	student.Vote(servertest.WrongChoice).Want(http.StatusNoContent)
	before := c.stored()
	c.press("poll-opened") // the released form, which names no poll
	c.wantStored(before)

	c.press("poll-shown", "poll", "1")
	c.press("poll-opened", "poll", "2")
	c.press("race-set", "value", "orphan")
	before = c.stored()
	c.press("poll-opened", "poll", "1", "link", "/lessons/token?step=4")
	c.press("poll-shown", "poll", "1")
	c.press("poll-cleared", "poll", "1")
	c.press("race-set", "race", "first-race")
	c.wantStored(before)
	student.Post("/class/vote", "poll", "2", "choice", servertest.RightChoice).Want(http.StatusNoContent)
	c.wantGradebook("1,Ann,0,1,")
}

func TestEmptyRoundsAreLeftOutAndEveryColumnHasItsOwnName(t *testing.T) {
	c := startClass(t)
	student := c.join("Ann")
	c.instructor.OpenPoll()
	c.press("poll-shown")
	c.instructor.Get("/teach/class/results").Want(http.StatusOK, english("results.none"))

	c.press("poll-opened")
	student.Get("/class").Want(http.StatusOK, "Vote 1")
	student.Post("/class/vote", "poll", "2", "choice", servertest.RightChoice).Want(http.StatusNoContent)
	c.press("poll-shown")
	c.press("poll-opened")

	projector, _ := c.instructor.DialLesson(servertest.QuestionLink)
	c.press("poll-opened", "link", projector.Ask(longerWork).Link())
	student.Post("/class/vote", "poll", "4", "choice", servertest.WrongChoice).Want(http.StatusNoContent)

	c.wantColumns(servertest.QuestionKey+" (vote 1)", `"`+servertest.QuestionKey+` (run 2, vote 1)"`)
	c.wantGradebook("1,Ann,1,0")
	wantWithout(t, c.instructor.Get("/teach/class/results").Want(http.StatusOK, "100% of 1", "run 2"), "of 0")
}

func TestAnInstructionAppliesToTheClassAndStepOfItsTab(t *testing.T) {
	c := startClass(t)
	student := c.join("Ann")
	first, _ := c.instructor.DialLesson(servertest.QuestionLink)
	c.instructor.Instruct("shown", "/lessons/token?step=4") // a second tab
	before := c.stored()
	first.Ask(`{"op":"cancel"}`)
	c.wantStored(before)

	c.instructor.Post("/teach", "another", "yes").Want(http.StatusSeeOther)
	other := classroom.Pass(c.instructor.Cookie(servertest.InstructorCookie)).Code()
	c.instructor.Get("/teach").Want(http.StatusOK, c.code, other)
	c.press("poll-opened", "as", c.code, "poll", "1", "link", servertest.QuestionLink)
	student.Get("/class").Want(http.StatusOK, `data-lesson="setnx"`, `data-vote="`+servertest.RightChoice)
	c.wantColumns()
	c.instructor.Get("/teach/class/results.csv?as="+c.code).Want(http.StatusOK, servertest.QuestionKey)
	c.instructor.Get("/teach/class/private-link.txt?as="+c.code).Want(http.StatusOK, "#"+c.code+".")

	c.instructor.Post("/teach/leave?as=" + c.code).Want(http.StatusSeeOther)
	c.instructor.Post("/teach/class/do", "kind", "called-back", "as", c.code).Want(http.StatusForbidden)
	// A tab of the class that was left, or of none, must not move the one that remains.
	for _, as := range []string{c.code, "none"} {
		tab, _ := c.instructor.DialLesson("/lessons/lua?as=" + as)
		tab.Ask(next)
	}
	wantWithout(t, c.instructor.Get("/teach/class").Want(http.StatusOK, other), "/lessons/lua")
}

func TestTheHidingButtonShowsThatOtherLessonsAreStillHidden(t *testing.T) {
	c := startClass(t)
	c.instructor.Instruct("hiding-set", "true")
	c.instructor.Instruct("shown", "/lessons/setnx?side=fixed")
	wantWithout(t, c.instructor.Get("/lessons/setnx").Want(http.StatusOK, english("class.reveal-others")), english("class.hide"))
}
