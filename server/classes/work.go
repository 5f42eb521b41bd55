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
	"github.com/locklab-dev/locklab/internal/course/exercise"
	"github.com/locklab-dev/locklab/internal/i18n"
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
	case "hint":
		err = s.takeHints(ctx, member, task, c.FormValue("hints"))
	case "lock":
		if err = s.takeLock(ctx, member, task, c.FormValue("files")); hasWon(member, task) {
			phrase, err = "work.stored", nil
		}
	case "win": // only the lesson's socket can store one, so this asks whether it has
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

// takeAnswer marks an answer by replaying the student's own run.
func (s *Handlers) takeAnswer(ctx context.Context, member classroom.Member, key, choice, link string) (phrase string, err error) {
	var set classroom.Question
	member.View(func(class *classroom.Class) { set, _ = class.SetQuestion(key) })
	if set.Key == "" {
		return "", nil
	}
	session, err := s.Player.OpenText(ctx, link)
	if err != nil {
		return "", err
	}
	asked, ok := session.AskedAs(key)
	if !ok || !slices.Contains(homework.QuestionOf(session, asked).Choices, choice) {
		return "", i18n.NewError("error.request")
	}
	e := classroom.Answered{Student: member.Student, Question: key, Choice: choice, Right: asked.Right.ID == choice, At: time.Now().UnixMilli()}
	if own := session.Link.String(); own != set.Link {
		e.Link = own
	}
	if err := member.RecordOnce(ctx, e); err != nil {
		return "", err
	}
	phrase = "work.first-counts"
	member.ViewStudent(func(_ *classroom.Class, s *classroom.Student) {
		if s.Answers[key].Choice == choice {
			phrase = "work.stored"
		}
	})
	return phrase, nil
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

// takeLock judges a lock whose own Check was never answered, or was not stored.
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
	var result exercise.Result
	if err == nil {
		result, err = exercise.Judge(ctx, s.Player, e, src, nil)
	}
	if _, inSource := errors.AsType[source.Problems](err); inSource || err == nil && !result.Passes(e) {
		return i18n.NewError("work.error.failed")
	} else if err != nil {
		return err
	}
	return RecordJudged(ctx, &member, e, src, result)
}

// RecordJudged tells a student's class of a lock that has passed, or of the goal that it missed. member may be nil.
func RecordJudged(ctx context.Context, member *classroom.Member, e *course.Exercise, src source.Source, result exercise.Result) error {
	if member == nil || member.IsInstructor() {
		return nil
	}
	task := classroom.ExerciseTask(e.ID)
	if result.Passes(e) {
		return recordWin(ctx, *member, task, exercise.Link(e, src).String(), 0)
	}
	return member.RecordOnce(ctx, classroom.Missed{Student: member.Student, Task: task, Goal: e.Goals[result.Met].ID})
}
