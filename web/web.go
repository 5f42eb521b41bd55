// Package web renders the shell that every page shares, the course's pages, and the
// lesson page's panels, which change as a run is stepped. The class's pages are in
// classpage, and the load lab's in loadpage.
//
// This package and those below it belong to the application. They offer no API,
// and may change in any release.
package web

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"github.com/locklab-dev/locklab/internal/course/narration"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/student/source"
)

// Reader is the settings of the person whom a page is for.
type Reader struct {
	Lang  i18n.Lang
	Theme string // "light", "dark", or anything else to follow the device
	// Switches names those of Switches that are on, apart by spaces. They are the classes of the page's root.
	Switches string
	// Layout names the one that the page shows its scene in. Until that is known, a screen has them all.
	Layout    string
	HideFixed bool // the reader's instructor has not revealed the fixed version yet
}

// Switches are the choices that a browser remembers, each in a cookie. All but the first ask for
// panels and tools, and "everything" also for those that the lesson would bring in later.
var Switches = []string{"projector", "everything", "history", "console", "playback", "code-tools", "with-code"}

// toggle returns the attributes of a button that turns a switch. controls has the ids of what it shows, if that is some one place.
func (r Reader) toggle(name, controls string) templ.OrderedAttributes {
	attributes := templ.OrderedAttributes{
		{Key: "data-remembers", Value: name}, {Key: "aria-pressed", Value: strconv.FormatBool(slices.Contains(strings.Fields(r.Switches), name))},
	}
	if controls != "" {
		attributes = append(attributes, templ.KeyValue[string, any]{Key: "aria-controls", Value: controls})
	}
	return attributes
}

// darkMedia says when the dark colours apply. Paper never gets them.
func (r Reader) darkMedia() string {
	switch r.Theme {
	case "light":
		return "not all"
	case "dark":
		return "screen"
	}
	return "screen and (prefers-color-scheme: dark)"
}

// Code returns the programming language that the reader is shown.
func (r Reader) Code() source.Language {
	if r.Lang.ReadsJava() {
		return source.Java
	}
	return source.Go
}

// Reading returns the reader, with the wording for code in a language.
func (r Reader) Reading(language source.Language) Reader {
	r.Lang = r.Lang.ForJava(language == source.Java)
	return r
}

// Say returns an interface phrase, filled in from alternating names and values.
func (r Reader) Say(key string, pairs ...string) string { return r.Lang.Say(key, pairs...) }

// Text returns a text of the course in the reader's language.
func (r Reader) Text(t i18n.Text) string { return t.In(r.Lang, nil) }

// The next four are safe as raw HTML: Markdown comes only from the course, and
// the values that fill it are escaped.

// Inline is Say for a phrase that has Markdown in it.
func (r Reader) Inline(key string, pairs ...string) templ.Component {
	return templ.Raw(r.Lang.Inline(key, pairs...))
}

// Line renders one line of the course.
func (r Reader) Line(l narration.Line) templ.Component { return templ.Raw(l.Inline(r.Lang, l.Values)) }

// Prose renders paragraphs of the course.
func (r Reader) Prose(t i18n.Text) templ.Component { return templ.Raw(t.HTML(r.Lang, nil)) }

// Phrase renders an interface phrase as paragraphs.
func (r Reader) Phrase(key string) templ.Component { return r.Prose(i18n.Phrase(key)) }

// Render returns a component's HTML.
func Render(c templ.Component) string { return renderIn(context.Background(), c) }

func renderIn(ctx context.Context, c templ.Component) string {
	html := templ.GetBuffer()
	defer templ.ReleaseBuffer(html)
	_ = c.Render(ctx, html) // only the writer could fail
	return html.String()
}

// classes returns a class attribute with the names that are not empty. The panels use it in place
// of templ's own class={ }, which builds two maps each time and took a tenth of a step's rendering.
func classes(names ...string) templ.OrderedAttributes {
	return templ.OrderedAttributes{{Key: "class", Value: strings.Join(slices.DeleteFunc(names, func(name string) bool { return name == "" }), " ")}}
}
