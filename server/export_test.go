package server

import (
	"net"

	"github.com/labstack/echo/v4"

	"github.com/locklab-dev/locklab/internal/admit"
	"github.com/locklab-dev/locklab/internal/course/play"
)

// Routes returns every route of the real router.
func Routes() []*echo.Route { return newServerWithNoCourse(Config{}, nil).routes().Routes() }

// newServerWithNoCourse is for tests that play no run.
func newServerWithNoCourse(config Config, listening *net.TCPAddr) *server {
	config.Player = &play.Player{Queue: admit.New(admit.Least)}
	return newServer(config, listening)
}
