package homework

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/locklab-dev/locklab/internal/classroom"
	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/judge"
	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/notjudged"
	"github.com/locklab-dev/locklab/internal/student/source"
)

// gradingDeadline is for all of a file's runs, and then for each of its locks. It keeps
// one heavy file from holding up the rest of the class.
const gradingDeadline = time.Minute

// unknown is the cell for work that was not judged, and for each total that it is part of.
const unknown = "?"

// Header names the columns of Grade.
func Header(player *play.Player) []string {
	header := []string{"name", "answered", "right", "challenges won"}
	for _, challenge := range player.Course.Challenges {
		header = append(header, "challenge/"+challenge.ID)
	}
	header = append(header, "exercises passed")
	for _, e := range player.Course.Exercises {
		header = append(header, "exercise/"+e.ID)
	}
	for _, lesson := range player.Course.Lessons {
		header = append(header, "lesson/"+lesson.ID)
	}
	return header
}

// Marks is what one file has earned.
type Marks struct {
	Row         []string // under Header
	Fingerprint string   // of the file's work
	// Notes name each thing in the file that was not counted, and say why.
	Notes []*i18n.Error
	// Incomplete says that some of the work was not judged, so the file must be graded again.
	Incomplete bool

	answered, right, won, passed total
	rightIn                      map[string]*total // by lesson, for those with any answer
}

// total is a sum of marks. With a part that was not judged, any number would be a wrong mark.
type total struct {
	sum  int
	open bool
}

func (t *total) cell() string {
	switch {
	case t == nil:
		return ""
	case t.open:
		return unknown
	}
	return strconv.Itoa(t.sum)
}

// Grade counts an answer or a win only if replaying its link confirms it, and a lock only if it passes again.
func Grade(ctx context.Context, player *play.Player, h HandIn) Marks {
	m := Marks{Fingerprint: h.Fingerprint(), rightIn: map[string]*total{}}
	replaying, cancel := context.WithTimeout(ctx, gradingDeadline)
	defer cancel()
	m.gradeAnswers(replaying, player, h)
	wins := m.gradeWins(replaying, player, h)
	passes := m.gradePasses(ctx, player, h)
	m.Row = slices.Concat([]string{classroom.TextCell(h.Name), m.answered.cell(), m.right.cell(), m.won.cell()}, wins, []string{m.passed.cell()}, passes)
	for _, lesson := range player.Course.Lessons {
		m.Row = append(m.Row, m.rightIn[lesson.ID].cell())
	}
	return m
}

func (m *Marks) note(key string, pairs ...string) {
	m.Notes = append(m.Notes, i18n.NewError(key, pairs...))
}

// leaveOpen notes that some work was not judged.
func (m *Marks) leaveOpen(cause *i18n.Error, work []string, totals ...*total) {
	m.Incomplete = true
	m.Notes = append(m.Notes, i18n.NewError("hand-in.note.not-judged", "work", quote(work...)).Because(cause))
	for _, t := range totals {
		t.open = true
	}
}

func (m *Marks) lessonTotal(id string) *total {
	if m.rightIn[id] == nil {
		m.rightIn[id] = new(total)
	}
	return m.rightIn[id]
}

func (m *Marks) gradeAnswers(ctx context.Context, player *play.Player, h HandIn) {
	missing := h.lessonsMissingFrom(player.Course)
	if len(missing) > 0 {
		m.note("hand-in.note.lessons", "lessons", quote(missing...))
	}
	var unconfirmed, unjudged []string
	var firstFailure *i18n.Error
	for _, key := range slices.Sorted(maps.Keys(h.Answers)) {
		answer := h.Answers[key]
		lesson, _, _ := strings.Cut(key, "/")
		if slices.Contains(missing, lesson) {
			continue
		}
		session, failure := replay(ctx, player, answer.Link)
		switch asked, ok := session.AskedAs(key); {
		case failure != nil:
			unjudged, firstFailure = append(unjudged, key), cmp.Or(firstFailure, failure)
			m.lessonTotal(lesson).open = true
		case !ok:
			unconfirmed = append(unconfirmed, key)
		case !slices.ContainsFunc(asked.Choices, func(c *course.Choice) bool { return c.ID == answer.Choice }):
			m.note("hand-in.note.choice", "question", key, "choice", quote(answer.Choice))
		default:
			point := 0
			if asked.Right.ID == answer.Choice {
				point = 1
			}
			m.answered.sum++
			m.right.sum += point
			m.lessonTotal(lesson).sum += point
		}
	}
	if len(unjudged) > 0 {
		m.leaveOpen(firstFailure, unjudged, &m.answered, &m.right)
	}
	if len(unconfirmed) > 0 {
		m.note("hand-in.note.answers", "questions", quote(unconfirmed...))
	}
}

