// Package homework says what an item of homework is out of, and grades hand-in files by replaying the runs in them.
package homework

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/locklab-dev/locklab/internal/classroom"
	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/student/source"
)

const (
	format   = "locklab-hand-in"
	version  = 1
	maxBytes = 1 << 20
)

// HandIn is a student's file. Its own marks and step counts are ignored, since grading works them out again.
type HandIn struct {
	Name    string
	Answers map[string]struct {
		Choice, Link string
		At           float64 // by the browser's clock. It only tells two students' work apart
	}
	Wins   map[string]struct{ Link string }
	Passes map[string]struct{ Files []source.File }
}

// Parse checks one hand-in. What is wrong with it is a *i18n.Error.
func Parse(text []byte) (h HandIn, err error) {
	if len(text) > maxBytes {
		return HandIn{}, i18n.NewError("hand-in.error.size", "max", strconv.Itoa(maxBytes>>20))
	}
	if err := checkFormat(text); err != nil {
		return HandIn{}, err
	}
	if err := json.Unmarshal(text, &h); err != nil {
		return HandIn{}, damaged(err)
	}
	if strings.ContainsRune(h.Name, '\uFFFD') {
		return HandIn{}, i18n.NewError("hand-in.error.encoding")
	}
	h.Name, err = classroom.CleanName(h.Name)
	return h, err
}

// Fingerprint is equal for two files whose work is identical, down to the moment of each answer. It is empty for no work.
func (h HandIn) Fingerprint() string {
	if h.Name = ""; len(h.Answers)+len(h.Wins)+len(h.Passes) == 0 {
		return ""
	}
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, h))) // maps are printed in order
}

// lessonsMissingFrom names the lessons that the file has answers to and a course lacks.
func (h HandIn) lessonsMissingFrom(c *course.Course) (ids []string) {
	for key := range h.Answers {
		id, _, _ := strings.Cut(key, "/")
		if _, err := c.Lesson(id); err != nil {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

var curlyField = regexp.MustCompile(`[“”„＂](format|name|answers|passes)[“”„＂]`)

// checkFormat reads no other field, since another format may give it another shape.
func checkFormat(text []byte) error {
	var head struct {
		Format  string
		Version int
	}
	switch err := json.Unmarshal(text, &head); {
	case err != nil && curlyField.Match(text):
		return i18n.NewError("hand-in.error.quotes")
	case err != nil && trace.Match(text) && !opening.Match(text):
		return i18n.NewError("hand-in.error.no-start")
	case err != nil:
		return damaged(err)
	case head.Format != format:
		return i18n.NewError("hand-in.error.format")
	case head.Version != version:
		return i18n.NewError("hand-in.error.version", "value", strconv.Itoa(head.Version), "known", strconv.Itoa(version))
	}
	return nil
}

// damaged cuts the cause short, since it may quote the file.
func damaged(cause error) error {
	return i18n.NewError("hand-in.error.damaged", "error", fmt.Sprintf("%.120v", cause))
}
