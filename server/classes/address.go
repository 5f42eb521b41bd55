package classes

import (
	"net"
	"net/http"
	"net/url"
	"strconv"

	"github.com/labstack/echo/v4"
	"github.com/skip2/go-qrcode"

	"github.com/locklab-dev/locklab/internal/classroom"
	"github.com/locklab-dev/locklab/server/site"
	"github.com/locklab-dev/locklab/web/classpage"
)

const qrPixels = 640

// origin returns the address to give to students, and whether phones can reach it.
func (s *Handlers) origin(c echo.Context) (string, bool) {
	if opening := s.Opening(c); opening != nil {
		return opening.Origin(), true
	}
	return s.lastingOrigin(c)
}

// lastingOrigin is origin for a link that is kept, and must still work once phones are shut out.
func (s *Handlers) lastingOrigin(c echo.Context) (string, bool) {
	asked := c.Scheme() + "://" + c.Request().Host
	switch {
	case s.PublicURL != nil:
		return s.PublicURL.String(), !site.IsLoopback(s.PublicURL.Hostname())
	case s.Listening.IP.IsLoopback():
		return asked, false
	case !site.IsLoopback((&url.URL{Host: c.Request().Host}).Hostname()):
		return asked, true
	}
	// The instructor came in as localhost, which means nothing to a phone.
	if networks := s.Networks(); len(networks) > 0 {
		return "http://" + net.JoinHostPort(networks[0].Prefix.Addr().String(), strconv.Itoa(s.Listening.Port)), true
	}
	return asked, false
}

func (s *Handlers) qrCode(c echo.Context, member classroom.Member) error {
	return s.showQR(c, classpage.JoinPath(member.Code, classroom.CleanCode(c.QueryParam("homework"))))
}

// privateQRCode takes the instructor's phone to their notes.
func (s *Handlers) privateQRCode(c echo.Context, _ classroom.Member) error {
	return s.showQR(c, "/teach?then=notes#"+string(taughtPass(c)))
}

func (s *Handlers) showQR(c echo.Context, path string) error {
	origin, _ := s.origin(c)
	image, err := qrcode.Encode(origin+path, qrcode.Medium, qrPixels)
	if err != nil {
		return err
	}
	c.Response().Header().Set(echo.HeaderCacheControl, "no-store")
	return c.Blob(http.StatusOK, "image/png", image)
}
