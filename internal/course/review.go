package course

import (
	"cmp"
	"errors"

	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/i18n"
)

const reviewFile = "review/review.yaml"

// Review is what a student revises from.
type Review struct {
	Path      []Stop
	Glossary  []*Term
	Interview []*InterviewQuestion
}

// Proof is a run that bears a claim out. A test plays it to its end.
type Proof struct {
	Link   string
	Breaks sim.Verdict // a verdict that the run breaks
	Keeps  sim.Verdict // and one that it does not
}

// Stop is one lesson on the lock's path.
type Stop struct {
	Lesson            string
	Fault, Fix, Still Claim
}

// Claim is a few words, and the run that shows them.
type Claim struct {
	Text  i18n.Text
	Proof `yaml:",inline"`
}

// Term is an entry of the glossary.
type Term struct {
	ID string
	// Word is also what is linked, where a lesson uses it.
	Word, Means i18n.Text
}

// InterviewQuestion is a question that students are asked, with a short answer.
type InterviewQuestion struct {
	ID          string
	Ask, Answer i18n.Text
	// Just one of these three is given.
	Proof `yaml:",inline"`
	Load  string    // the load lab's address, with its form filled in
	NoRun i18n.Text `yaml:"no-run"` // why the lab cannot run the subject

	Sources []Source
}

func (c *Course) checkReview() error {
	r := &c.Review
	err := cmp.Or(
		inField("glossary", checkIDs(r.Glossary, func(t *Term) string { return t.ID })),
		inField("interview", checkIDs(r.Interview, func(q *InterviewQuestion) string { return q.ID })),
	)
	if err != nil {
		return err
	}
	for i, stop := range r.Path {
		_, noLesson := c.Lesson(stop.Lesson)
		texts := map[string]i18n.Text{"fault": stop.Fault.Text, "fix": stop.Fix.Text, "still": stop.Still.Text}
		err = cmp.Or(err, withinItem("path", i, stop.Lesson, cmp.Or(noLesson, checkTexts(nil, texts))))
	}
	for i, term := range r.Glossary {
		err = cmp.Or(err, withinItem("glossary", i, term.ID, checkTexts(nil, map[string]i18n.Text{"word": term.Word, "means": term.Means})))
	}
	for i, q := range r.Interview {
		if q.Link == "" && q.Load == "" {
			err = cmp.Or(err, withinItem("interview", i, q.ID, checkTexts(nil, map[string]i18n.Text{"no-run": q.NoRun})))
		}
		if len(q.Sources) == 0 {
			err = cmp.Or(err, withinItem("interview", i, q.ID, errors.New("no sources")))
		}
		err = cmp.Or(err, withinItem("interview", i, q.ID, checkTexts(nil, map[string]i18n.Text{"ask": q.Ask, "answer": q.Answer})))
	}
	return err
}
