package classes

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/locklab-dev/locklab/internal/classroom"
	"github.com/locklab-dev/locklab/internal/classroom/roster"
	"github.com/locklab-dev/locklab/server/site"
	"github.com/locklab-dev/locklab/web/classpage"
)

func (s *Handlers) rosterPage(c echo.Context, member classroom.Member) error {
	return site.Show(c, http.StatusOK, classpage.Roster(s.visit(c, member), classpage.RosterForm{}))
}

// setRoster shows what it understood, and saves only when the same text comes back confirmed.
func (s *Handlers) setRoster(c echo.Context, member classroom.Member) error {
	form, status := classpage.RosterForm{Text: c.FormValue("roster")}, http.StatusOK
	reading, err := roster.Read(form.Text)
	if err == nil && c.FormValue("save") != "" {
		if err = member.Record(c.Request().Context(), classroom.RosterSet{Roster: reading.Students}); err == nil {
			return c.Redirect(http.StatusSeeOther, "/teach/class/roster?"+asField+"="+member.Code)
		}
	}
	if err == nil {
		form.Reading = &reading
	} else {
		problem := s.Explain(err, site.ReaderOf(c).Lang)
		form.Problem, status = problem.Message, problem.Status
	}
	return site.Show(c, status, classpage.Roster(s.visit(c, member), form))
}
