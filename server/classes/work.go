package classes

import (
	"context"
	"encoding/json"
	"errors"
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

// takeWork judges and stores one thing that a student's page has queued. It answers with what
// the class now has, or with nothing if that is no homework. Sending anything again changes nothing.
func (s *Handlers) takeWork(c echo.Context, member classroom.Member) (err error) {
	ctx, task, phrase := c.Request().Context(), c.FormValue("task"), ""
	switch c.FormValue("kind") {
	case "answer":
		phrase, err = s.takeAnswer(ctx, member, c.FormValue("key"), c.FormValue("choice"), c.FormValue("link"))
	case "skip":
		err = takeSkip(ctx, member, c.FormValue("key"))
	case "hint":
		err = s.takeHints(ctx, member, task, c.FormValue("hints"))
	case "lock":
		if err = s.takeLock(ctx, member, task, c.FormValue("files")); hasWon(member, task) {
			phrase, err = "work.stored", nil
		}
	case "win":
		err = s.takeWin(ctx, member, task, c.FormValue("link"))
		if phrase = "work.not-counted"; hasWon(member, task) {
			phrase = "work.stored"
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

func hasWon(member classroom.Member, task string) (won bool) {
	member.ViewStudent(func(_ *classroom.Class, s *classroom.Student) { _, won = s.Wins[task] })
	return won
}

func setQuestion(member classroom.Member, key string) (q classroom.Question, set bool) {
	member.View(func(class *classroom.Class) { q, set = class.SetQuestion(key) })
	return q, set
}

// takeAnswer marks an answer by replaying the student's own run. It stores one that is no homework too, since that may be set later.
func (s *Handlers) takeAnswer(ctx context.Context, member classroom.Member, key, choice, link string) (phrase string, err error) {
	session, err := s.Player.OpenText(ctx, link)
	if err != nil {
		return "", err
	}
	asked, ok := session.AskedAs(key)
	if !ok || !slices.Contains(homework.QuestionOf(session, asked).Choices, choice) {
		return "", i18n.NewError("error.request")
	}
	e := classroom.Answered{Student: member.Student, Question: key, Choice: choice, Right: asked.Right.ID == choice, At: time.Now().UnixMilli()}
	set, isHomework := setQuestion(member, key)
	if own := session.Link.String(); own != set.Link {
		e.Link = own
	}
	if err := member.RecordOnce(ctx, e); err != nil || !isHomework {
		return "", err
	}
	var first classroom.Answer
	member.ViewStudent(func(_ *classroom.Class, s *classroom.Student) { first = s.Answers[key] })
	switch {
	case first.Choice == choice:
		return "work.stored", nil
	case first.Skipped():
		return "work.skipped", nil
	}
	return "work.first-counts", nil
}

// takeSkip uses up the student's answer to a homework question, unless they have given one.
func takeSkip(ctx context.Context, member classroom.Member, key string) error {
	if _, isHomework := setQuestion(member, key); !isHomework {
		return nil
	}
	return member.RecordOnce(ctx, classroom.Answered{Student: member.Student, Question: key, At: time.Now().UnixMilli()})
}

// takeWin replays a win of homework that the class missed. Any other is stored only by
// the lesson's socket, which knows that the run was not copied from a classmate.
func (s *Handlers) takeWin(ctx context.Context, member classroom.Member, task, link string) error {
	wanted := false
	member.View(func(class *classroom.Class) { wanted = slices.Contains(class.Homework(), task) })
	if !wanted || link == "" || hasWon(member, task) {
		return nil
	}
	session, err := s.Player.OpenText(ctx, link)
	if err != nil || !session.Won() || session.Link.Challenge.ID != task {
		return err
	}
	return recordWin(ctx, member, task, session.Link.String(), session.Score().WonAt)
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

// takeLock judges a lock that the class missed: its own Check was not judged or not stored, or came before the student joined.
func (s *Handlers) takeLock(ctx context.Context, member classroom.Member, task, filesJSON string) error {
	id, _ := classroom.ExerciseOf(task)
	e, err := s.Player.Course.Exercise(id)
	if err != nil || hasWon(member, task) {
		return err
	}
	var files []source.File
	if json.Unmarshal([]byte(filesJSON), &files) != nil {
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
	return RecordJudged(ctx, &member, e, src, result)
}

// RecordJudged tells a student's class of a lock that has passed, or of the goal that it missed. member may be nil.
func RecordJudged(ctx context.Context, member *classroom.Member, e *course.Exercise, src source.Source, result judge.ExerciseResult) error {
	if member == nil || member.IsInstructor() {
		return nil
	}
	task := classroom.ExerciseTask(e.ID)
	if result.Passes(e) {
		return recordWin(ctx, *member, task, judge.ExerciseLink(e, src).String(), 0)
	}
	return member.RecordOnce(ctx, classroom.Missed{Student: member.Student, Task: task, Goal: e.Goals[result.Met].ID})
}
