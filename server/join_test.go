package server_test

import (
	"net/http"
	"slices"
	"sync"
	"testing"

	"github.com/locklab-dev/locklab/internal/testkit/servertest"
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

func TestASecondStudentAtOneComputerChoosesBetweenTheNames(t *testing.T) {
	c := startClass(t)
	shared := c.join("Ann")
	c.instructor.OpenPoll()
	shared.Vote(servertest.RightChoice).Want(http.StatusNoContent)

	choice := shared.Post("/join", "code", c.code, "name", "李雷").Header.Get("Location")
	shared.Get(choice).Want(http.StatusOK, "Continue as Ann", `value="李雷"`)
	c.wantGradebook("1,Ann,1")
	shared.Post("/join", "code", c.code, "name", "李雷", "another", "yes").Want(http.StatusSeeOther)
	shared.Vote(servertest.WrongChoice).Want(http.StatusNoContent)

	// Ann's tab is still open, with her name on it.
	shared.Post("/class/vote", "poll", "1", "choice", servertest.RightChoice, "voter", c.code+"-1").Want(http.StatusForbidden, english("class.error.other-student"))
	shared.Post("/join", "code", c.code, "student", "1").Want(http.StatusSeeOther)
	shared.Get("/class").Want(http.StatusOK, ">Ann<")
	c.wantGradebook("1,Ann,1", "2,李雷,0")
}

func TestJoiningTwiceMakesOneStudent(t *testing.T) {
	c := startClass(t)
	phone := c.visitor()
	phone.Get("/join/" + c.code).Want(http.StatusOK)
	// Each tap is sent before any answer has brought a pass.
	var taps sync.WaitGroup
	passes := make([]string, 4)
	for i := range passes {
		tap := c.visitor()
		tap.SetCookie("locklab-browser", phone.Cookie("locklab-browser"))
		taps.Go(func() {
			_, _ = tap.Try(http.MethodPost, "/join", "code", c.code, "name", "Li Lei")
			passes[i] = tap.Cookie(servertest.StudentCookie)
		})
	}
	taps.Wait()
	if passes[0] == "" || len(slices.Compact(passes)) != 1 {
		t.Errorf("the taps got the passes %q", passes)
	}

	returning := c.join("Ann")
	returning.Post("/class/leave").Want(http.StatusSeeOther)
	returning.Get("/class").Want(http.StatusForbidden)
	c.instructor.Instruct("joining-set", "false")
	returning.Post("/join", "code", c.code, "student", "2").Want(http.StatusSeeOther)
	returning.Get("/class").Want(http.StatusOK, ">Ann<")
	c.wantGradebook("1,Li Lei", "2,Ann")

	c.instructor.Instruct("joining-set", "true")
	c.instructor.Instruct("removed", "1")
	phone.Join(c.code, "Li Lei").Get("/class").Want(http.StatusOK)
	c.wantGradebook("2,Ann", "3,Li Lei")
}
