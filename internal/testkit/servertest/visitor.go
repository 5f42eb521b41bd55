package servertest

import (
	"context"
	"encoding/csv"
	"html"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/locklab-dev/locklab/internal/classroom"
)

// Timeout only keeps a broken test from hanging.
const Timeout = time.Minute

// The cookies that hold passes.
const (
	InstructorCookie = "locklab-instructor"
	StudentCookie    = "locklab-student"
)

// Visitor is a browser with cookies of its own and no scripts. It follows no redirect.
type Visitor struct {
	URL    string // of the server
	Header http.Header

	t      testing.TB
	client *http.Client
}

// Reply is a response.
type Reply struct {
	Status int
	Header http.Header
	Body   string // with HTML's escapes undone
	Raw    string

	t       testing.TB
	request string
}

// Visit returns a visitor whom the server has never seen.
func Visit(t testing.TB, address string) *Visitor {
	jar, _ := cookiejar.New(nil) // fails only for bad options
	return &Visitor{URL: address, Header: http.Header{}, t: t, client: &http.Client{
		Jar: jar, Transport: &http.Transport{DisableKeepAlives: true},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}

// Try sends a form, given as alternating names and values. Any goroutine may call it.
func (v *Visitor) Try(method, path string, fields ...string) (Reply, error) {
	form := url.Values{}
	for i := 0; i < len(fields); i += 2 {
		form.Add(fields[i], fields[i+1])
	}
	ctx, cancel := context.WithTimeout(v.t.Context(), Timeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, method, v.URL+path, strings.NewReader(form.Encode()))
	if err != nil {
		return Reply{}, err
	}
	request.Header, request.Host = v.Header.Clone(), v.Header.Get("Host")
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	response, err := v.client.Do(request)
	if err != nil {
		return Reply{}, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	return Reply{response.StatusCode, response.Header, html.UnescapeString(string(body)), string(body), v.t, method + " " + path + " " + form.Encode()}, err
}

// Send is Try for a server that must answer.
func (v *Visitor) Send(method, path string, fields ...string) Reply {
	v.t.Helper()
	reply, err := v.Try(method, path, fields...)
	if err != nil {
		v.t.Fatal(err)
	}
	return reply
}

// Get asks for a page.
func (v *Visitor) Get(path string) Reply {
	v.t.Helper()
	return v.Send(http.MethodGet, path)
}

// Post submits a form.
func (v *Visitor) Post(path string, fields ...string) Reply {
	v.t.Helper()
	return v.Send(http.MethodPost, path, fields...)
}

// Want checks the status, and that the body has each part. It returns the body.
func (r Reply) Want(status int, parts ...string) string {
	r.t.Helper()
	if r.Status != status {
		r.t.Fatalf("%s: status %d, want %d:\n%.2000s", r.request, r.Status, status, r.Body)
	}
	for _, part := range parts {
		if !strings.Contains(r.Body, part) {
			r.t.Errorf("%s: no %q in:\n%.2000s", r.request, part, r.Body)
		}
	}
	return r.Body
}

func (v *Visitor) home() *url.URL {
	v.t.Helper()
	home, err := url.Parse(v.URL)
	if err != nil {
		v.t.Fatal(err)
	}
	return home
}

// Cookie returns a cookie's value, or "".
func (v *Visitor) Cookie(name string) string {
	for _, cookie := range v.client.Jar.Cookies(v.home()) {
		if cookie.Name == name {
			return cookie.Value
		}
	}
	return ""
}

// SetCookie edits a cookie by hand.
func (v *Visitor) SetCookie(name, value string) {
	v.client.Jar.SetCookies(v.home(), []*http.Cookie{{Name: name, Value: value, Path: "/"}})
}

// StartClass makes the visitor an instructor, and returns the class's code.
func (v *Visitor) StartClass() string {
	v.t.Helper()
	v.Post("/teach").Want(http.StatusSeeOther)
	return classroom.Pass(v.Cookie(InstructorCookie)).Code()
}

// Join makes the visitor a student, even if another has the name.
func (v *Visitor) Join(code, name string) *Visitor {
	v.t.Helper()
	v.Post("/join", "code", code, "name", name, "namesake", "yes").Want(http.StatusSeeOther)
	return v
}

// Instruct presses one of the instructor's buttons.
func (v *Visitor) Instruct(kind, value string) {
	v.t.Helper()
	v.Post("/teach/class/do", "kind", kind, "value", value).Want(http.StatusNoContent)
}

// OpenPoll takes the class to QuestionLink, and opens a vote there.
func (v *Visitor) OpenPoll() {
	v.t.Helper()
	v.Instruct("shown", QuestionLink)
	v.Instruct("poll-opened", "")
}

// The first lesson's first question, and two of its choices.
const (
	QuestionLink = "/lessons/setnx?step=1"
	QuestionKey  = "setnx/nolock/second-seller"
	RightChoice  = "walks-in"
	WrongChoice  = "queued"
)

// Vote answers the class's first poll.
func (v *Visitor) Vote(choice string) Reply {
	v.t.Helper()
	return v.Post("/class/vote", "poll", "1", "choice", choice)
}

// Gradebook returns the rows of the class's CSV, less the header.
func (v *Visitor) Gradebook() [][]string {
	v.t.Helper()
	return v.csv()[1:]
}

func (v *Visitor) csv() [][]string {
	v.t.Helper()
	rows, err := csv.NewReader(strings.NewReader(v.Get("/teach/class/results.csv").Want(http.StatusOK))).ReadAll()
	if err != nil {
		v.t.Fatal(err)
	}
	return rows
}

// Marks returns each row of the class's CSV, by heading.
func (v *Visitor) Marks() (marks []map[string]string) {
	v.t.Helper()
	rows := v.csv()
	for _, row := range rows[1:] {
		cells := map[string]string{}
		for i, heading := range rows[0] {
			cells[heading] = row[i]
		}
		marks = append(marks, cells)
	}
	return marks
}

// Assign sets the class's one assignment, Week 1, or changes it.
func (v *Visitor) Assign(dueIn time.Duration, items ...string) Reply {
	v.t.Helper()
	fields := []string{"id", "W1", "title", "Week 1", "due", strconv.FormatInt(time.Now().Add(dueIn).UnixMilli(), 10)}
	for _, item := range items {
		fields = append(fields, "item", item)
	}
	return v.Post("/teach/class/homework", fields...)
}

// AnswerFields is the form that answers the question at QuestionLink as homework.
func AnswerFields(choice string) []string {
	return []string{"kind", "answer", "key", QuestionKey, "choice", choice, "link", QuestionLink}
}

// Answer sends AnswerFields.
func (v *Visitor) Answer(choice string) Reply {
	v.t.Helper()
	return v.Post("/class/work", AnswerFields(choice)...)
}
