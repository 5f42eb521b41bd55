package server

import (
	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	"github.com/locklab-dev/locklab/server/edit"
	"github.com/locklab-dev/locklab/server/site"
)

func (s *server) routes() *echo.Echo {
	e := echo.New()
	e.HTTPErrorHandler = s.showProblem
	e.IPExtractor = s.ClientAddress()
	e.Pre(middleware.RemoveTrailingSlash())
	e.Use(
		middleware.RecoverWithConfig(middleware.RecoverConfig{DisableStackAll: true, LogErrorFunc: withStack}),
		securityHeaders,
		s.checkHost,
		s.connections.refuseWhenFull,
		s.checkChanges,
	)
	e.Match(site.PageMethods, "/static/:version/:name", asset)
	e.Match(site.PageMethods, "/healthz", s.health)
	s.routeCourse(e)
	s.load.Route(e)
	s.classes.Route(e)
	edit.New(s.Site, s.classes).Route(e)
	return e
}

func (s *server) routeCourse(e *echo.Echo) {
	e.Match(site.PageMethods, "/", s.home)
	e.Match(site.PageMethods, "/lessons/:id", s.lesson)
	e.GET("/lessons/:id/live", s.live)
	e.GET("/lessons/:id/save", s.saveRun)
	e.Match(site.PageMethods, "/lessons/:id/picture", s.picture)
	e.Match(site.PageMethods, embedRoute, s.embed)
	e.Match(site.PageMethods, "/matrix", s.matrix)
	e.Match(site.PageMethods, "/review", s.review)
	e.Match(site.PageMethods, "/review/question", s.askAgain)
	e.Match(site.PageMethods, "/challenges", s.challenges)
	e.Match(site.PageMethods, "/challenges/:challenge", s.challenge)
	e.Match(site.PageMethods, "/mine", s.mine)
	e.Match(site.PageMethods, "/take-home", s.takeHome)
	e.Match(site.PageMethods, "/take-home/RedisLock.java", finishedJava)
}
