package server_test

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/width"

	"github.com/locklab-dev/locklab/internal/classroom/classlog"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/testkit/servertest"
	"github.com/locklab-dev/locklab/server"
)

const followSocket = "/class/live?place=following"

// class is a server with one class on it, and a view into its store.
type class struct {
	t          *testing.T
	site       *servertest.Site
	store      classlog.Store
	code       string
	instructor *servertest.Visitor
}

func startClass(t *testing.T, options ...func(*server.Config)) *class {
	t.Helper()
	c := &class{t: t}
	c.site = startSite(t, append(options, func(config *server.Config) { c.store = config.Classes })...)
	c.instructor = c.visitor()
	c.code = c.instructor.StartClass()
	return c
}

func (c *class) visitor() *servertest.Visitor { return c.site.Visit() }

func (c *class) join(name string) *servertest.Visitor {
	c.t.Helper()
	return c.visitor().Join(c.code, name)
}

// stored returns the class's whole log.
func (c *class) stored() string {
	c.t.Helper()
	records, err := c.store.Read(c.t.Context(), c.code, "")
	if err != nil {
		c.t.Fatal(err)
	}
	return fmt.Sprintf("%s", records)
}

func (c *class) wantStored(before string) {
	c.t.Helper()
	if now := c.stored(); now != before {
		c.t.Errorf("the log changed from\n%s\nto\n%s", before, now)
	}
}

func (c *class) wantGradebook(want ...string) {
	c.t.Helper()
	var rows []string
	for _, row := range c.instructor.Gradebook() {
		rows = append(rows, strings.Join(row, ","))
	}
	if !slices.Equal(rows, want) {
		c.t.Errorf("the gradebook is %q, want %q", rows, want)
	}
}

func wantTurnedAway(t *testing.T, socket *servertest.Socket) {
	t.Helper()
	if u, err := socket.Await("nothing but a problem"); u != (servertest.Update{Problem: english("class.error.not-member")}) {
		t.Errorf("the socket said %+v (error %v), want only a refusal", u, err)
	}
}

func TestACodeIsReadInAnyCaseAndWidth(t *testing.T) {
	c := startClass(t)
	lower := strings.ToLower(c.code)
	for _, typed := range []string{lower, " " + c.code[:3] + " " + c.code[3:] + "\t", width.Widen.String(lower) + "\u3000"} {
		c.visitor().Join(typed, "Ann").Get("/class").Want(http.StatusOK, c.code)
	}
	c.visitor().Post("/join", "code", "OOOOOO", "name", "Ann").Want(http.StatusNotFound, english("class.error.no-class"), `value="Ann"`)
	c.visitor().Post("/join", "code", c.code, "name", " ").Want(http.StatusBadRequest, "A name must")
	c.wantGradebook("1,Ann", "2,Ann", "3,Ann")
}

func TestAVoteCountsOnceAndOnlyForItsOwnStudent(t *testing.T) {
	c := startClass(t)
	first, namesake := c.join("Ann"), c.join("Ann")
	c.instructor.OpenPoll()
	first.Vote(servertest.RightChoice).Want(http.StatusNoContent)
	namesake.Vote(servertest.RightChoice).Want(http.StatusNoContent)
	namesake.Join(c.code, "Ann")
	namesake.Post("/class/vote", "poll", "1", "choice", servertest.WrongChoice, "student", "1").Want(http.StatusNoContent)

	forger := c.visitor()
	for _, pass := range []string{c.code, c.code + ".", c.code + ".1", c.instructor.Cookie(servertest.InstructorCookie)} {
		forger.SetCookie(servertest.StudentCookie, pass)
		forger.Vote(servertest.WrongChoice).Want(http.StatusForbidden)
	}
	first.Vote("no-such-choice").Want(http.StatusBadRequest)
	for _, poll := range []string{"", "-1", "0", "2"} {
		first.Post("/class/vote", "poll", poll, "choice", servertest.WrongChoice).Want(http.StatusBadRequest)
	}
	c.instructor.Dial("/teach/class/live").Until(i18n.English.Say("vote.count", "n", "2", "of", "2"))

	c.instructor.Instruct("poll-shown", "")
	first.Vote(servertest.WrongChoice).Want(http.StatusBadRequest, english("class.error.vote-over"))
	c.wantGradebook("1,Ann,1", "2,Ann,0")
	c.instructor.Get("/teach/class/results").Want(http.StatusOK, "Redis is single-threaded")
}

