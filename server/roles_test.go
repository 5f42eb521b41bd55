package server_test

import (
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/locklab-dev/locklab/internal/classroom/classlog"
	"github.com/locklab-dev/locklab/internal/testkit/servertest"
	"github.com/locklab-dev/locklab/server"
)

// publicRoutes are the routes under /teach that anyone may use. Every other is the instructor's.
var publicRoutes = []string{"/teach", "/teach/key", "/teach/resume", "/teach/leave", "/teach/phones", "/teach/phones/out"}

// namesIn reads names out of source code, so that a new one is walked without being listed here.
func namesIn(t *testing.T, file, pattern string) (names []string) {
	t.Helper()
	source, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	for _, found := range regexp.MustCompile(pattern).FindAllSubmatch(source, -1) {
		names = append(names, string(found[1]))
	}
	if len(names) < 10 {
		t.Fatalf("only %q match %s in %s", names, pattern, file)
	}
	return names
}

func eventKinds(t *testing.T) []string {
	t.Helper()
	return namesIn(t, "../internal/classroom/event.go", `"([\w-]+)": \w+\{\}`)
}

func isSocket(path string) bool { return strings.HasSuffix(path, "/live") }

func TestEveryInstructorRouteAndInstructionIsRefusedToOthers(t *testing.T) {
	c := startClass(t)
	student, impostor, forger := c.join("Ann"), c.visitor(), c.visitor()
	impostor.SetCookie(servertest.InstructorCookie, student.Cookie(servertest.StudentCookie))
	forger.SetCookie(servertest.InstructorCookie, c.code+".")
	c.instructor.OpenPoll()
	before, kinds, walked := c.stored(), eventKinds(t), 0

	for _, visitor := range []*servertest.Visitor{student, c.visitor(), impostor, forger} {
		for _, route := range server.Routes() {
			if !strings.HasPrefix(route.Path, "/teach") || slices.Contains(publicRoutes, route.Path) {
				continue
			}
			walked++
			switch {
			case isSocket(route.Path):
				if u := visitor.Dial(route.Path + "?place=dashboard").Next(); u != (servertest.Update{Problem: english("class.error.not-member")}) {
					t.Errorf("%s said %+v", route.Path, u)
				}
			case route.Method == http.MethodPost:
				for _, kind := range kinds {
					visitor.Post(route.Path, "kind", kind, "value", "1", "code", c.code).Want(http.StatusForbidden)
				}
			default:
				visitor.Send(route.Method, route.Path).Want(http.StatusForbidden)
				c.instructor.Send(route.Method, route.Path).Want(http.StatusOK)
			}
		}
		visitor.Post("/teach/resume", "pass", student.Cookie(servertest.StudentCookie)).Want(http.StatusForbidden)
	}
	if walked == 0 {
		t.Error("the router has no instructor's routes")
	}
	c.wantStored(before)
}

func TestNoFormOrMessageFromAStudentMovesTheClass(t *testing.T) {
	c := startClass(t)
	student := c.join("Ann")
	c.instructor.OpenPoll()
	student.Post("/class/code").Want(http.StatusOK) // only the first asking is stored
	before, kinds := c.stored(), eventKinds(t)

	for _, route := range server.Routes() {
		if route.Method == http.MethodPost && !strings.HasPrefix(route.Path, "/load") {
			visitor := c.visitor()
			visitor.SetCookie(servertest.StudentCookie, student.Cookie(servertest.StudentCookie))
			visitor.Post(route.Path, "kind", "called-back", "code", c.code)
		}
	}
	feed := student.Dial("/class/live?place=dashboard")
	feed.Next()
	for _, op := range append(namesIn(t, "../internal/course/play/request.go", `case "([\w-]+)":`), kinds...) {
		lesson, _ := student.DialLesson("/lessons/setnx?step=2")
		request := fmt.Sprintf(`{"op":%q,"kind":%[1]q,"name":"fixed"}`, op)
		lesson.Ask(request)
		lesson.Ask(`{"op":"cancel"}`)
		feed.Ask(request)
	}
	c.wantStored(before)

	lesson, _ := c.instructor.DialLesson("/lessons/setnx?step=2")
	if lesson.Ask(next); c.stored() == before {
		t.Error("the same socket does not move the class for the instructor either")
	}
}

func TestAnInstructorCannotWriteAStudentsEventsOrReachAnotherClass(t *testing.T) {
	c := startClass(t)
	c.join("Ann")
	before := c.stored()
	for _, kind := range []string{"created", "joined", "voted", "won", "unheard-of"} {
		c.instructor.Post("/teach/class/do", "kind", kind, "value", "1").Want(http.StatusBadRequest)
	}
	other := c.visitor()
	other.StartClass()
	other.Post("/teach/class/delete", "code", c.code).Want(http.StatusBadRequest)
	_, secret, _ := strings.Cut(other.Cookie(servertest.InstructorCookie), ".")
	other.SetCookie(servertest.InstructorCookie, c.code+"."+secret)
	other.Get("/teach/class/results.csv").Want(http.StatusForbidden)
	c.wantStored(before)
}

