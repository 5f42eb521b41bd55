package server_test

import (
	"net/http"
	"os"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/coursetest"
	"github.com/locklab-dev/locklab/internal/testkit/servertest"
)

func (c *class) addStep(id, link string, fields ...string) {
	c.t.Helper()
	c.instructor.Post("/teach/class/plans/step", append(fields, "id", id, "link", link)...).Want(http.StatusOK)
}

func TestEachStepOfTheCoursesPlansOpensWhereItsNoteAsks(t *testing.T) {
	c, place := startClass(t), 0
	for _, plan := range coursetest.Load(t).Plans {
		for _, step := range plan.Steps {
			c.press("plan-stepped", "plan", plan.ID, "value", strconv.Itoa(place))
			note := step.Note.In("en", nil)
			page := c.instructor.Get("/teach/class/notes").Want(http.StatusOK, note)
			if place++; strings.Contains(note, "Ask:") && !strings.HasSuffix(step.Link, "step=0") && !strings.Contains(page, `id="answer"`) {
				t.Errorf("%s has no question", step.Link)
			}
		}
	}
}

func TestStepsAddedAtOnceAreAllKeptAndNoneTwice(t *testing.T) {
	c := startClass(t)
	var adding sync.WaitGroup
	for i := range 12 {
		adding.Go(func() {
			_, err := c.instructor.Try(http.MethodPost, "/teach/class/plans/step", "id", strconv.Itoa(i/2), "link", "/lessons/lua?step="+strconv.Itoa(i/2))
			if err != nil {
				t.Error(err)
			}
		})
	}
	adding.Wait()
	c.instructor.Post("/teach/class/plans/move", "plan", "MINE", "id", "3").Want(http.StatusNoContent)
	c.instructor.Post("/teach/class/plans/move", "plan", "MINE", "id", "4", "to", "0").Want(http.StatusNoContent)
	file := c.instructor.Get("/teach/class/plan.json?plan=MINE").Raw
	if _, first, _ := strings.Cut(file, "&step="); strings.Count(file, `"link"`) != 5 || first[0] != '4' || strings.Contains(file, "step=3") {
		t.Errorf("the plan is %s", file)
	}
}

// The sample is never rewritten.
func TestAPlanFileOfFormat1IsImportedTaughtAndExportedWhole(t *testing.T) {
	sample, err := os.ReadFile("testdata/plan-format-1.json")
	testkit.Must(t, err)
	c := startClass(t)
	for broken, says := range map[string]string{
		string(sample[:90]): english("plan.error.file"),
		strings.Replace(string(sample), `"version": 1`, `"version": 2`, 1): "version 2",
		strings.Replace(string(sample), `"right": "2"`, `"right": "7"`, 1): "#1: The right answer",
	} {
		c.instructor.Post("/teach/class/plans", "id", "P", "file", broken).Want(http.StatusBadRequest, says)
	}
	c.instructor.Post("/teach/class/plans", "id", "P", "file", string(sample)).Want(http.StatusNoContent)
	if exported := c.instructor.Get("/teach/class/plan.json?plan=P").Raw; exported != string(sample) {
		t.Errorf("it is exported as %s", exported)
	}
	student := c.join("Ann")
	c.press("plan-stepped", "plan", "P", "value", "0")
	c.instructor.Instruct("poll-opened", "prepared")
	student.Vote("2").Want(http.StatusNoContent)
	c.wantGradebook("1,Ann,1")
}

func TestAnOwnQuestionGoesThroughTwoRoundsAndKeepsItsAnswerTillShown(t *testing.T) {
	c := startClass(t)
	student := c.join("Ann")
	c.instructor.Instruct("shown", servertest.QuestionLink)
	c.instructor.Post("/teach/class/do", "kind", "poll-opened", "value", "own", "question", "Why?", "choices", "only one").Want(http.StatusBadRequest)
	for range 2 {
		c.press("poll-opened", "poll", "1", "value", "own", "question", "<i>Safe?</i>", "choices", "Yes\r\n\r\n=No", "right", "ｂ")
	}
	student.Vote("1").Want(http.StatusNoContent)
	c.press("poll-shown", "poll", "1")
	c.instructor.Instruct("poll-opened", "again")
	student.Post("/class/vote", "poll", "2", "choice", "2").Want(http.StatusNoContent)
	c.press("poll-shown", "poll", "2")
	wantWithout(t, student.Get("/class").Raw, `class="right"`, "<i>Safe")
	c.press("poll-settled", "poll", "2")
	student.Get("/class").Want(http.StatusOK, `class="right"`)

	c.press("poll-opened", "value", "own", "question", "Which do you use?", "choices", "Go\n=Java")
	student.Post("/class/vote", "poll", "3", "choice", "2").Want(http.StatusNoContent)
	c.press("poll-opened", "value", "own", "question", "And now?", "choices", "Yes\nNo", "right", "1")
	student.Post("/class/vote", "poll", "4", "choice", "1").Want(http.StatusNoContent)
	c.instructor.Instruct("shown", strings.Replace(servertest.QuestionLink, "step=1", "step=2", 1))
	student.Get("/class").Want(http.StatusOK, `<tr class="right"`) // stepping on settles it
	c.wantCells(0, "own/<i>Safe?</i> (vote 1)", "0", "own/<i>Safe?</i> (vote 2)", "1", "own/Which do you use? (vote 1)", "'=Java")
	c.instructor.Get("/teach/class/results").Want(http.StatusOK, "Which do you use?", "0% of 1")
}

func TestAMysterysSuspectsArePutToAVote(t *testing.T) {
	c := startClass(t)
	student := c.join("Ann")
	mystery, err := coursetest.Load(t).Lesson("zero-ttl")
	testkit.Must(t, err)
	lesson, _ := c.instructor.DialLesson("/lessons/zero-ttl")
	lesson.Ask(`{"op":"seek","number":999}`)
	c.instructor.Instruct("poll-opened", "")
	student.Get("/class").Want(http.StatusOK, english("mystery.vote"))
	student.Vote(mystery.Mystery.Culprit().ID).Want(http.StatusNoContent)
	c.instructor.Instruct("poll-shown", "")
	wantWithout(t, student.Get("/class").Raw, `<tr class="right"`)
	lesson.Ask(`{"op":"accuse"}`)
	student.Get("/class").Want(http.StatusOK, `<tr class="right"`)
	c.wantCells(0, "zero-ttl/seconds/line-up (vote 1)", "1")
}
