package server_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/locklab-dev/locklab/internal/classroom"
	"github.com/locklab-dev/locklab/internal/classroom/roster"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/servertest"
)

func TestTheLargestRosterIsTakenAndOnlyItsPickedCellsAreStored(t *testing.T) {
	c := startClass(t)
	var text strings.Builder
	picks := []string{"column-0", "number", "column-1", "name", "save", "yes"}
	for i := range classroom.MaxStudents {
		fmt.Fprintf(&text, "%d\t%s\t%s\n", 20300001+i, strings.Repeat("雷", classroom.MaxNameLength), strings.Repeat("密", 130))
		picks = append(picks, fmt.Sprint("row-", i+1), "on")
	}
	paste := func(text string, fields ...string) servertest.Reply {
		return c.instructor.Post("/teach/class/roster", append(fields, "roster", text)...)
	}
	table := paste(text.String()).Want(http.StatusOK, english("roster.error.pick"))
	picks = append(picks, "table", regexp.MustCompile(`id="table-(\w+)"`).FindStringSubmatch(table)[1])
	paste("1\t2\t3\n"+text.String(), picks...).Want(http.StatusBadRequest, english("roster.error.changed"))
	paste(text.String(), picks...).Want(http.StatusNoContent)
	wantWithout(t, c.instructor.Get("/teach/class/roster").Want(http.StatusOK, "20302000"), "密")
	paste(strings.Repeat("a", roster.MaxBytes+1)).Want(http.StatusBadRequest, "1 MiB")
}

func TestTheLargestPlanGoesOutAndComesBackWhole(t *testing.T) {
	c := startClass(t)
	words := strings.Repeat("𠮷", classroom.MaxQuestionLength)
	note, choices := strings.Repeat("𠮷", classroom.MaxNoteLength), strings.Repeat(words+"\n", 9)
	link := servertest.QuestionLink + strings.Repeat("&", 9000)
	c.addStep("1", link, "note", note, "question", words, "choices", choices)
	c.press("poll-opened", "value", "own", "link", link, "question", words, "choices", choices)

	var file struct {
		Format  string            `json:"format"`
		Version int               `json:"version"`
		Title   string            `json:"title"`
		Steps   []json.RawMessage `json:"steps"`
	}
	if err := json.Unmarshal([]byte(c.instructor.Get("/teach/class/plan.json?plan=MINE").Raw), &file); err != nil {
		t.Fatal(err)
	}
	for len(file.Steps) < classroom.MaxPlanSteps {
		file.Steps = append(file.Steps, file.Steps[0])
	}
	text, _ := json.Marshal(file)
	c.instructor.Post("/teach/class/plans", "id", "COPY", "file", string(text)).Want(http.StatusNoContent)
	if n := strings.Count(c.instructor.Get("/teach/class/plan.json?plan=COPY").Raw, note); n != classroom.MaxPlanSteps {
		t.Errorf("%d notes came back", n)
	}
}

func TestALargeFormIsTakenOnlyFromAMember(t *testing.T) {
	c := startClass(t)
	ann := c.join("Ann")
	c.instructor.Assign(time.Hour, "exercise/setnx")
	lock := lockOf("setnx", strings.Repeat("锁", 10_000))
	ann.Post("/class/work", "kind", "lock", "task", "exercise/setnx", "files", lock).Want(http.StatusOK, english("work.stored"))
	ann.Post("/class/work", "files", strings.Repeat(lock, 4)).Want(http.StatusBadRequest, i18n.English.Say("error.request-size", "max", "327680"))
	ann.Post("/teach/class/plans", "file", lock).Want(http.StatusForbidden)
}

func TestLargeFormsThatAreSlowToArriveKeepOutOnlyOtherLargeOnes(t *testing.T) {
	c := startClass(t)
	host := strings.TrimPrefix(c.site.URL, "http://")
	var slow []net.Conn
	for range 3 {
		conn, err := net.Dial("tcp", host)
		testkit.Must(t, err)
		defer conn.Close()
		fmt.Fprintf(conn, "POST /teach/class/plans HTTP/1.1\r\nHost: %s\r\nCookie: %s=%s\r\nExpect: 100-continue\r\n"+
			"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: %d\r\n\r\n", host, servertest.InstructorCookie, c.instructor.Cookie(servertest.InstructorCookie), 32<<20/3)
		_, err = conn.Read(make([]byte, 1)) // the server has begun to read the form
		testkit.Must(t, err)
		slow = append(slow, conn)
	}
	large := strings.Repeat(" ", 100<<10)
	c.instructor.Post("/teach/class/roster", "roster", large).Want(http.StatusServiceUnavailable)
	c.instructor.Post("/teach/class/roster", "roster", "").Want(http.StatusOK)
	testkit.Must(t, slow[0].(*net.TCPConn).CloseWrite())
	_, _ = io.Copy(io.Discard, slow[0]) // until the server has given it up
	c.instructor.Post("/teach/class/roster", "roster", large).Want(http.StatusOK)
}
