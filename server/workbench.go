package server

import (
	"net/http"
	"net/url"

	"github.com/labstack/echo/v4"

	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/server/site"
	"github.com/locklab-dev/locklab/web"
)

func (s *server) matrix(c echo.Context) error {
	return site.Show(c, http.StatusOK, web.Matrix(site.ReaderOf(c), s.Player.Course))
}

func (s *server) challenges(c echo.Context) error {
	return site.Show(c, http.StatusOK, web.Challenges(site.ReaderOf(c), s.Player.Course))
}

func (s *server) challenge(c echo.Context) error {
	challenge, err := s.Player.Course.Challenge(c.Param("challenge"))
	if err != nil {
		return err
	}
	return redirect(c, links.Attempt(s.Player.Course, challenge))
}

// mine opens a calm run of the student's own lock.
func (s *server) mine(c echo.Context) error {
	version, err := s.Player.Course.Registry.Find(versions.Student)
	if err != nil {
		return err
	}
	return redirect(c, links.Workbench(s.Player.Course, version, version.Params(2)))
}

func redirect(c echo.Context, link links.Link) error {
	address := link.String()
	if c.QueryParam("lang") != "" {
		address += "&lang=" + string(site.ReaderOf(c).Lang.Tag())
	}
	if c.QueryParam("code") != "" {
		address += "&code=" + string(site.ReaderOf(c).Code())
	}
	if as := c.QueryParam("as"); as != "" { // the page's role in a class
		address += "&as=" + url.QueryEscape(as)
	}
	return c.Redirect(http.StatusFound, address)
}
