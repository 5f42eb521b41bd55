package server_test

import (
	"encoding/json"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/locklab-dev/locklab/internal/classroom"
	"github.com/locklab-dev/locklab/internal/course/judge"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/student/source"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/coursetest"
	"github.com/locklab-dev/locklab/internal/testkit/servertest"
	"github.com/locklab-dev/locklab/server"
)

// wantCells checks one student's row of the CSV, from alternating headings and values.
func (c *class) wantCells(row int, cells ...string) {
	c.t.Helper()
	got := c.instructor.Marks()[row]
	for i := 0; i < len(cells); i += 2 {
		if value, ok := got[cells[i]]; !ok || value != cells[i+1] {
			c.t.Errorf("%q is %q, want %q, in %q", cells[i], value, cells[i+1], got)
		}
	}
}

// lockOf returns a stage as a student's files, with a remark of their own.
func lockOf(stage, remark string) string {
	version, _ := versions.Find(stage)
	files, _ := json.Marshal([]source.File{{Name: "lock.go", Text: version.LockFile().Text + "// " + remark + "\n"}})
	return string(files)
}

func handIn(student *servertest.Visitor, stage string) servertest.Reply {
	return student.Post("/class/work", "kind", "lock", "task", "exercise/setnx", "files", lockOf(stage, "by Ann"))
}

func TestHomeworkIsJudgedByTheServerAndCountsOnce(t *testing.T) {
	c := startClass(t)
	ann, bob := c.join("Ann"), c.join("Bob")
	ann.Answer(servertest.RightChoice).Want(http.StatusNoContent) // not yet homework
	for range 2 {
		c.instructor.Assign(time.Hour, "lesson/setnx", "challenge/first-race", "exercise/setnx").Want(http.StatusNoContent)
	}

	ann.Answer(servertest.RightChoice).Want(http.StatusOK, english("work.stored"))
	bob.Answer(servertest.WrongChoice).Want(http.StatusOK, english("work.stored"))
	winFirstRace(ann, "")
	handIn(ann, "setnx").Want(http.StatusOK, english("work.stored"))

	before := c.stored()
	ann.Answer(servertest.RightChoice).Want(http.StatusOK, english("work.stored"))
	bob.Answer(servertest.RightChoice).Want(http.StatusOK, english("work.first-counts"))
	bob.Answer("none-such").Want(http.StatusBadRequest)
	handIn(ann, "setnx").Want(http.StatusOK)
	handIn(bob, "nolock").Want(http.StatusBadRequest, english("work.error.failed"))
	bob.Post("/class/work", "kind", "win", "task", "first-race").Want(http.StatusOK, english("work.not-counted"))
	c.wantStored(before)

	c.wantCells(0, "Week 1: challenge/first-race (of 2)", "2", "Week 1: exercise/setnx (of 5)", "5", "total (of 13)", "8", "Week 1: late", "", "exercise/setnx", "1")
	c.wantCells(1, "total (of 13)", "0")
	c.instructor.Get("/teach/class/marks").Want(http.StatusOK, english("marks.troubles"), "1 of 2")
	c.instructor.Get("/teach/class/marks?student=1&item=exercise/setnx").Want(http.StatusOK, "by Ann", "as=none")
}

func TestWorkAfterTheDeadlineIsMarkedLateUntilThatIsMoved(t *testing.T) {
	c := startClass(t)
	ann := c.join("Ann")
	c.instructor.Assign(-time.Hour, "lesson/setnx").Want(http.StatusBadRequest, english("homework.error.past"))
	c.instructor.Assign(time.Hour).Want(http.StatusBadRequest, english("homework.error.empty"))
	c.instructor.Assign(time.Hour, "lesson/setnx").Want(http.StatusNoContent)
	c.instructor.Assign(-time.Hour, "lesson/setnx").Want(http.StatusNoContent)
	ann.Answer(servertest.RightChoice)
	c.wantCells(0, "Week 1: late", "late", "total (of 6)", "1")
	c.instructor.Assign(time.Hour, "lesson/setnx")
	c.wantCells(0, "Week 1: late", "")

	c.instructor.Instruct("hiding-set", "true")
	ann.Get("/lessons/setnx?side=fixed").Want(http.StatusOK, `data-side="fixed"`)
	ann.Get("/lessons/expire?side=fixed").Want(http.StatusOK, `data-side="buggy"`)
}