// gradeWins returns a cell for each of the course's challenges.
func (m *Marks) gradeWins(ctx context.Context, player *play.Player, h HandIn) (cells []string) {
	unconfirmed := maps.Clone(h.Wins)
	for _, challenge := range player.Course.Challenges {
		cell := ""
		switch session, failure := replay(ctx, player, h.Wins[challenge.ID].Link); {
		case failure != nil:
			cell = unknown
			m.leaveOpen(failure, []string{"challenge/" + challenge.ID}, &m.won)
		case session != nil && session.Link.Challenge == challenge && session.Won():
			cell = classroom.WinCell(true, session.Score().WonAt)
			m.won.sum++
		}
		if cells = append(cells, cell); cell != "" {
			delete(unconfirmed, challenge.ID)
		}
	}
	if len(unconfirmed) > 0 {
		m.note("hand-in.note.wins", "challenges", quote(slices.Sorted(maps.Keys(unconfirmed))...))
	}
	return cells
}

// gradePasses returns a cell for each of the course's exercises.
func (m *Marks) gradePasses(ctx context.Context, player *play.Player, h HandIn) (cells []string) {
	unconfirmed := maps.Clone(h.Passes)
	for _, e := range player.Course.Exercises {
		cell := ""
		switch result, failure := judgeLock(ctx, player, e, h.Passes[e.ID].Files); {
		case failure != nil:
			cell = unknown
			m.leaveOpen(failure, []string{"exercise/" + e.ID}, &m.passed)
		case result.Passes(e):
			cell = "1"
			m.passed.sum++
		case result.MissedOnlyWithstands(e):
			m.note("hand-in.note.stricter", "exercise", quote(e.ID), "property", result.Failure.Property.ID, "cause", result.Failure.Cause(i18n.English))
			delete(unconfirmed, e.ID)
		}
		if cells = append(cells, cell); cell != "" {
			delete(unconfirmed, e.ID)
		}
	}
	if len(unconfirmed) > 0 {
		m.note("hand-in.note.passes", "exercises", quote(slices.Sorted(maps.Keys(unconfirmed))...))
	}
	return cells
}

// quote makes names from a student's file short, and safe to print on a terminal.
func quote(names ...string) string {
	const most = 10
	var quoted []string
	for _, name := range names[:min(len(names), most)] {
		quoted = append(quoted, fmt.Sprintf("%.80q", name))
	}
	if len(names) > most {
		quoted = append(quoted, fmt.Sprintf("… (%d)", len(names)))
	}
	return strings.Join(quoted, ", ")
}

// replay returns no session, and no failure, for a link that is no run.
func replay(ctx context.Context, player *play.Player, link string) (*play.Session, *i18n.Error) {
	session, err := player.OpenText(ctx, link)
	return session, gradersFailure(err)
}

// judgeLock tries twice, since a child process that has died is replaced.
func judgeLock(ctx context.Context, player *play.Player, e *course.Exercise, files []source.File) (_ judge.ExerciseResult, failure *i18n.Error) {
	src, err := source.New(files...)
	if err != nil {
		return judge.ExerciseResult{}, gradersFailure(err)
	}
	ctx, cancel := context.WithTimeout(ctx, gradingDeadline)
	defer cancel()
	result, err := player.Judge.Exercise(ctx, e, src, nil)
	if notjudged.Is(err) {
		result, err = player.Judge.Exercise(ctx, e, src, nil)
	}
	return result, gradersFailure(err)
}

// gradersFailure returns why an error leaves the work not judged. It is nil for no error, and for one that
// says in words what is wrong with the work. An error that nobody foresaw must not pass for a low mark either.
func gradersFailure(err error) *i18n.Error {
	worded, hasWords := errors.AsType[*i18n.Error](err)
	switch {
	case notjudged.Is(err):
		return worded
	case err == nil || hasWords:
		return nil
	case errors.Is(err, context.DeadlineExceeded):
		return i18n.NewError("hand-in.error.time", "seconds", i18n.Seconds(gradingDeadline))
	}
	return i18n.NewError("hand-in.error.internal", "text", err.Error())
}
