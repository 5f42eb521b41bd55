package server_test

import (
	"net/http"
	"testing"
)

func TestTwoStudentsOfOneNameAtOneComputerStayApart(t *testing.T) {
	c := startClass(t)
	pc := c.visitor()
	pc.Get("/join")
	pc.Post("/join", "code", c.code, "name", "李雷", "number", "41").Want(http.StatusSeeOther)
	asked := pc.Post("/join", "code", c.code, "name", "李雷", "number", "42").Header.Get("Location")
	pc.Get(asked).Want(http.StatusOK, `name="another" value="1"`)
	for range 2 { // the second time after going Back
		pc.Post("/join", "code", c.code, "name", "李雷", "number", "42", "another", "1").Want(http.StatusSeeOther)
	}
	pc.Get("/class").Want(http.StatusOK, c.code+"-2")
	c.wantGradebook("1,李雷", "2,李雷")

	pc.Get(asked).Want(http.StatusOK, "joined as no. 1", "joined as no. 2")
	pc.Post("/join", "code", c.code, "student", "1").Want(http.StatusSeeOther)
	pc.Get("/class").Want(http.StatusOK, c.code+"-1")
	c.visitor().Post("/join", "code", c.code, "student", "1").Want(http.StatusBadRequest)
}

func TestAStudentWhoKeptNoCodeIsToldHowToGetTheirMarksBack(t *testing.T) {
	c := startClass(t)
	c.join("Li Lei")
	for _, browser := range []string{"", "Ann"} {
		v := c.visitor()
		if browser != "" {
			v.Join(c.code, browser)
		}
		v.Post("/join", "code", c.code, "name", "li lei", "another", "yes").Want(http.StatusConflict, english("personal.none"), `name="namesake"`)
	}
	c.wantGradebook("1,Li Lei", "2,Ann")
	c.visitor().Post("/join", "code", c.code, "name", "Li Lei", "namesake", "yes").Want(http.StatusSeeOther)
	c.wantGradebook("1,Li Lei", "2,Ann", "3,Li Lei")
}
