package server

import (
	"mime"
	"net/http"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/locklab-dev/locklab/server/classes"
	"github.com/locklab-dev/locklab/server/site"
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
	var file []byte
	// It is many replays, so it takes turns with the checks.
	if err := s.Player.Queue.Check(ctx, func() error {
		file, err = recording.Save(ctx, s.Player, session.Link, reader, home)
		return err
	}); err != nil {
		return err
	}
	name := map[string]string{"filename": "locklab-" + session.Link.Lesson.ID + ".html"}
	c.Response().Header().Set(echo.HeaderContentDisposition, mime.FormatMediaType("attachment", name))
	return site.Show(c, http.StatusOK, templ.Raw(string(file)))
}
