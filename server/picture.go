package server

import (
	"fmt"
	"mime"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/locklab-dev/locklab/server/site"
	"github.com/locklab-dev/locklab/web"
)

func (s *server) picture(c echo.Context) error {
	session, err := s.open(c.Request().Context(), c, s.classes.MemberOf(c))
	if err != nil {
		return err
	}
	link, header := session.Link, c.Response().Header()
	name := fmt.Sprintf("locklab-%s-%s-step-%d.svg", link.Lesson.ID, link.Side, link.Step)
	header.Set(echo.HeaderContentDisposition, mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	header.Set(echo.HeaderCacheControl, "no-store")
	return c.Blob(http.StatusOK, "image/svg+xml", []byte(web.Picture(site.ReaderOf(c), session)))
}