func TestAWinWithHintsRanksAfterOneWithout(t *testing.T) {
	c := startClass(t)
	hinted, alone := c.join("Ann"), c.join("Bob")
	c.instructor.Instruct("race-set", "first-race")
	run, _ := hinted.DialLesson(hinted.Get("/challenges/first-race").Header.Get("Location"))
	run.Ask(`{"op":"hint"}`)
	winRace(run)
	winFirstRace(alone, "")
	alone.Post("/class/work", "kind", "hint", "task", "first-race", "hints", "1") // afterwards, which costs nothing
	_, winners, _ := strings.Cut(c.instructor.Get("/teach/class").Body, `id="winners"`)
	if !regexp.MustCompile(`(?s)^[^A]*Bob.*Ann.*?with hints`).MatchString(winners) || strings.Count(winners, "with hints") != 1 {
		t.Errorf("the winners are %.600s", winners)
	}

	c.instructor.Instruct("race-set", "exercise/setnx")
	alone.Get("/class").Want(http.StatusOK, "/exercises/setnx?as=student")
	handIn(alone, "setnx").Want(http.StatusOK)
	c.instructor.Get("/teach/class").Want(http.StatusOK, english("race.show-lock"))
}

var personalCode = regexp.MustCompile(`\w{6}-\w{6}-\w{6}`)

func TestARosterAdmitsEachNumberOnceAndACodeLetsItBackIn(t *testing.T) {
	c := startClass(t)
	c.join("Ann")
	const list = "0042\t李雷\n0043\t李雷\n7\tann"
	before := c.stored()
	c.instructor.Post("/teach/class/roster", "roster", list).Want(http.StatusOK, "3 students")
	c.wantStored(before)
	c.instructor.Post("/teach/class/roster", "roster", list, "save", "yes").Want(http.StatusNoContent)

	join := func(name, number string) (*servertest.Visitor, servertest.Reply) {
		v := c.visitor()
		return v, v.Post("/join", "code", c.code, "name", name, "number", number)
	}
	li, joined := join("李 雷", "４３")
	joined.Want(http.StatusSeeOther)
	for typed, refusal := range map[[2]string]string{{"李雷", ""}: "number-needed", {"Bob", "42"}: "not-enrolled", {"李雷", "0043"}: "number-taken", {"Ann", "7"}: "number-taken"} {
		_, reply := join(typed[0], typed[1])
		reply.Want(http.StatusBadRequest, english("class.error."+refusal))
	}
	c.wantGradebook("'0042,李雷,", "'0043,李雷,2", "7,ann,1")
	c.instructor.Get("/teach/class/results.csv?numbers=plain").Want(http.StatusOK, "\n0042,")

	code := personalCode.FindString(li.Post("/class/code").Want(http.StatusOK))
	laptop := c.visitor()
	laptop.Post("/join/personal", "pass", " "+strings.ToLower(code)).Want(http.StatusSeeOther)
	laptop.Post("/class/code").Want(http.StatusOK, code)
	laptop.Post("/class/sign-out").Want(http.StatusSeeOther)
	laptop.Post("/join", "code", c.code, "name", "李雷", "number", "43").Want(http.StatusBadRequest)

	reissued := personalCode.FindString(c.instructor.Post("/teach/class/code", "student", "2", "id", "A").Want(http.StatusOK))
	c.instructor.Post("/teach/class/code", "student", "2", "id", "A").Want(http.StatusOK, reissued)
	li.Get("/class/homework").Want(http.StatusForbidden)
	laptop.Post("/join/personal", "pass", code).Want(http.StatusForbidden, english("class.error.personal-code"))
	laptop.Post("/join/personal", "pass", reissued).Want(http.StatusSeeOther)
	laptop.Get("/class/homework").Want(http.StatusOK, c.code+"-2")
}

