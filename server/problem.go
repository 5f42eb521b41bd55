package server

import (
	"fmt"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/locklab-dev/locklab/server/site"
	"github.com/locklab-dev/locklab/web"
)

func withStack(_ echo.Context, cause error, stack []byte) error {
	return fmt.Errorf("panic: %w\n%s", cause, stack)
}

func (s *server) showProblem(err error, c echo.Context) {
	if c.Response().Committed {
		return
	}
	if c.Path() == embedRoute {
		reader := embedReader(c)
		p := s.Explain(err, reader.Lang)
		_ = site.Show(c, p.Status, web.EmbedProblem(reader, p.Message)) // the reader has gone
		return
	}
	reader := site.ReaderOf(c)
	p := s.Explain(err, reader.Lang)
	if c.Request().Header.Get(echo.HeaderAccept) == echo.MIMETextPlain { // a page's script, which shows the text itself
		_ = c.String(p.Status, p.Message) // the reader has gone
		return
	}
	var back string
	if lesson, err := s.Player.Course.Lesson(c.Param("id")); err == nil && !p.Temporary {
		back = "/lessons/" + lesson.ID
	} else if strings.HasPrefix(c.Path(), "/teach") {
		back = "/teach"
	} else if strings.HasPrefix(c.Path(), "/class") {
		back = "/join"
	}
	_ = site.Show(c, p.Status, web.Problem(reader, p.Message, back, p.Temporary)) // the reader has gone
}
