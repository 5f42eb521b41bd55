package server

import (
	"net/http"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/student/source"
	"github.com/locklab-dev/locklab/server/site"
	"github.com/locklab-dev/locklab/web"
)

// embedRoute is the only one that another site may frame.
const embedRoute = web.EmbedPrefix + "/lessons/:id"

// embedReader reads no cookie, so a frame looks as its author chose, whoever sees it.
func embedReader(c echo.Context) web.Reader {
	lang := i18n.Match(c.QueryParam("lang"), c.Request().Header.Get("Accept-Language"))
	reader := web.Reader{Lang: lang.ForJava(strings.EqualFold(c.QueryParam("code"), string(source.Java)))}
	if theme := c.QueryParam("theme"); slices.Contains([]string{"light", "dark"}, theme) {
		reader.Theme = theme
	}
	return reader
}

// embed is for nobody in particular: an instructor who steps it does not move their class.
func (s *server) embed(c echo.Context) error {
	session, err := s.open(c.Request().Context(), c, nil)
	if err != nil {
		return err
	}
	return site.Show(c, http.StatusOK, web.Embed(embedReader(c), session))
}
