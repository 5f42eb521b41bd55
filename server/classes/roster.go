package classes

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/url"
	"strconv"

	"github.com/labstack/echo/v4"

	"github.com/locklab-dev/locklab/internal/classroom"
	"github.com/locklab-dev/locklab/internal/classroom/roster"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/server/site"
	"github.com/locklab-dev/locklab/web/classpage"
)

func (s *Handlers) rosterPage(c echo.Context, member classroom.Member) error {
	return site.Show(c, http.StatusOK, classpage.Roster(s.visit(c, member)))
}

// setRoster answers with the paste as a table, or with "save" stores the cells that are picked.
func (s *Handlers) setRoster(c echo.Context, member classroom.Member) error {
	form := c.Request().PostForm
	table, err := roster.Split(form.Get("roster"))
	if err != nil {
		return err
	}
	draft := classpage.RosterDraft{ID: fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendf(nil, "%#v", table))), Table: table, Picks: table.FirstPicks()}
	changed := form.Has("table") && form.Get("table") != draft.ID
	if form.Has("table") && !changed {
		draft.Picks = picksIn(form, table)
	}
	draft.Reading, err = table.Read(draft.Picks)
	switch {
	case form.Get("save") == "":
		if err != nil {
			draft.Problem = s.Explain(err, site.ReaderOf(c).Lang).Message
		}
		// The page's script takes HTML for a proxy's error, so this goes as text.
		return c.String(http.StatusOK, classpage.RosterTable(s.visit(c, member), draft))
	case changed:
		return i18n.NewError("roster.error.changed")
	case err != nil:
		return err
	}
	return done(c, member.Record(c.Request().Context(), classroom.RosterSet{Roster: draft.Reading.Students, AnyForm: true}))
}

func picksIn(form url.Values, table roster.Table) roster.Picks {
	picks := roster.Picks{Roles: make([]roster.Role, table.Width()), Unticked: map[int]bool{}}
	for column := range picks.Roles {
		picks.Roles[column] = roster.Role(form.Get("column-" + strconv.Itoa(column)))
	}
	for _, row := range table {
		picks.Unticked[row.Number] = !form.Has("row-" + strconv.Itoa(row.Number))
	}
	return picks
}
