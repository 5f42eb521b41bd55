package server

import (
	"errors"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/locklab-dev/locklab/internal/admit"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/server/site"
)

func securityHeaders(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		policy := "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'"
		if c.Path() != embedRoute {
			policy += "; frame-ancestors 'none'"
		}
		header := c.Response().Header()
		header.Set(echo.HeaderContentSecurityPolicy, policy)
		header.Set(echo.HeaderXContentTypeOptions, "nosniff")
		header.Set(echo.HeaderReferrerPolicy, "same-origin")
		return next(c)
	}
}

// checkHost stops DNS rebinding, which needs a name that is not ours. Only a
// server that is open to the network and has no public address cannot know its names.
func (s *server) checkHost(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if opening := site.OpeningOf(c); opening != nil {
			return opening.Admit(c, next)
		}
		host := (&url.URL{Host: c.Request().Host}).Hostname()
		ours := site.IsLoopback(host) || s.PublicURL != nil && strings.EqualFold(host, s.PublicURL.Hostname())
		if !ours && (s.Listening.IP.IsLoopback() || s.PublicURL != nil && net.ParseIP(host) == nil) {
			return c.String(http.StatusMisdirectedRequest, "Lock Lab does not answer to this name. Give the name with --public-url, or start it with only --addr 0.0.0.0:8080.\n")
		}
		return next(c)
	}
}

// checkChanges refuses a request that changes something and comes from another
// site, and reads its form within a limit.
func (s *server) checkChanges(next echo.HandlerFunc) echo.HandlerFunc {
	origins := http.NewCrossOriginProtection()
	return func(c echo.Context) error {
		request := c.Request()
		if origins.Check(request) != nil {
			return i18n.NewError("error.origin")
		}
		limit := int64(maxFormBytes)
		if request.ContentLength > limit || request.ContentLength < 0 {
			membersLimit, err := s.classes.FormLimit(c)
			if err != nil {
				return err
			}
			if membersLimit > limit {
				size := membersLimit
				if limit = membersLimit; request.ContentLength > 0 {
					size = min(size, request.ContentLength)
				}
				defer s.largeForms.Add(-size)
				if s.largeForms.Add(size) > largeFormsBytes {
					return admit.ErrBusy
				}
			}
		}
		request.Body = http.MaxBytesReader(c.Response(), request.Body, limit)
		if request.Method != http.MethodPost {
			return next(c)
		}
		err := request.ParseForm()
		if _, long := errors.AsType[*http.MaxBytesError](err); long {
			return i18n.NewError("error.request-size", "max", strconv.FormatInt(limit, 10))
		} else if err != nil {
			return i18n.NewError("error.request")
		}
		return next(c)
	}
}
