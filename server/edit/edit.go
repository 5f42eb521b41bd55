package edit

import (
	"context"
	"net/http"
	"net/url"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/locklab-dev/locklab/internal/course/judge"
	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/student/source"
	"github.com/locklab-dev/locklab/internal/student/tidy"
	"github.com/locklab-dev/locklab/server/classes"
	"github.com/locklab-dev/locklab/server/site"
	"github.com/locklab-dev/locklab/web"
	"github.com/locklab-dev/locklab/web/editpage"
)

// Handlers serves the editor.
type Handlers struct {
	*site.Site
	classes *classes.Handlers
}

// New returns the editor's handlers. The classes say whose Fixed is hidden.
func New(s *site.Site, classes *classes.Handlers) *Handlers { return &Handlers{s, classes} }

// Route adds the editor's routes. Those below a lesson take the query of the link that Edit was pressed at.
func (s *Handlers) Route(e *echo.Echo) {
	e.POST("/editor/format", Submission(s.Site, format))
	e.POST("/editor/build", Submission(s.Site, s.build))
	e.Match(site.PageMethods, "/lessons/:id/edit", s.page)
	e.POST("/lessons/:id/edit/run", Submission(s.Site, s.run))
	e.POST("/lessons/:id/edit/check", Submission(s.Site, s.inTurn(s.check)))
	e.Match(site.PageMethods, "/check", s.checkPage)
	e.POST("/check", s.checkUpload)
	e.Match(site.PageMethods, "/exercises", s.exercises)
	e.Match(site.PageMethods, "/exercises/:id", s.exercise)
	e.POST("/exercises/:id/judge", Submission(s.Site, s.enterAndJudge))
}

func (s *Handlers) inTurn(check Work) Work {
	return func(ctx context.Context, c echo.Context, src source.Source, send func(Update)) error {
		return s.Player.Queue.Check(ctx, func() error { return check(ctx, c, src, send) })
	}
}

func format(_ context.Context, _ echo.Context, src source.Source, send func(Update)) error {
	formatted, err := tidy.Format(src)
	if err == nil {
		send(Update{Files: formatted.Files()})
	}
	return err
}

// build only compiles, for which any version's sale will do.
func (s *Handlers) build(ctx context.Context, _ echo.Context, src source.Source, _ func(Update)) error {
	workbench := s.Player.Course.Workbench
	return s.Player.Compiler.Build(ctx, versions.FromSource(src, workbench.Version(workbench.Buggy)))
}

// origin reads the run that Edit was pressed at, without a Fixed that this reader may not see.
func (s *Handlers) origin(c echo.Context) (web.Reader, links.Link, error) {
	reader := site.ReaderOf(c)
	link, err := links.Parse(s.Player.Course, "/lessons/"+url.PathEscape(c.Param("id"))+"?"+c.QueryString())
	if err != nil {
		return reader, link, err
	}
	if link.Lesson.Console {
		return reader, link, echo.ErrNotFound // it has no lock
	}
	// Yours leaves a challenge behind, so the challenge's leave to see Fixed does not count.
	link.Challenge, link.Claimed = nil, false
	if reader.HideFixed = classes.HidesFixed(s.classes.MemberOf(c), link); reader.HideFixed {
		link = link.WithoutFixed()
	}
	return reader, link, nil
}

func (s *Handlers) page(c echo.Context) error {
	reader, link, err := s.origin(c)
	if err != nil {
		return err
	}
	return site.Show(c, http.StatusOK, editpage.Page(reader, link, s.Player.Compiler.RunsJava(), s.classes.ExerciseBar(c)))
}

// yours builds a source, and puts it in the run that Edit was pressed at.
func (s *Handlers) yours(ctx context.Context, from links.Link, src source.Source) (links.Link, error) {
	version := versions.FromSource(src, editpage.Edited(from))
	return from.WithYours(version), s.Player.Compiler.Build(ctx, version)
}

// run plays the run before it sends the page there. So an endless loop is shown at its
// line in the editor, and the page that opens finds the run ready.
func (s *Handlers) run(ctx context.Context, c echo.Context, src source.Source, send func(Update)) error {
	_, link, err := s.origin(c)
	if err != nil {
		return err
	}
	if link, err = s.yours(ctx, link, src); err != nil {
		return err
	}
	// Reading the link back refuses one that the source has made too long.
	if _, err := links.Parse(s.Player.Course, link.String()); err != nil {
		return err
	}
	if _, err := s.Player.Open(ctx, link); err != nil {
		return err
	}
	send(Update{Go: link.String()})
	return nil
}

func (s *Handlers) check(ctx context.Context, c echo.Context, src source.Source, send func(Update)) error {
	reader, from, err := s.origin(c)
	if err != nil {
		return err
	}
	link, err := s.yours(ctx, from, src)
	if err != nil {
		return err
	}
	show := func(view templ.Component) { send(Update{Elements: []string{web.Render(view)}}) }
	show(editpage.Progress(reader, 0, 0))
	report, err := s.Player.Judge.Report(ctx, s.Player.Course, link, func(done, all int) { show(editpage.Progress(reader, done, all)) })
	if err != nil {
		show(editpage.NoReport())
		return err
	}
	show(editpage.Report(reader, report))
	if len(report.Findings) > 0 && report.Findings[0].ID == judge.AloneID {
		return source.Problems{report.Findings[0].Problem}
	}
	return nil
}