func TestEveryPostIsRefusedFromAnotherOrigin(t *testing.T) {
	c := startClass(t)
	c.instructor.Join(c.code, "Ann").OpenPoll()
	before := c.stored()
	for _, header := range []http.Header{{"Origin": {"https://other.example.org"}}, {"Sec-Fetch-Site": {"cross-site"}}, {"Sec-Fetch-Site": {"same-site"}}} {
		c.instructor.Header = header
		for _, route := range server.Routes() {
			if route.Method == http.MethodPost {
				c.instructor.Post(route.Path, "kind", "called-back", "code", c.code, "poll", "1", "choice", servertest.RightChoice).
					Want(http.StatusForbidden, english("error.origin"))
			}
		}
	}
	c.wantStored(before)
}

func TestTheInstructorsSecretIsOnlyInThePrivateLink(t *testing.T) {
	const privateLink = "/teach/class/private-link.txt"
	folder := t.TempDir()
	log, err := os.Create(filepath.Join(folder, "log"))
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	c := startClass(t, func(config *server.Config) {
		config.Classes = classlog.InFolder(folder)
		config.Log = slog.New(slog.NewTextHandler(log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	})
	student, pass := c.join("Ann"), c.instructor.Cookie(servertest.InstructorCookie)
	c.instructor.OpenPoll()
	_, secret, _ := strings.Cut(pass, ".")
	if len(secret) < 26 {
		t.Fatalf("the secret %q is short enough to guess", secret)
	}
	wantNoSecret := func(where, text string) {
		t.Helper()
		if strings.Contains(text, secret) {
			t.Errorf("the secret is in %s", where)
		}
	}

	fill := strings.NewReplacer(":id", "setnx", ":code", c.code, ":challenge", "first-race")
	for _, route := range server.Routes() {
		for _, visitor := range []*servertest.Visitor{c.instructor, student} {
			if path := fill.Replace(route.Path); isSocket(path) {
				wantNoSecret(path, visitor.Dial(path+"?place=dashboard").Next().HTML)
			} else if route.Method == http.MethodGet && path != privateLink {
				reply := visitor.Get(path)
				wantNoSecret(path, fmt.Sprint(reply.Header, reply.Body))
			}
		}
	}

	c.instructor.Get(privateLink).Want(http.StatusOK, "/teach#"+pass)
	laptop := c.visitor()
	if cookie := laptop.Post("/teach/resume", "pass", pass).Header.Get("Set-Cookie"); !strings.Contains(cookie, "HttpOnly") {
		t.Errorf("scripts can read the cookie %q", cookie)
	}
	laptop.Get("/teach/class").Want(http.StatusOK, c.code)

	c.site.Stop()
	for _, name := range []string{"log", "classes.db"} {
		content, err := os.ReadFile(filepath.Join(folder, name))
		if err != nil {
			t.Fatal(err)
		}
		wantNoSecret(name, string(content))
	}
}

func TestTheInstructorKeyGuardsClassesAndTheLoadLab(t *testing.T) {
	site := startSite(t, func(config *server.Config) { config.InstructorKey = "sesame" })
	visitor := site.Visit()
	visitor.Post("/teach/key", "key", "barley").Want(http.StatusForbidden, english("class.error.key"))
	for _, route := range server.Routes() {
		if route.Method == http.MethodPost && (route.Path == "/teach" || strings.HasPrefix(route.Path, "/load")) {
			visitor.Post(route.Path).Want(http.StatusForbidden, english("class.error.key-needed"))
		}
	}

	visitor.Post("/teach/key", "key", "sesame").Want(http.StatusSeeOther)
	visitor.Post("/load/cancel").Want(http.StatusNoContent)
	student := site.Visit().Join(visitor.StartClass(), "Ann")
	student.Get("/load").Want(http.StatusOK)
	student.Post("/load/cancel").Want(http.StatusForbidden)
}

func TestAStudentWhoOnceStartedAClassIsAStudent(t *testing.T) {
	c := startClass(t)
	student := c.visitor()
	stray := student.StartClass()
	student.Join(c.code, "Ann")
	c.instructor.Instruct("hiding-set", "true")

	student.Get("/lessons/setnx?side=fixed").Want(http.StatusOK, `data-as="student"`, english("class.error.hidden"))
	student.Get("/").Want(http.StatusOK, "Back to class "+c.code+", as Ann", "/teach/class?as="+stray)
	// A look at their own class makes teaching the default, but not for a student's page.
	student.Get("/teach/class").Want(http.StatusOK)
	student.Get("/lessons/setnx").Want(http.StatusOK, `data-as="`+stray+`"`)
	winFirstRace(student, "student")
	c.wantGradebook("1,Ann,6")
}
