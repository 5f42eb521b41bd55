package classes

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/locklab-dev/locklab/internal/classroom"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/server/site"
	"github.com/locklab-dev/locklab/web/classpage"
)

func (s *Handlers) teachPage(c echo.Context) error {
	return s.showTeach(c, s.registry.Store.Check(c.Request().Context()))
}

func (s *Handlers) showTeach(c echo.Context, cause error) error {
	reader, p := site.ReaderOf(c), site.Problem{Status: http.StatusOK}
	if cause != nil {
		p = s.Explain(cause, reader.Lang)
	}
	return site.Show(c, p.Status, classpage.Teach(reader, s.taughtClasses(c), !s.HasKey(c), s.phones(c), p.Message))
}

// taughtClasses returns the classes that the browser can teach, the latest first.
func (s *Handlers) taughtClasses(c echo.Context) (taught []classroom.Member) {
	for _, pass := range instructor.held(c) {
		if member, err := s.memberWith(c, instructor, pass); err == nil {
			taught = append(taught, member)
		}
	}
	return taught
}

func (s *Handlers) enterKey(c echo.Context) error {
	if err := s.EnterKey(c, c.FormValue("key")); err != nil {
		return s.showTeach(c, err)
	}
	return c.Redirect(http.StatusSeeOther, "/teach")
}

func (s *Handlers) startClass(c echo.Context) error {
	if !s.HasKey(c) {
		return s.showTeach(c, i18n.NewError("class.error.key-needed"))
	}
	// An instructor who has a class more likely wants to go back to it, so ask first.
	if _, err := s.authenticate(c, instructor); err == nil && c.FormValue("another") == "" {
		return c.Redirect(http.StatusSeeOther, "/teach")
	}
	if !s.newClasses.Allow() {
		return s.showTeach(c, i18n.NewError("class.error.crowded"))
	}
	pass, err := s.registry.Start(c.Request().Context())
	if err != nil {
		return s.showTeach(c, err)
	}
	return s.enterAsInstructor(c, pass)
}

// resumeClass takes the pass of a private link. It comes in the link's
// fragment, which browsers do not send, so no proxy logs it.
func (s *Handlers) resumeClass(c echo.Context) error {
	pass := classroom.Pass(c.FormValue("pass"))
	if _, err := s.memberWith(c, instructor, pass); err != nil {
		return s.showTeach(c, err)
	}
	return s.enterAsInstructor(c, pass)
}

func (s *Handlers) enterAsInstructor(c echo.Context, pass classroom.Pass) error {
	if s.usePass(c, instructor, pass); c.FormValue("then") == "notes" {
		return c.Redirect(http.StatusSeeOther, "/teach/class/notes")
	}
	return c.Redirect(http.StatusSeeOther, "/teach/class")
}

// stopTeaching takes the class's pass out of the browser. Only the private link brings it back.
func (s *Handlers) stopTeaching(c echo.Context) error {
	s.forgetClass(c, instructor, taughtCode(c))
	return c.Redirect(http.StatusSeeOther, "/")
}