func TestOthersVotesAreUnseenUntilTheHistogram(t *testing.T) {
	c := startClass(t)
	voter, watcher := c.join("Ann"), c.join("Bob")
	c.instructor.OpenPoll()
	seen := func() []string {
		return []string{
			watcher.Get("/class").Want(http.StatusOK, "data-vote"),
			watcher.Get(servertest.QuestionLink).Want(http.StatusOK, "data-vote"),
			watcher.Dial("/class/live?place=lesson").Until("data-vote").HTML,
			watcher.Dial("/class/live?place=dashboard").Until("data-vote").HTML,
		}
	}
	socket, before := watcher.Dial(followSocket), seen()
	socket.Until("data-vote")

	voter.Vote(servertest.RightChoice).Want(http.StatusNoContent)
	voter.Get("/class").Want(http.StatusOK, `id="voted"`)
	if !slices.Equal(seen(), before) {
		t.Error("another's vote changed what a student is sent")
	}
	if u := socket.Ask("anything"); u != (servertest.Update{}) {
		t.Errorf("another's vote sent %+v", u)
	}

	c.instructor.Instruct("poll-shown", "")
	if u := socket.Until("histogram"); !strings.Contains(u.HTML, "<b>1</b>") || strings.Contains(u.HTML, `<tr class="right"`) {
		t.Errorf("want the count, and not yet the answer, in %s", u.HTML)
	}
	c.instructor.Instruct("shown", "/lessons/setnx?step=4")
	socket.Until(`<tr class="right"`)
}

func TestStudentsFollowTheInstructorInTheirOwnLanguage(t *testing.T) {
	c := startClass(t)
	student := c.join("李雷")
	student.Header.Set("Accept-Language", "zh-CN")
	socket := student.Dial(followSocket)
	socket.Next()

	lesson, _ := c.instructor.DialLesson("/lessons/setnx")
	lesson.Ask(`{"op":"seek","number":2}`)
	if u := socket.Until("step=2"); !strings.Contains(u.HTML, "库存") {
		t.Errorf("the step is not in Chinese: %.2000s", u.HTML)
	}
	c.join("Latecomer").Get("/class").Want(http.StatusOK, "step=2")
	c.instructor.Instruct("called-back", "")
	socket.Until(`data-calls="1"`)
}

func TestFixedIsHiddenUntilTheReveal(t *testing.T) {
	const (
		onlyInFixed = `"111"` // the lock's value
		flip        = `{"op":"side","name":"fixed"}`
	)
	for name, reveal := range map[string]func(*class){
		"by the button": func(c *class) { c.instructor.Instruct("hiding-set", "false") },
		"by showing it": func(c *class) { c.instructor.Instruct("shown", "/lessons/setnx?side=fixed") },
	} {
		t.Run(name, func(t *testing.T) {
			c := startClass(t)
			student := c.join("Ann")
			c.instructor.Instruct("hiding-set", "true")
			c.instructor.Instruct("shown", "/lessons/setnx")
			c.instructor.Get("/lessons/setnx").Want(http.StatusOK, onlyInFixed)
			wantHidden := func(where, sent string) {
				t.Helper()
				if strings.Contains(sent, onlyInFixed) || !strings.Contains(sent, "side=buggy") {
					t.Errorf("%s shows Fixed, or does not show Buggy", where)
				}
			}

			wantHidden("the class's page", student.Get("/class").Want(http.StatusOK, english("class.error.hidden")))
			wantHidden("the class's socket", student.Dial(followSocket).Next().HTML)
			for _, side := range []string{"buggy", "fixed", "compare"} {
				link := "/lessons/setnx?step=2&side=" + side
				wantHidden(link, student.Get(link).Want(http.StatusOK, english("class.error.hidden")))
				if saved := student.Get(strings.Replace(link, "?", "/save?", 1)).Want(http.StatusOK, `-en-buggy">`); strings.Contains(saved, `-en-fixed">`) || strings.Contains(saved, `-en-compare">`) {
					t.Errorf("the saved run of %s has Fixed", link)
				}
				_, greeting := student.DialLesson(link)
				wantHidden("the socket of "+link, greeting.HTML)
			}
			lesson, _ := student.DialLesson("/lessons/setnx")
			for _, request := range []string{flip, `{"op":"side","name":"compare"}`, `{"op":"watch","name":"fixed"}`} {
				if u := lesson.Ask(request); u != (servertest.Update{Problem: english("class.error.hidden")}) {
					t.Errorf("%s was answered with %+v", request, u)
				}
			}

			reveal(c)
			student.Get("/class").Want(http.StatusOK, onlyInFixed)
			if u := lesson.Ask(flip); !strings.Contains(u.HTML, onlyInFixed) {
				t.Errorf("Fixed is still hidden: %q", u.Problem)
			}
		})
	}
}