func TestNoRouteShowsAStudentAnothersWorkOrTheInstructorsNotes(t *testing.T) {
	c := startClass(t)
	ann, bob := c.join("Annabel"), c.join("Bob")
	c.instructor.Assign(time.Hour, "exercise/setnx")
	handIn(ann, "setnx").Want(http.StatusOK)
	c.addStep("1", servertest.QuestionLink, "note", "secret note", "question", "secret question", "choices", "a\nb")
	c.press("plan-stepped", "plan", "MINE", "value", "0")
	ann.Get("/class/work?item=exercise/setnx").Want(http.StatusOK, "by Ann")

	fill := strings.NewReplacer(":id", "setnx", ":code", c.code, ":challenge", "first-race")
	query := "?student=1&item=exercise/setnx&plan=MINE&assignment=all&id=1&place="
	for _, visitor := range []*servertest.Visitor{bob, c.visitor()} {
		for _, route := range server.Routes() {
			path, said := fill.Replace(route.Path), ""
			switch {
			case path == "/class/live":
				for _, place := range []string{"marks", "notes", "dashboard", "following", "aside", "load"} {
					said += visitor.Dial(path + query + place).Next().HTML
				}
			case route.Method == http.MethodGet && !isSocket(path), path == "/class/code", path == "/class/work":
				said = visitor.Send(route.Method, path+query).Body
			}
			for _, private := range []string{"Annabel", "by Ann", "yours=", "secret note", "secret question"} {
				if strings.Contains(said, private) && (private != "yours=" || !strings.HasPrefix(path, "/exercises/")) { // an exercise links to its own starting code
					t.Errorf("%s %s shows %q", route.Method, path, private)
				}
			}
		}
	}
	for _, route := range server.Routes() {
		if strings.HasPrefix(route.Path, "/class") && !isSocket(route.Path) && route.Path != "/class/leave" {
			c.visitor().Send(route.Method, route.Path).Want(http.StatusForbidden)
			c.instructor.Send(route.Method, route.Path).Want(http.StatusForbidden)
		}
	}
	for _, projected := range []string{"/teach/class", servertest.QuestionLink} {
		wantWithout(t, c.instructor.Get(projected).Body, "secret")
	}
	c.instructor.Get("/teach/class/notes").Want(http.StatusOK, "secret note", "secret question")
}

func TestAPageOfOneStudentCannotHandInForTheNext(t *testing.T) {
	c := startClass(t)
	shared := c.join("Ann")
	c.instructor.Assign(time.Hour, "lesson/setnx")
	shared.Post("/join", "code", c.code, "name", "Bob", "another", "yes").Want(http.StatusSeeOther)
	shared.Post("/class/work", "voter", c.code+"-1", "kind", "answer", "key", servertest.QuestionKey, "choice", servertest.RightChoice, "link", servertest.QuestionLink).
		Want(http.StatusForbidden, english("class.error.other-student"))
}

func TestARemovedStudentIsToldAndIsBroughtBackWithAllTheirMarks(t *testing.T) {
	c := startClass(t)
	ann := c.join("Ann")
	c.instructor.Assign(time.Hour, "lesson/setnx").Want(http.StatusNoContent)
	c.instructor.OpenPoll()
	ann.Vote(servertest.RightChoice).Want(http.StatusNoContent)
	ann.Answer(servertest.RightChoice).Want(http.StatusOK)
	c.instructor.Instruct("removed", "1")
	for _, page := range []string{"/lessons/setnx?as=student", "/exercises/setnx?as=student"} {
		ann.Get(page).Want(http.StatusOK, english("class.signed-out"))
	}
	for range 2 {
		c.instructor.Instruct("readmitted", "1")
	}
	ann.Get("/class/homework").Want(http.StatusOK)
	c.wantCells(0, "total (of 6)", "1", "setnx/nolock/second-seller (vote 1)", "1")
}

func TestAWinFromBeforeARaceIsMarkedAndComesLast(t *testing.T) {
	c := startClass(t)
	ann, bob := c.join("Ann"), c.join("Bob")
	winFirstRace(ann, "")
	c.instructor.Instruct("race-set", "first-race")
	winFirstRace(bob, "")
	_, winners, _ := strings.Cut(c.instructor.Get("/teach/class").Raw, `id="winners"`)
	if !regexp.MustCompile(`(?s)Bob.*Ann.*`+english("race.early")+`.*</ol>`).MatchString(winners) || strings.Count(winners, english("race.early")) != 1 {
		t.Errorf("the winners are %s", winners)
	}
}

func TestAnAnswerCountsFromBeforeItWasSetAndASkipNever(t *testing.T) {
	c := startClass(t)
	early, skipper, explorer := c.join("Ann"), c.join("Bob"), c.join("Cy")
	skip := func(v *servertest.Visitor) servertest.Reply {
		return v.Post("/class/work", "kind", "skip", "key", servertest.QuestionKey)
	}
	early.Answer(servertest.RightChoice).Want(http.StatusNoContent)
	skip(explorer).Want(http.StatusNoContent)
	c.instructor.Assign(time.Hour, "lesson/setnx").Want(http.StatusNoContent)

	skip(early).Want(http.StatusNoContent)
	skip(skipper).Want(http.StatusNoContent)
	skipper.Answer(servertest.RightChoice).Want(http.StatusOK, english("work.skipped"))
	explorer.Answer(servertest.RightChoice).Want(http.StatusOK, english("work.stored"))
	for row, want := range []string{"1", "0", "1"} {
		c.wantCells(row, "total (of 6)", want)
	}
	wantWithout(t, c.instructor.Get("/teach/class/marks").Want(http.StatusOK), "1 of 3")
	c.instructor.Get("/teach/class/marks?student=2&item=lesson/setnx").Want(http.StatusOK, english("marks.skipped"))
	early.Get("/class/work?item=lesson/setnx").Want(http.StatusOK, english("marks.open-run"))
}

