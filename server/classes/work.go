package classes

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/locklab-dev/locklab/internal/classroom"
	"github.com/locklab-dev/locklab/internal/classroom/homework"
	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/judge"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/notjudged"
	"github.com/locklab-dev/locklab/internal/student/source"
	"github.com/locklab-dev/locklab/internal/student/tidy"
	"github.com/locklab-dev/locklab/server/site"
)

// maxHints is more than any exercise has.
const maxHints = 99

// work is one thing that a student's page has queued. Each kind has only some of the fields.
type work struct {
	kind              string
	key, choice       string // of a question
	task, link, files string
}

func workOf(c echo.Context) work {
	field := c.FormValue
	return work{field("kind"), field("key"), field("choice"), field("task"), field("link"), field("files")}
}

// text differs for any two pieces of work.
func (w work) text() string { return fmt.Sprintf("%q", w) }

// giveReceipt judges and stores nothing, so it works when those do not.
func giveReceipt(c echo.Context, member classroom.Member) error {
	return c.String(http.StatusOK, member.Receipt(workOf(c).text(), time.Now().UnixMilli()))
}

// takeWork judges and stores a piece of work, as of the time on its receipt if it has one. It answers with what
// the class now has, or with nothing if that is no homework. Sending anything again changes nothing.
func (s *Handlers) takeWork(c echo.Context, member classroom.Member) (err error) {
	ctx, w, phrase := c.Request().Context(), workOf(c), ""
	at, sentBefore := member.ReceivedAt(w.text(), c.FormValue("receipt"))
	if !sentBefore {
		at = time.Now().UnixMilli()
	}
	switch w.kind {
	case "answer":
		phrase, err = s.takeAnswer(ctx, member, w, at)
	case "skip":
		err = takeSkip(ctx, member, w.key, at)
	case "hint":
		err = s.takeHints(ctx, member, w.task, c.FormValue("hints"))
	case "lock":
		if err = s.takeLock(ctx, member, w, at); !awaits(member, w.task, at) {
			phrase, err = "work.stored", nil
		}
	case "win":
		err = s.takeWin(ctx, member, w, at)
		if phrase = "work.stored"; awaits(member, w.task, at) {
			phrase = "work.not-counted"
		}
	default:
		err = i18n.NewError("error.request")
	}
	switch {
	case err != nil:
		return err
	case phrase == "":
		return c.NoContent(http.StatusNoContent)
	}
	return c.String(http.StatusOK, site.ReaderOf(c).Say(phrase))
}

// awaits is classroom.Class.Awaits. Nothing of a student who has just been removed is said to be stored.
func awaits(member classroom.Member, task string, at int64) bool {
	awaited := true
	member.ViewStudent(func(class *classroom.Class, s *classroom.Student) { awaited = class.Awaits(s, task, at) })
	return awaited
}

func setQuestion(member classroom.Member, key string) (q classroom.Question, set bool) {
	member.View(func(class *classroom.Class) { q, set = class.SetQuestion(key) })
	return q, set
}

// takeAnswer marks an answer by replaying the student's own run. It stores one that is no homework too, since that may be set later.
func (s *Handlers) takeAnswer(ctx context.Context, member classroom.Member, w work, at int64) (phrase string, err error) {
	session, err := s.Player.OpenText(ctx, w.link)
	if err != nil {
		return "", err
	}
	asked, ok := session.AskedAs(w.key)
	if !ok || !slices.Contains(homework.QuestionOf(session, asked).Choices, w.choice) {
		return "", i18n.NewError("error.request")
	}
	e := classroom.Answered{Student: member.Student, Question: w.key, Choice: w.choice, Right: asked.Right.ID == w.choice, At: at}
	set, isHomework := setQuestion(member, w.key)
	if own := session.Link.String(); own != set.Link {
		e.Link = own
	}
	if err := member.RecordOnce(ctx, e); err != nil || !isHomework {
		return "", err
	}
	var first classroom.Answer
	member.ViewStudent(func(_ *classroom.Class, s *classroom.Student) { first = s.Answers[w.key] })
	switch {
	case first.Choice == w.choice:
		return "work.stored", nil
	case first.Skipped():
		return "work.skipped", nil
	}
	return "work.first-counts", nil
}

