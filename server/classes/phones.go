package classes

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/locklab-dev/locklab/internal/classroom"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/web/classpage"
)

// atThisMachine keeps a route for the person at the server's own machine.
func (s *Handlers) atThisMachine(handle echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if !s.MayLetPhonesIn(c) {
			return i18n.NewError("phones.error.not-here")
		}
		return handle(c)
	}
}

// phones returns what a page says of letting them in, or nil if its reader cannot.
func (s *Handlers) phones(c echo.Context) *classpage.Phones {
	if !s.MayLetPhonesIn(c) {
		return nil
	}
	phones := &classpage.Phones{HasJava: s.Player.Compiler.HasJava(), Keyed: s.InstructorKey != ""}
	if opening := s.Opening(c); opening != nil {
		phones.Origin, phones.JavaOpen = opening.Origin(), opening.Java
		return phones
	}
	for _, network := range s.Networks() {
		phones.Networks = append(phones.Networks, classpage.Network{Name: network.Name, Address: network.Prefix.Addr().String()})
	}
	return phones
}

func (s *Handlers) phonesState(c echo.Context) error {
	c.Response().Header().Set(echo.HeaderCacheControl, "no-store")
	return c.String(http.StatusOK, s.phones(c).State())
}

func (s *Handlers) letPhonesIn(c echo.Context, _ classroom.Member) error {
	if err := s.LetPhonesIn(c.FormValue("address"), c.FormValue("java") == "yes"); err != nil {
		return err
	}
	return c.NoContent(http.StatusNoContent)
}

func (s *Handlers) shutPhonesOut(c echo.Context) error {
	s.ShutPhonesOut()
	return c.NoContent(http.StatusNoContent)
}
