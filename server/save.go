package server

import (
	"context"
	"mime"
	"net/http"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/server/classes"
	"github.com/locklab-dev/locklab/server/site"
	"github.com/locklab-dev/locklab/web"
	"github.com/locklab-dev/locklab/web/recording"
)

// saveRun answers with a link's run as a file to keep.
func (s *server) saveRun(c echo.Context) error {
	ctx, reader, member := c.Request().Context(), site.ReaderOf(c), s.classes.MemberOf(c)
	session, err := s.open(ctx, c, member)
	if err != nil {
		return err
	}
	reader.HideFixed = classes.HidesFixed(member, session.Link)
	home := ""
	if s.PublicURL != nil {
		home = s.PublicURL.String()
	}
	session.Idle()
	file, err := s.saveInTurn(ctx, session.Link, reader, home)
	if err != nil {
		return err
	}
	name := map[string]string{"filename": "locklab-" + session.Link.Lesson.ID + ".html"}
	c.Response().Header().Set(echo.HeaderContentDisposition, mime.FormatMediaType("attachment", name))
	return site.Show(c, http.StatusOK, templ.Raw(string(file)))
}

// saveInTurn makes one file at a time, since a run's screens are outside the queue's budget of memory.
func (s *server) saveInTurn(ctx context.Context, link links.Link, reader web.Reader, home string) ([]byte, error) {
	if err := s.saving.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer s.saving.Release(1)
	return recording.Save(ctx, s.Player, link, reader, home)
}
