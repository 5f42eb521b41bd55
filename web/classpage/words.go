package classpage

import (
	"slices"

	"github.com/a-h/templ"

	"github.com/locklab-dev/locklab/internal/classroom"
	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/course/narration"
	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/web"
)

// words is a stored question as a reader sees it: a lesson's, a mystery's line-up, or the instructor's own.
type words struct {
	at         links.Link
	ask, lines templ.Component
	choices    []choiceWords
	// settledAt is the step that shows a lesson's question's answer. It is 0 for the other two.
	settledAt int
}

type choiceWords struct {
	id   string
	text templ.Component
	// why says what is wrong with it, and mistake names the belief behind it.
	why, mistake templ.Component
}

func plain(text string) templ.Component { return templ.Raw(templ.EscapeString(text)) }

// wordsOf takes the session at the question's link. It reports false if the course no longer has the question.
func wordsOf(r web.Reader, q classroom.Question, session *play.Session) (w words, ok bool) {
	if session == nil {
		return w, false
	}
	w = words{at: session.Link, lines: templ.NopComponent}
	switch asked, isAsked := session.AskedAs(q.Key); {
	case q.Labels != nil:
		w.ask = plain(q.Text)
		for i, label := range q.Labels {
			w.choices = append(w.choices, choiceWords{q.Choices[i], plain(label), templ.NopComponent, plain(label)})
		}
	case isAsked:
		w.ask, w.lines, w.settledAt = r.Line(asked.Posed(asked.Ask, r.Lang)), web.DecidingLines(r, w.at, asked), asked.SettledStep
		for _, c := range asked.Choices {
			text := r.Line(asked.Posed(c.Text, r.Lang))
			choice := choiceWords{c.ID, text, r.Line(asked.Explained(c.Wrong, r.Lang)), text}
			if c.Misconception != nil {
				choice.mistake = r.Line(narration.Line{Text: c.Misconception})
			}
			w.choices = append(w.choices, choice)
		}
	case w.at.Lesson.Mystery != nil && q.Key == w.at.LineUpKey():
		w.ask = plain(r.Say("mystery.vote"))
		for _, s := range w.at.Lesson.Mystery.Suspects {
			version := s.In(w.at.Buggy.In(r.Code()))
			file, _ := s.Locate(version)
			line := templ.Join(plain(version.Files[file].Name()+" "), web.SuspectLine(r, version, s))
			w.choices = append(w.choices, choiceWords{s.ID, line, r.Line(narration.Line{Text: s.Reply}), line})
		}
	}
	return w, w.ask != nil
}

// choice returns the one with an id, or else the bare id.
func (w words) choice(id string) choiceWords {
	if i := slices.IndexFunc(w.choices, func(c choiceWords) bool { return c.id == id }); i >= 0 {
		return w.choices[i]
	}
	return choiceWords{id, plain(id), templ.NopComponent, plain(id)}
}
