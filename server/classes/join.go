package classes

import (
	"crypto/rand"
	"errors"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"

	"github.com/labstack/echo/v4"

	"github.com/locklab-dev/locklab/internal/classroom"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/server/site"
	"github.com/locklab-dev/locklab/web/classpage"
)

// browserCookie is a random secret that comes with the form. A new student's pass is
// made from it, so that sending the form twice makes one student.
const browserCookie = "locklab-browser"

// joinPage looks up only the browser's own passes, so it tells a guesser nothing.
// With a name in its address, it asks whether that is a new student on a shared computer.
func (s *Handlers) joinPage(c echo.Context) error {
	form, _ := s.joinForm(c, c.Param("code"))
	if member, err := s.authenticate(c, student); err == nil && member.Code == form.Code && !c.QueryParams().Has("name") {
		return c.Redirect(http.StatusFound, landing(c))
	}
	if site.Cookie(c, browserCookie) == "" {
		s.SetCookie(c, browserCookie, rand.Text())
	}
	return site.Show(c, http.StatusOK, classpage.Join(site.ReaderOf(c), form))
}

// joinForm returns the form as a request fills it in, and the pass of each student whom it knows.
func (s *Handlers) joinForm(c echo.Context, typedCode string) (form classpage.JoinForm, passes []classroom.Pass) {
	form = classpage.JoinForm{Code: classroom.CleanCode(typedCode), Name: c.FormValue("name"), Number: c.FormValue("number"), Homework: homeworkOf(c)}
	for _, pass := range student.heldFor(c, form.Code) {
		if member, err := s.memberWith(c, student, pass); err == nil {
			member.ViewStudent(func(_ *classroom.Class, s *classroom.Student) {
				if known := (classpage.KnownStudent{ID: s.ID, Name: s.Name, Number: s.Number}); !slices.Contains(form.Known, known) {
					form.Known, passes = append(form.Known, known), append(passes, pass)
				}
			})
		}
	}
	return form, passes
}

// join never takes a name for a student. One whom the browser knows comes back by their id or their
// number, and any other name is asked about, so that nobody is signed in as another, or joins twice unawares.
func (s *Handlers) join(c echo.Context) error {
	form, passes := s.joinForm(c, c.FormValue("code"))
	knowsName := false
	for i, known := range form.Known {
		sameName := classroom.SameName(known.Name, form.Name)
		sameNumber := known.Number != "" && classroom.NumberKey(known.Number) == classroom.NumberKey(form.Number)
		if c.FormValue("student") == strconv.Itoa(known.ID) || sameName && sameNumber {
			return s.enterAsStudent(c, passes[i])
		}
		knowsName = knowsName || sameName
	}
	if len(form.Known) > 0 && c.FormValue("another") == "" {
		typed := url.Values{"name": {form.Name}, "number": {form.Number}, "homework": {form.Homework}}
		maps.DeleteFunc(typed, func(field string, values []string) bool { return field != "name" && values[0] == "" })
		return c.Redirect(http.StatusSeeOther, "/join/"+form.Code+"?"+typed.Encode())
	}
	pass, err := s.addStudent(c, &form, knowsName || c.FormValue("namesake") != "")
	if err != nil {
		reader := site.ReaderOf(c)
		p := s.Explain(err, reader.Lang)
		if form.Problem = p.Message; form.Namesake {
			p.Status = http.StatusConflict
		}
		return site.Show(c, p.Status, classpage.Join(reader, form))
	}
	return s.enterAsStudent(c, pass)
}

// addStudent slows down an address that keeps trying wrong codes. Unless the student
// has said that they only share a name, it refuses a second of that name, and marks the form.
func (s *Handlers) addStudent(c echo.Context, form *classpage.JoinForm, onlySharesName bool) (classroom.Pass, error) {
	ctx, secret := c.Request().Context(), joiningSecret(c, *form)
	wrong, err := s.Guesses.Wait(ctx, c.RealIP())
	if err != nil {
		return "", err
	}
	if form.Namesake = !onlySharesName && s.registry.HasNamesake(ctx, form.Code, form.Name, secret); form.Namesake {
		return "", i18n.NewError("class.error.namesake", "name", form.Name)
	}
	pass, err := s.registry.Join(ctx, form.Code, form.Name, form.Number, secret)
	if errors.Is(err, classroom.ErrNoClass) || errors.Is(err, classroom.ErrNotEnrolled) {
		wrong()
	}
	return pass, err
}

// joiningSecret differs for each student who joins from one browser, and is the same when one form is sent
// twice. For that, the field "another" has the newest student whom the browser knew when it got the form.
func joiningSecret(c echo.Context, form classpage.JoinForm) string {
	secret := site.Cookie(c, browserCookie)
	after, err := strconv.Atoi(c.FormValue("another"))
	if err != nil {
		after = form.Newest()
	}
	if secret == "" || after == 0 {
		return secret
	}
	return secret + " after " + strconv.Itoa(after)
}

func (s *Handlers) enterAsStudent(c echo.Context, pass classroom.Pass) error {
	s.usePass(c, student, pass)
	return c.Redirect(http.StatusSeeOther, landing(c))
}

// homeworkOf returns the id of the assignment whose link the student came by, or "".
func homeworkOf(c echo.Context) string { return classroom.CleanCode(c.FormValue("homework")) }

func landing(c echo.Context) string {
	if id := homeworkOf(c); id != "" {
		return "/class/homework#a-" + url.PathEscape(id)
	}
	return "/class"
}

// leaveClass keeps the pass among the earlier ones, for when the student joins again.
func (s *Handlers) leaveClass(c echo.Context) error {
	s.usePass(c, student, "")
	return c.Redirect(http.StatusSeeOther, "/")
}
