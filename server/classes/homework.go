package classes

import (
	"context"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/locklab-dev/locklab/internal/classroom"
	"github.com/locklab-dev/locklab/internal/classroom/homework"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/server/site"
	"github.com/locklab-dev/locklab/web/classpage"
)

// visit returns what a member's page is made from.
func (s *Handlers) visit(c echo.Context, member classroom.Member) classpage.Visit {
	origin, _ := s.origin(c)
	v := classpage.Visit{Reader: site.ReaderOf(c), Member: member, Player: s.Player, Plans: s.plans, Origin: origin}
	member.View(func(class *classroom.Class) { v.ClassName = class.Name })
	return v
}

func (s *Handlers) homeworkPage(c echo.Context, member classroom.Member) error {
	return site.Show(c, http.StatusOK, classpage.Homework(s.visit(c, member), s.bar(c, member, classpage.Aside)))
}

// ownWorkPage takes no student from the address, so it can show nobody else's.
func (s *Handlers) ownWorkPage(c echo.Context, member classroom.Member) error {
	return site.Show(c, http.StatusOK, classpage.Work(c.Request().Context(), s.visit(c, member), member.Student, c.QueryParam("item")))
}

func (s *Handlers) assignmentsPage(c echo.Context, member classroom.Member) error {
	return site.Show(c, http.StatusOK, classpage.Assignments(s.visit(c, member)))
}

func (s *Handlers) marksPage(c echo.Context, member classroom.Member) error {
	if student, err := strconv.Atoi(c.QueryParam("student")); err == nil {
		return site.Show(c, http.StatusOK, classpage.Work(c.Request().Context(), s.visit(c, member), student, c.QueryParam("item")))
	}
	return site.Show(c, http.StatusOK, classpage.Marks(s.visit(c, member), s.bar(c, member, classpage.OnMarks)))
}

// formID returns the id that a form gives to what it makes.
func formID(c echo.Context) (string, error) {
	if id := c.FormValue("id"); id != "" && len(id) <= 40 && classroom.CleanCode(id) == id {
		return id, nil
	}
	return "", i18n.NewError("error.request")
}

// assign makes an assignment, or changes the one with the form's id.
func (s *Handlers) assign(c echo.Context, member classroom.Member) (err error) {
	var a, old classroom.Assignment
	if a.ID, err = formID(c); err != nil {
		return err
	}
	member.View(func(class *classroom.Class) {
		if found := class.Assignment(a.ID); found != nil {
			old = *found
		}
	})
	if a.Title, err = classroom.CleanTitle(c.FormValue("title")); err != nil {
		return err
	}
	if a.Due, err = strconv.ParseInt(c.FormValue("due"), 10, 64); err != nil || a.Due <= 0 || time.UnixMilli(a.Due).Year() > 9999 {
		return i18n.NewError("homework.error.due")
	}
	if old.ID == "" && a.Due < time.Now().UnixMilli() {
		return i18n.NewError("homework.error.past")
	}
	if a.Items, err = s.items(c.Request().Context(), c.Request().PostForm["item"], old.Items); err != nil {
		return err
	}
	return done(c, member.Record(c.Request().Context(), classroom.Assigned{Assignment: &a}))
}

// items keeps those that were set before just as they are.
func (s *Handlers) items(ctx context.Context, keys []string, before []classroom.Item) (items []classroom.Item, err error) {
	for n, key := range keys {
		var item classroom.Item
		if i := slices.IndexFunc(before, func(old classroom.Item) bool { return old.Key() == key }); i >= 0 {
			item = before[i]
		} else if item, err = homework.NewItem(ctx, s.Player, key); err != nil {
			return nil, err
		}
		if slices.Index(keys, key) == n {
			items = append(items, item)
		}
	}
	if len(items) == 0 {
		return nil, i18n.NewError("homework.error.empty")
	}
	return items, nil
}

// done answers a page's script, which then shows the class as it is.
func done(c echo.Context, err error) error {
	if err != nil {
		return err
	}
	return c.NoContent(http.StatusNoContent)
}
