package classes

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"slices"
	"strconv"

	"github.com/labstack/echo/v4"

	"github.com/locklab-dev/locklab/internal/classroom"
	"github.com/locklab-dev/locklab/internal/classroom/homework"
	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/i18n"
)

// instruct carries out a press of one of the instructor's buttons. It answers a repeated or outdated
// press like any other, though it does nothing. The page then asks for the class's present state.
func (s *Handlers) instruct(c echo.Context, member classroom.Member) error {
	form, err := c.FormParams()
	if err != nil {
		return i18n.NewError("error.request")
	}
	if err = s.carryOut(c.Request().Context(), member, form); errors.Is(err, classroom.ErrStale) {
		err = nil
	}
	return done(c, err)
}

// carryOut reads the form's kind and value. Its poll, race, move and link say what the press was
// aimed at. Where a form leaves those out, the press applies to the class as it is now.
func (s *Handlers) carryOut(ctx context.Context, member classroom.Member, form url.Values) error {
	poll, err := strconv.Atoi(cmp.Or(form.Get("poll"), "0"))
	if err != nil {
		return i18n.NewError("error.request")
	}
	value := form.Get("value")
	student, _ := strconv.Atoi(value) // 0 is nobody, and is refused
	e := classroom.OfKind(form.Get("kind"))
	switch e.(type) {
	case classroom.Shown:
		return s.showText(ctx, member, value)
	case classroom.PlanStepped:
		return s.stepPlan(ctx, member, form)
	case classroom.PollOpened:
		return s.openPoll(ctx, member, poll, form)
	case classroom.CalledBack, classroom.LoadShown:
	case classroom.PollShown:
		e = classroom.PollShown{Poll: poll}
	case classroom.PollSettled:
		e = classroom.PollSettled{Poll: poll}
	case classroom.PollCleared:
		e = classroom.PollCleared{Poll: poll}
	case classroom.JoiningSet:
		e = classroom.JoiningSet{Open: value == "true"}
	case classroom.HidingSet:
		e = classroom.HidingSet{Hiding: value == "true"}
	case classroom.Removed:
		e = classroom.Removed{Student: student}
	case classroom.Readmitted:
		e = classroom.Readmitted{Student: student}
	case classroom.Unassigned:
		e = classroom.Unassigned{ID: value}
	case classroom.PlanRemoved:
		e = classroom.PlanRemoved{ID: value}
	case classroom.RaceSet:
		if e = (classroom.RaceSet{Task: value, Ends: form.Get("race")}); value != "" {
			err = s.checkTask(value)
		}
	case classroom.TabShown:
		if e = (classroom.TabShown{Tab: value}); !slices.Contains([]string{"code", "lua", "diff"}, value) {
			err = i18n.NewError("error.request")
		}
	case classroom.Named:
		value, err = classroom.CleanTitle(value)
		e = classroom.Named{Name: value}
	default:
		err = i18n.NewError("error.request")
	}
	if err != nil {
		return err
	}
	return member.Record(ctx, e)
}

func (s *Handlers) showText(ctx context.Context, member classroom.Member, link string) error {
	session, err := s.Player.OpenText(ctx, link)
	if err != nil {
		return err
	}
	return show(ctx, member, session.Link)
}

// openPoll puts a question to a vote, at the step that the tab shows. If another tab has
// moved the class elsewhere, it first brings the class to this one's step.
func (s *Handlers) openPoll(ctx context.Context, member classroom.Member, poll int, form url.Values) error {
	next, link := 0, form.Get("link")
	member.View(func(class *classroom.Class) { next, link = class.NextPoll(), cmp.Or(link, class.Link) })
	if poll != 0 && poll != next {
		return classroom.ErrStale
	}
	session, err := s.Player.OpenStored(ctx, link)
	if err != nil {
		return err
	}
	question, err := questionFor(member, form, link, session)
	if err != nil {
		return err
	}
	if question == nil || session == nil {
		return i18n.NewError("class.error.no-question")
	}
	if err := show(ctx, member, session.Link); err != nil {
		return err
	}
	question.Link = session.Link.String()
	return member.Record(ctx, classroom.PollOpened{Poll: next, Question: question})
}

// questionFor returns the one that the form's value names, or else the step's own. It is nil if there is none.
func questionFor(member classroom.Member, form url.Values, link string, session *play.Session) (q *classroom.Question, err error) {
	switch form.Get("value") {
	case "own":
		return classroom.OwnQuestion(form.Get("question"), form.Get("choices"), form.Get("right"))
	case "prepared":
		member.View(func(class *classroom.Class) {
			if prepared := class.Prepared(); prepared != nil {
				q = new(*prepared)
			}
		})
	case "again":
		member.View(func(class *classroom.Class) {
			if class.Poll != nil && class.Poll.Link == link {
				q = new(class.Poll.Question)
			}
		})
	default:
		q = homework.QuestionAt(session)
	}
	return q, nil
}
