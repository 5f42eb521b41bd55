// Package edit serves the editor: what any page that embeds it needs, and the page
// that edits a lesson's lock. Like package server, it offers no API.
package edit

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/notjudged"
	"github.com/locklab-dev/locklab/internal/student/source"
	"github.com/locklab-dev/locklab/internal/student/tidy"
	"github.com/locklab-dev/locklab/server/site"
)

// pulseEvery is how often a waiting page is told that the server is still there.
const pulseEvery = 5 * time.Second

// Update is one line of the answer to a submission. web/editpage/static/submit.js reads it.
type Update struct {
	// Files replace the editor's.
	Files []source.File `json:"files,omitempty"`
	// Elements are HTML, each for the element with its id.
	Elements []string `json:"elements,omitempty"`
	// Go is an address for the page to open.
	Go string `json:"go,omitempty"`
	// Result is for the page's own script.
	Result json.RawMessage `json:"result,omitempty"`

	// The last update has Done, and what went wrong, if anything did.
	Done     bool      `json:"done,omitempty"`
	Problems []Problem `json:"problems,omitempty"`
	Error    string    `json:"error,omitempty"`
}

// Problem is a source.Problem in the reader's language.
type Problem struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Column  int    `json:"column"`
	Message string `json:"message"`
}

// Work is what is done with a source. send may be called from any goroutine, until Work returns.
type Work func(ctx context.Context, c echo.Context, src source.Source, send func(Update)) error

// Submission answers a POST of the editor's files with a line of JSON for each update.
// It is plain HTTP, so closing the page cancels the work and no state outlives the request.
func Submission(s *site.Site, work Work) echo.HandlerFunc {
	return func(c echo.Context) error {
		files, err := readFiles(c.Request().Body)
		if err != nil {
			return err
		}
		lang := site.ReaderOf(c).Lang
		out := startStream(c.Response())
		defer out.close()
		src, err := source.New(files...)
		if err == nil {
			src, err = tidy.Imports(src)
		}
		if err == nil {
			if !sameFiles(files, src.Files()) {
				out.send(Update{Files: src.Files()})
			}
			err = work(c.Request().Context(), c, src, out.send)
		}
		out.send(lastUpdate(s, err, lang))
		return nil
	}
}

func readFiles(body io.Reader) (files []source.File, err error) {
	// Reading to the end lets net/http notice when the page goes away.
	text, err := io.ReadAll(body)
	if _, long := errors.AsType[*http.MaxBytesError](err); long {
		return nil, i18n.NewError("source.too-long", "max", strconv.Itoa(source.MaxBytes>>10))
	}
	if err != nil || json.Unmarshal(text, &files) != nil {
		return nil, i18n.NewError("error.request")
	}
	return files, nil
}

func sameFiles(a, b []source.File) bool {
	return !slices.ContainsFunc(a, func(f source.File) bool { return !slices.Contains(b, f) })
}

func lastUpdate(s *site.Site, err error, lang i18n.Lang) Update {
	last := Update{Done: true}
	problems, inSource := errors.AsType[source.Problems](err)
	for _, p := range problems {
		last.Problems = append(last.Problems, Problem{p.File, p.Line, p.Column, p.Message.In(lang)})
	}
	// A gap of ours is told at its line. As an Error it would be kept and sent again, to no end.
	if inSource && notjudged.Is(err) {
		last.Problems[0].Message = i18n.NewError(notjudged.LastingKey).Because(problems[0].Message).In(lang)
	} else if err != nil && !inSource {
		last.Error = s.Explain(notjudged.Explain(err), lang).Message
	}
	return last
}

// stream writes each update as soon as it is sent, and an empty one now and then.
type stream struct {
	mu       sync.Mutex
	response *echo.Response // nil once closed
	pulse    *time.Timer
}

func startStream(response *echo.Response) *stream {
	response.Header().Set(echo.HeaderContentType, "application/x-ndjson")
	response.Header().Set("X-Accel-Buffering", "no") // or nginx would hold the lines back
	s := &stream{response: response}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.pulse = time.AfterFunc(pulseEvery, func() { s.send(Update{}) })
	return s
}

func (s *stream) send(update Update) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.response == nil {
		return
	}
	// A check may queue for longer than the server allows a whole response, so each
	// line has a deadline of its own. A failed write ends the request's context.
	_ = http.NewResponseController(s.response).SetWriteDeadline(time.Now().Add(2 * pulseEvery))
	encoder := json.NewEncoder(s.response)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(update)
	s.response.Flush()
	s.pulse.Reset(pulseEvery)
}

func (s *stream) close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.pulse.Stop()
	s.response = nil
}
