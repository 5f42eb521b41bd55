package server

import (
	"context"
	"mime"
	"net/http"
	"net/url"
	"path"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/locklab-dev/locklab/internal/classroom"
	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/engine/memo"
	"github.com/locklab-dev/locklab/server/classes"
	"github.com/locklab-dev/locklab/server/site"
	"github.com/locklab-dev/locklab/web"
)

func (s *server) home(c echo.Context) error {
	reader := site.ReaderOf(c)
	return site.Show(c, http.StatusOK, web.Home(reader, s.Player.Course, s.showcase(c.Request().Context(), reader), s.classes.WayBack(c)))
}

// showcase returns the step that the home page opens with. The page goes without it while Redis is down or busy.
func (s *server) showcase(ctx context.Context, reader web.Reader) *web.Screen {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	session, err := s.Player.Showcase(ctx)
	if err != nil {
		return nil
	}
	return s.Screens.Of(session, reader)
}

func (s *server) lesson(c echo.Context) error {
	reader, member := site.ReaderOf(c), s.classes.MemberOf(c)
	session, err := s.open(c.Request().Context(), c, member)
	if err != nil {
		return err
	}
	reader.HideFixed = classes.HidesFixed(member, session.Link)
	return site.Show(c, http.StatusOK, s.Screens.Of(session, reader).Page(reader, s.classes.LessonBar(c, member)))
}

func (s *server) takeHome(c echo.Context) error {
	return site.Show(c, http.StatusOK, web.TakeHome(site.ReaderOf(c), s.Player.Course, s.lockSource))
}

func finishedJava(c echo.Context) error {
	c.Response().Header().Set(echo.HeaderContentDisposition, "attachment")
	return c.String(http.StatusOK, versions.FinishedJava().Text)
}

// open starts a session at the link in the request's address. member may be nil.
func (s *server) open(ctx context.Context, c echo.Context, member *classroom.Member) (*play.Session, error) {
	link, err := links.Parse(s.Player.Course, "/lessons/"+url.PathEscape(c.Param("id"))+"?"+c.QueryString())
	if err != nil {
		return nil, err
	}
	if classes.HidesFixed(member, link) {
		link = link.WithoutFixed()
	}
	return s.Player.Open(ctx, link)
}

// gzippedAssets has room for every asset, by name.
var gzippedAssets = memo.New[string, []byte](1000)

func asset(c echo.Context) error {
	content := web.Asset(c.Param("name"))
	if content == nil {
		return echo.ErrNotFound
	}
	c.Response().Header().Set(echo.HeaderCacheControl, "public, max-age=31536000, immutable")
	if site.ChooseGzip(c) {
		content, _ = gzippedAssets.Get(c.Param("name"), func() ([]byte, error) { return site.Gzip(content), nil })
	}
	// Windows' registry often has the wrong type for scripts, which browsers then refuse.
	extension := path.Ext(c.Param("name"))
	if extension == ".js" {
		return c.Blob(http.StatusOK, "text/javascript; charset=utf-8", content)
	}
	return c.Blob(http.StatusOK, mime.TypeByExtension(extension), content)
}
