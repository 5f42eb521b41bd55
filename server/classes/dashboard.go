package classes

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/locklab-dev/locklab/internal/classroom"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/server/site"
	"github.com/locklab-dev/locklab/web/classpage"
)

// privateLink is a download, so that the secret is never on a projector.
func (s *Handlers) privateLink(c echo.Context, member classroom.Member) error {
	origin, _ := s.lastingOrigin(c)
	download(c, "locklab-"+member.Code+"-private-link.txt")
	return c.String(http.StatusOK, origin+"/teach#"+string(taughtPass(c))+"\n")
}

func download(c echo.Context, name string) {
	c.Response().Header().Set(echo.HeaderContentDisposition, `attachment; filename="`+name+`"`)
	c.Response().Header().Set(echo.HeaderCacheControl, "no-store")
}

// dashboardPage also makes its class the one that lessons opened from the home page are shown to.
func (s *Handlers) dashboardPage(c echo.Context, member classroom.Member) error {
	s.usePass(c, instructor, taughtPass(c))
	_, reachable := s.origin(c)
	return site.Show(c, http.StatusOK, classpage.Dashboard(s.visit(c, member), reachable, s.phones(c), s.bar(c, member, classpage.OnDashboard)))
}

func (s *Handlers) resultsPage(c echo.Context, member classroom.Member) error {
	return site.Show(c, http.StatusOK, classpage.Results(c.Request().Context(), s.visit(c, member)))
}

func resultsCSV(c echo.Context, member classroom.Member) error {
	var rows [][]string
	numberCell := classroom.TextCell
	if c.QueryParam("numbers") == "plain" { // a roster's number begins with a letter or a digit, so it is no formula
		numberCell = func(number string) string { return number }
	}
	member.View(func(class *classroom.Class) { rows = class.Gradebook(numberCell) })
	download(c, "locklab-"+member.Code+".csv")
	c.Response().Header().Set(echo.HeaderContentType, "text/csv; charset=utf-8")
	return classroom.WriteCSV(c.Response(), rows)
}

func (s *Handlers) deleteClass(c echo.Context, member classroom.Member) error {
	if classroom.CleanCode(c.FormValue("code")) != member.Code {
		return i18n.NewError("class.error.confirm")
	}
	if err := member.Delete(c.Request().Context()); err != nil {
		return err
	}
	s.forgetClass(c, instructor, member.Code)
	return c.Redirect(http.StatusSeeOther, "/teach")
}