func TestALockThatCannotBeJudgedIsAskedForAgainAndIsNoMiss(t *testing.T) {
	c := startClass(t)
	ann := c.join("Ann")
	c.instructor.Assign(time.Hour, "exercise/setnx").Want(http.StatusNoContent)
	version, _ := versions.Find("setnx")
	files, _ := json.Marshal(version.In(source.Java).Editable().Files())
	before := c.stored()
	ann.Post("/class/work", "kind", "lock", "task", "exercise/setnx", "files", string(files)).Want(http.StatusServiceUnavailable, "says nothing about your lock")
	c.wantStored(before)
}

// receiptFor returns a piece of work's form with its receipt added.
func receiptFor(student *servertest.Visitor, work ...string) []string {
	return append(work, "receipt", student.Post("/class/receipt", work...).Want(http.StatusOK))
}

func TestWorkCountsFromTheTimeOnItsOwnReceipt(t *testing.T) {
	c := startClass(t)
	items := []string{"lesson/setnx", "challenge/first-race", "exercise/setnx"}
	ann, bob, cy, dan := c.join("Ann"), c.join("Bob"), c.join("Cy"), c.join("Dan")
	c.instructor.Assign(time.Hour, items...).Want(http.StatusNoContent)
	lock := []string{"kind", "lock", "task", "exercise/setnx", "files", lockOf("setnx", "on time")}
	anns := [][]string{
		receiptFor(ann, lock...),
		receiptFor(ann, servertest.AnswerFields(servertest.RightChoice)...),
		receiptFor(ann, "kind", "win", "task", "first-race", "link", winFirstRace(c.visitor(), "")),
	}
	ofAnotherLock := receiptFor(cy, "kind", "lock", "task", "exercise/setnx", "files", lockOf("nolock", ""))[6:]
	dans := receiptFor(dan, lock...)
	time.Sleep(2 * time.Millisecond)
	c.instructor.Assign(0, items...).Want(http.StatusNoContent)
	time.Sleep(2 * time.Millisecond)

	for _, work := range anns {
		ann.Post("/class/work", work...).Want(http.StatusOK, english("work.stored"))
	}
	c.wantCells(0, "Week 1: late", "", "total (of 13)", "8")

	bob.Post("/class/work", anns[0]...).Want(http.StatusOK)
	c.wantCells(1, "Week 1: late", "late")
	cy.Post("/class/work", append(lock, ofAnotherLock...)...).Want(http.StatusOK)
	c.wantCells(2, "Week 1: late", "late")

	t.Log("a pass that was stored late, as by a slow Check, is put right")
	dan.Post("/class/work", lock...).Want(http.StatusOK)
	c.wantCells(3, "Week 1: late", "late")
	dan.Post("/class/work", dans...).Want(http.StatusOK, english("work.stored"))
	c.wantCells(3, "Week 1: late", "", "total (of 13)", "5")
	before := c.stored()
	dan.Post("/class/work", dans...).Want(http.StatusOK, english("work.stored"))
	c.wantStored(before)
}

func TestAPassThatAClassHasStoredKeepsItsMarkUnderStricterGoals(t *testing.T) {
	c := startClass(t)
	c.join("Ann")
	bob := c.join("Bob")
	c.instructor.Assign(time.Hour, "exercise/setnx").Want(http.StatusNoContent)
	errorAsYes := strings.Replace(lockOf("setnx", "an error counts as the lock"), "return ctx, err", "return ctx, nil", 1)
	var files []source.File
	testkit.Must(t, json.Unmarshal([]byte(errorAsYes), &files))
	src, err := source.New(files...)
	testkit.Must(t, err)
	won := classroom.Won{Student: 1, Task: "exercise/setnx", Link: judge.ExerciseLink(coursetest.Load(t).Exercises[0], src).String(), At: time.Now().UnixMilli()}
	testkit.Must(t, c.store.Append(t.Context(), c.code, classroom.Encode(won)))

	c.site.Restart()
	bob.Post("/class/work", "kind", "lock", "task", "exercise/setnx", "files", errorAsYes).Want(http.StatusBadRequest, english("work.error.failed"))
	c.wantCells(0, "Week 1: exercise/setnx (of 5)", "5")
}
