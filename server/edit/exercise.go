package edit

import (
	"context"
	"encoding/json"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/locklab-dev/locklab/internal/course/judge"
	"github.com/locklab-dev/locklab/internal/student/source"
	"github.com/locklab-dev/locklab/server/classes"
	"github.com/locklab-dev/locklab/server/site"
	"github.com/locklab-dev/locklab/web"
	"github.com/locklab-dev/locklab/web/editpage"
)

func (s *Handlers) exercises(c echo.Context) error {
	return site.Show(c, http.StatusOK, editpage.Exercises(site.ReaderOf(c), s.Player.Course))
}

func (s *Handlers) exercise(c echo.Context) error {
	e, err := s.Player.Course.Exercise(c.Param("id"))
	if err != nil {
		return err
	}
	return site.Show(c, http.StatusOK, editpage.Exercise(site.ReaderOf(c), s.Player.Course, e, s.Player.Compiler.RunsJava(), s.classes.ExerciseBar(c)))
}

// enterAndJudge enters a lock in its class's race before it waits for its turn.
func (s *Handlers) enterAndJudge(ctx context.Context, c echo.Context, src source.Source, send func(Update)) error {
	if e, err := s.Player.Course.Exercise(c.Param("id")); err == nil {
		classes.EnterRace(ctx, s.classes.MemberOf(c), e, src)
	}
	return s.inTurn(s.judge)(ctx, c, src, send)
}

func (s *Handlers) judge(ctx context.Context, c echo.Context, src source.Source, send func(Update)) error {
	e, err := s.Player.Course.Exercise(c.Param("id"))
	if err != nil {
		return err
	}
	show := func(result judge.ExerciseResult) {
		send(Update{Elements: []string{web.Render(editpage.Goals(site.ReaderOf(c), s.Player.Course, e, result))}})
	}
	result, err := s.Player.Judge.Exercise(ctx, e, src, show)
	if err != nil {
		return err
	}
	// If the class cannot be told now, the page's outbox tries again, and says so.
	_ = classes.RecordJudged(ctx, s.classes.MemberOf(c), e, src, result)
	show(result)
	if result.Passes(e) {
		send(Update{Result: json.RawMessage(`"passed"`)})
	} else if problem := result.Failure.Problem; problem != nil {
		return source.Problems{problem}
	}
	return nil
}
