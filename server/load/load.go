// Package load serves the load lab: its page, its socket and its commands. Like
// package server, it offers no API.
package load

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/loadlab"
	"github.com/locklab-dev/locklab/server/site"
	"github.com/locklab-dev/locklab/server/socket"
	"github.com/locklab-dev/locklab/web"
	"github.com/locklab-dev/locklab/web/loadpage"
)

// redrawEvery limits how often a page is updated, since a whole class may be watching.
const redrawEvery = 200 * time.Millisecond

// Handlers serves the server's one load lab, which everyone sees.
type Handlers struct {
	*site.Site
	lab      loadlab.Lab
	classBar func(echo.Context) templ.Component

	// drawn caches the panels by language. It is out of date once stale is closed.
	drawing sync.Mutex
	drawn   map[i18n.Lang][]string
	stale   <-chan struct{}
}

// New returns the handlers of a lab that runs on the Redis at an address, or on an embedded one for "".
func New(s *site.Site, redis string, classBar func(echo.Context) templ.Component) *Handlers {
	return &Handlers{Site: s, lab: loadlab.Lab{Redis: redis, LowPriority: true}, classBar: classBar}
}

// Close stops the load that is running, if there is one.
func (s *Handlers) Close() { s.lab.Close() }

// Route adds the load lab's routes.
func (s *Handlers) Route(e *echo.Echo) {
	e.Match(site.PageMethods, "/load", s.page)
	e.GET("/load/live", s.live)
	e.POST("/load/start", s.command(s.start))
	e.POST("/load/kill", s.command(s.kill))
	e.POST("/load/freeze", s.command(s.freeze))
	e.POST("/load/cancel", s.command(s.cancel))
}

func (s *Handlers) page(c echo.Context) error {
	runs, _ := s.lab.Watch()
	// The form starts from the latest run's settings, so that it is easy to change one and compare. A link may fill it in.
	form := loadpage.LatestRun(runs).Settings
	asked, err := readSettings(c.QueryParams(), form)
	if asked.Version = cmp.Or(asked.Version, form.Version); err == nil && loadlab.CanRun(asked.Version) {
		form = asked
	}
	return site.Show(c, http.StatusOK, loadpage.Page(site.ReaderOf(c), runs, form, s.classBar(c)))
}

// command wraps every request that changes the lab, and checks the instructor key.
// It answers with nothing, or with the reason for a refusal as plain text.
func (s *Handlers) command(do func(url.Values) error) echo.HandlerFunc {
	return func(c echo.Context) error {
		var err error = i18n.NewError("class.error.key-needed")
		if s.HasKey(c) {
			err = do(c.Request().PostForm)
		}
		if err != nil {
			p := s.Explain(err, site.ReaderOf(c).Lang)
			return c.String(p.Status, p.Message)
		}
		return c.NoContent(http.StatusNoContent)
	}
}

func (s *Handlers) kill(form url.Values) error { return s.lab.Strike(loadlab.Kill, form.Get("shop")) }

func (s *Handlers) freeze(form url.Values) error {
	return s.lab.Strike(loadlab.Freeze, form.Get("shop"))
}

func (s *Handlers) cancel(url.Values) error {
	s.lab.Cancel()
	return nil
}

func (s *Handlers) start(form url.Values) error {
	settings, err := readSettings(form, loadlab.Defaults())
	if err != nil {
		return err
	}
	return s.lab.Start(settings)
}

// readSettings takes from defaults the numbers and the fault that a form leaves out.
func readSettings(form url.Values, defaults loadlab.Settings) (loadlab.Settings, error) {
	var unreadable error
	number := func(name string, fallback int64) int64 {
		if !form.Has(name) {
			return fallback
		}
		n, err := strconv.ParseInt(form.Get(name), 10, 32)
		if err != nil {
			unreadable = i18n.NewError("load.error.number", "value", form.Get(name))
		}
		return n
	}
	milliseconds := func(name string, fallback time.Duration) time.Duration {
		return time.Duration(number(name, fallback.Milliseconds())) * time.Millisecond
	}
	settings := loadlab.Settings{
		Version:  form.Get("version"),
		Stock:    int(number("stock", int64(defaults.Stock))),
		Clients:  int(number("clients", int64(defaults.Clients))),
		Retry:    milliseconds("retry", defaults.Retry),
		Work:     milliseconds("work", defaults.Work),
		TTL:      milliseconds("ttl", defaults.TTL),
		Segments: int(number("segments", int64(defaults.Segments))),
		Fault:    cmp.Or(loadlab.Fault(form.Get("fault")), defaults.Fault),
	}
	return settings, unreadable
}

// live sends the panels whenever they change. The page sends no messages.
func (s *Handlers) live(c echo.Context) error {
	lang := site.ReaderOf(c).Lang
	return s.WithPeer(c, func(ctx context.Context, p *site.Peer) error {
		var shown []string
		for {
			panels, changed := s.panels(lang)
			fresh := slices.DeleteFunc(slices.Clone(panels), func(panel string) bool { return slices.Contains(shown, panel) })
			if shown = panels; !p.Send(ctx, socket.Update{Elements: fresh}.Pack()) {
				return nil
			}
			rested := time.After(redrawEvery)
			select {
			case <-changed:
			case <-p.Messages: // the peer has gone, or is not our page
				return nil
			}
			select {
			case <-rested:
			case <-ctx.Done():
				return nil
			}
		}
	})
}

// panels renders each change once for a language, however many are watching.
func (s *Handlers) panels(lang i18n.Lang) ([]string, <-chan struct{}) {
	s.drawing.Lock()
	defer s.drawing.Unlock()
	runs, changed := s.lab.Watch()
	if changed != s.stale {
		s.drawn, s.stale = map[i18n.Lang][]string{}, changed
	}
	if s.drawn[lang] == nil {
		s.drawn[lang] = loadpage.Panels(web.Reader{Lang: lang}, runs)
	}
	return s.drawn[lang], changed
}
