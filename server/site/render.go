package site

import (
	"bytes"
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/student/source"
	"github.com/locklab-dev/locklab/web"
)

// Show answers with a page. It renders all of it first, so that a slow client
// holds only the bytes that it is sent, and not the run behind them.
func Show(c echo.Context, status int, page templ.Component) error {
	var html bytes.Buffer
	if err := page.Render(c.Request().Context(), &html); err != nil {
		return err
	}
	header := c.Response().Header()
	header.Set(echo.HeaderCacheControl, "no-cache")
	header.Add(echo.HeaderVary, "Accept-Language, Cookie")
	if ChooseGzip(c) {
		return c.HTMLBlob(status, Gzip(html.Bytes()))
	}
	return c.HTMLBlob(status, html.Bytes())
}

// ReaderOf reads the preferences that the page keeps in cookies, so that the
// first paint already has them.
func ReaderOf(c echo.Context) web.Reader {
	lang := i18n.Match(c.QueryParam("lang"), Cookie(c, "locklab-lang"), c.Request().Header.Get("Accept-Language"))
	code := cmp.Or(c.QueryParam("code"), Cookie(c, "locklab-code"))
	on := slices.DeleteFunc(slices.Clone(web.Switches), func(name string) bool { return Cookie(c, "locklab-"+name) != "true" })
	return web.Reader{
		Lang:     lang.ForJava(strings.EqualFold(code, string(source.Java))),
		Theme:    Cookie(c, "locklab-theme"),
		Switches: strings.Join(on, " "),
	}
}

// PageMethods are the HTTP methods that a page answers.
var PageMethods = []string{http.MethodGet, http.MethodHead}