func TestAWinIsRecordedOnlyFromTheServersReplay(t *testing.T) {
	c := startClass(t)
	winner, boaster := c.join("Ann"), c.join("Bob")
	c.instructor.Instruct("race-set", "first-race")
	start := winner.Get("/challenges/first-race").Header.Get("Location")

	boast, _ := boaster.DialLesson(start + "&holds=yes")
	for _, request := range []string{next, `{"op":"claim"}`, `{"op":"won","number":1}`, `{"op":"next","won":true,"steps":1}`} {
		boast.Ask(request)
	}
	if _, u := boaster.DialLesson(strings.Replace(start, "stock=10", "stock=1", 1)); u.Problem != english("error.challenge-rules") {
		t.Errorf("an easier run was opened as the challenge: %q", u.Problem)
	}
	c.wantGradebook("1,Ann,", "2,Bob,")

	run, _ := winner.DialLesson(start)
	winRace(run)
	c.wantGradebook("1,Ann,6", "2,Bob,")
	c.instructor.Get("/teach/class").Want(http.StatusOK, "challenge=first-race")
}

func TestTheCSVOpensInExcelAndRunsNoFormula(t *testing.T) {
	c := startClass(t)
	student := c.join("韩梅梅")
	c.join("=1+1")
	c.join(`Lee, "Al"`)
	c.instructor.OpenPoll()
	student.Vote(servertest.RightChoice).Want(http.StatusNoContent)

	want := "\uFEFFnumber,name," + servertest.QuestionKey + " (vote 1)\r\n1,韩梅梅,1\r\n2,'=1+1,\r\n3,\"Lee, \"\"Al\"\"\",\r\n"
	if got := c.instructor.Get("/teach/class/results.csv").Want(http.StatusOK); got != want {
		t.Errorf("the CSV is %q, want %q", got, want)
	}
}

func TestClosedJoiningKeepsOutOnlyNewcomers(t *testing.T) {
	c := startClass(t)
	student := c.join("Ann")
	c.instructor.Instruct("joining-set", "false")
	c.visitor().Post("/join", "code", c.code, "name", "Late").Want(http.StatusBadRequest, english("class.error.closed"))
	student.Get("/class").Want(http.StatusOK)
	c.instructor.Instruct("joining-set", "true")
	c.join("Bob")
	c.wantGradebook("1,Ann", "2,Bob")
}

func TestARemovedStudentIsOutAtOnce(t *testing.T) {
	c := startClass(t)
	removed := c.join("Ann")
	c.join("Bob")
	c.instructor.OpenPoll()
	removed.Vote(servertest.RightChoice).Want(http.StatusNoContent)
	socket := removed.Dial(followSocket)
	socket.Next()

	c.instructor.Instruct("removed", "1")
	wantTurnedAway(t, socket)
	removed.Vote(servertest.RightChoice).Want(http.StatusForbidden)
	c.instructor.Dial("/teach/class/live").Until(i18n.English.Say("vote.count", "n", "0", "of", "1"))
	c.wantGradebook("2,Bob,")
}

func TestDeletingAClassNeedsItsCodeAndEndsIt(t *testing.T) {
	c := startClass(t)
	student, pass := c.join("Ann"), c.instructor.Cookie(servertest.InstructorCookie)
	socket := student.Dial(followSocket)
	socket.Next()
	c.instructor.Post("/teach/class/delete", "code", "OOOOOO").Want(http.StatusBadRequest, english("class.error.confirm"))
	c.wantGradebook("1,Ann")

	c.instructor.Post("/teach/class/delete", "code", strings.ToLower(c.code)).Want(http.StatusSeeOther)
	wantTurnedAway(t, socket)
	student.Get("/class").Want(http.StatusForbidden)
	student.Get("/lessons/setnx").Want(http.StatusOK)
	c.visitor().Post("/teach/resume", "pass", pass).Want(http.StatusForbidden)
	c.visitor().Post("/join", "code", c.code, "name", "Bob").Want(http.StatusNotFound)
	if records, err := c.store.Read(t.Context(), c.code, ""); err == nil {
		t.Errorf("the store still has %s", records)
	}
}

func TestTheDashboardSaysHowPhonesGetIn(t *testing.T) {
	behindAProxy := startClass(t).instructor
	behindAProxy.Header.Set("X-Forwarded-For", "192.0.2.7")
	behindAProxy.Get("/teach/class").Want(http.StatusOK, "--addr", "--public-url")

	public := &url.URL{Scheme: "http", Host: "locks.example.org"}
	c := startClass(t, func(config *server.Config) { config.PublicURL = public })
	if dashboard := c.instructor.Get("/teach/class").Want(http.StatusOK, "http://locks.example.org/join/"+c.code); strings.Contains(dashboard, "--addr") {
		t.Error("the dashboard asks for --addr, though there is a public address")
	}
	c.instructor.Get("/teach/class/qr.png").Want(http.StatusOK, "PNG")
	c.site.Visit("Host", public.Host).Get("/join").Want(http.StatusOK)
	c.site.Visit("Host", "other.example.org").Get("/join").Want(http.StatusMisdirectedRequest)
}
