// Package plans has the course's own teaching plans, and the file in which any plan goes to another class.
package plans

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/locklab-dev/locklab/internal/classroom"
	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/i18n"
)

// Library is the course's plans.
type Library struct {
	course *course.Course
	links  func() []string // of every plan's steps in order, spelt out
}

// NewLibrary returns a library that reads each step's link once.
func NewLibrary(c *course.Course) Library {
	return Library{c, sync.OnceValue(func() (all []string) {
		for _, plan := range c.Plans {
			for _, step := range plan.Steps {
				link, _ := links.Parse(c, step.Link) // a test opens each
				all = append(all, link.String())
			}
		}
		return all
	})}
}

// All returns the course's plans, in a language, and then the instructor's. Each of the course's begins with the one before it.
func (l Library) All(class *classroom.Class, lang i18n.Lang) (all []*classroom.Plan) {
	var steps []classroom.Step
	for _, plan := range l.course.Plans {
		for _, step := range plan.Steps {
			steps = append(steps, classroom.Step{Link: l.links()[len(steps)], Note: step.Note.In(lang, nil)})
		}
		all = append(all, &classroom.Plan{ID: plan.ID, Title: plan.Title.In(lang, nil), Steps: slices.Clone(steps)})
	}
	return append(all, class.Plans...)
}

// Find returns the plan with an id, or nil.
func (l Library) Find(class *classroom.Class, lang i18n.Lang, id string) *classroom.Plan {
	if own := class.OwnPlan(id); own != nil || id == "" {
		return own
	}
	all := l.All(class, lang)
	if i := slices.IndexFunc(all, func(p *classroom.Plan) bool { return p.ID == id }); i >= 0 {
		return all[i]
	}
	return nil
}

const (
	format  = "locklab-plan"
	version = 1
)

type file struct {
	Format  string     `json:"format"`
	Version int        `json:"version"`
	Title   string     `json:"title"`
	Steps   []fileStep `json:"steps"`
}

type fileStep struct {
	Link     string   `json:"link"`
	Note     string   `json:"note,omitempty"`
	Question string   `json:"question,omitempty"`
	Choices  []string `json:"choices,omitempty"`
	Right    string   `json:"right,omitempty"`
}

// Export returns a plan's file.
func Export(plan *classroom.Plan) []byte {
	f := file{Format: format, Version: version, Title: plan.Title, Steps: []fileStep{}}
	for _, step := range plan.Steps {
		out := fileStep{Link: step.Link, Note: step.Note}
		if q := step.Question; q != nil {
			out.Question, out.Choices, out.Right = q.Text, q.Labels, q.Right
		}
		f.Steps = append(f.Steps, out)
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(f) // strings always encode
	return []byte(text.String())
}

// Import checks all of a file, and names the step at which it is wrong.
func Import(c *course.Course, text string) (plan classroom.Plan, err error) {
	var f file
	switch err := json.Unmarshal([]byte(strings.TrimPrefix(text, "\uFEFF")), &f); {
	case f.Format == format && f.Version != version:
		return plan, i18n.NewError("plan.error.version", "value", strconv.Itoa(f.Version))
	case err != nil, f.Format != format:
		return plan, i18n.NewError("plan.error.file")
	}
	if plan.Title, err = classroom.CleanTitle(f.Title); err != nil {
		return plan, err
	}
	for i, in := range f.Steps {
		id := strconv.Itoa(i + 1)
		step, err := NewStep(c, id, in.Link, in.Note, in.Question, strings.Join(in.Choices, "\n"), in.Right)
		if worded, ok := err.(*i18n.Error); ok { //nolint:errorlint // NewStep wraps nothing
			return plan, worded.At("#" + id)
		} else if err != nil {
			return plan, err
		}
		plan.Steps = append(plan.Steps, step)
	}
	return plan, nil
}

// NewStep checks a step as it was typed. It has a question unless that and its choices are both empty.
func NewStep(c *course.Course, id, linkText, note, question, choices, right string) (step classroom.Step, err error) {
	link, err := links.Parse(c, linkText)
	if err != nil {
		return step, err
	}
	step = classroom.Step{ID: id, Link: link.String()}
	if step.Note, err = classroom.CleanNote(note); err == nil && strings.TrimSpace(question+choices) != "" {
		step.Question, err = classroom.OwnQuestion(question, choices, right)
	}
	return step, err
}