// takeSkip uses up the student's answer to a homework question, unless they have given one.
func takeSkip(ctx context.Context, member classroom.Member, key string, at int64) error {
	if _, isHomework := setQuestion(member, key); !isHomework {
		return nil
	}
	return member.RecordOnce(ctx, classroom.Answered{Student: member.Student, Question: key, At: at})
}

// takeWin replays a win that the class missed. One in a race is stored only by
// the lesson's socket, which knows that the run was not copied from a classmate.
func (s *Handlers) takeWin(ctx context.Context, member classroom.Member, w work, at int64) error {
	racing := false
	member.View(func(class *classroom.Class) { racing = class.Racing(w.task) })
	if racing || w.link == "" || !awaits(member, w.task, at) {
		return nil
	}
	session, err := s.Player.OpenText(ctx, w.link)
	if err != nil || !session.Won() || session.Link.Challenge.ID != w.task {
		return err
	}
	return recordWin(ctx, member, w.task, session.Link.String(), session.Score().WonAt, at)
}

func (s *Handlers) takeHints(ctx context.Context, member classroom.Member, task, count string) error {
	hints, err := strconv.Atoi(count)
	if err != nil || hints > maxHints {
		return i18n.NewError("error.request")
	}
	if err := s.checkTask(task); err != nil {
		return err
	}
	return member.RecordOnce(ctx, classroom.Hinted{Student: member.Student, Task: task, Hints: hints})
}

func (s *Handlers) checkTask(task string) (err error) {
	if id, ok := classroom.ExerciseOf(task); ok {
		_, err = s.Player.Course.Exercise(id)
	} else {
		_, err = s.Player.Course.Challenge(task)
	}
	return err
}

// takeLock judges a lock that the class missed: its own Check was not judged or not stored,
// ended after a deadline, or came before the student joined.
func (s *Handlers) takeLock(ctx context.Context, member classroom.Member, w work, at int64) error {
	id, _ := classroom.ExerciseOf(w.task)
	e, err := s.Player.Course.Exercise(id)
	if err != nil || !awaits(member, w.task, at) {
		return err
	}
	var files []source.File
	if json.Unmarshal([]byte(w.files), &files) != nil {
		return i18n.NewError("error.request")
	}
	src, err := source.New(files...)
	if err == nil {
		src, err = tidy.Imports(src)
	}
	var result judge.ExerciseResult
	if err == nil {
		EnterRace(ctx, &member, e, src)
		result, err = s.Player.Judge.Exercise(ctx, e, src, nil)
	}
	if _, inSource := errors.AsType[source.Problems](err); inSource && !notjudged.Is(err) || err == nil && !result.Passes(e) {
		return i18n.NewError("work.error.failed")
	} else if err != nil {
		return notjudged.Explain(err)
	}
	return recordWin(ctx, member, w.task, judge.ExerciseLink(e, src).String(), 0, at)
}

// RecordJudged tells a student's class of a lock that has passed, or of the goal that it missed. member may be nil.
func RecordJudged(ctx context.Context, member *classroom.Member, e *course.Exercise, src source.Source, result judge.ExerciseResult) error {
	if member == nil || member.IsInstructor() {
		return nil
	}
	task := classroom.ExerciseTask(e.ID)
	if result.Passes(e) {
		return recordWin(ctx, *member, task, judge.ExerciseLink(e, src).String(), 0, time.Now().UnixMilli())
	}
	return member.RecordOnce(ctx, classroom.Missed{Student: member.Student, Task: task, Goal: e.Goals[result.Met].ID})
}
