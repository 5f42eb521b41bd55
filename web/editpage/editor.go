// Package editpage renders the editor, which any page can embed, and the page that
// edits a lesson's lock. Like package web, it offers no API.
package editpage

import (
	"encoding/json"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/student/source"
	"github.com/locklab-dev/locklab/web"
)

// Start is what an editor opens with.
type Start struct {
	// Draft names the draft in the browser, as PLACE/NAME. If there is one, it is shown in place of Source.
	Draft  string
	Source source.Source
	// Own says that Source may have been run from another draft in the same place, which is then the one to go on with.
	Own bool
	// Origins are what Start again offers.
	Origins []Origin
	// Puzzle, if set, is a second way to write the lock, which the page's script can show in place of the text.
	Puzzle *course.Puzzle
	// Languages are those that the reader can switch between. JavaOff says that they chose Java, and cannot have it.
	Languages []source.Language
	JavaOff   bool
}

// Origin is a source to start again from.
type Origin struct {
	Label  string
	Source source.Source
}

// newStart picks the language to write in, from those that the code exists in. It is
// the reader's choice, unless that is Java and this server runs none.
func newStart(r web.Reader, languages []source.Language, runsJava bool) (Start, source.Language) {
	start := Start{Languages: languages}
	switch {
	case len(languages) == 1:
		return start, languages[0]
	case !runsJava:
		start.JavaOff = r.Code() == source.Java
		return start, source.Go
	}
	return start, r.Code()
}

// chosen returns the language that the switch shows as on.
func (s Start) chosen() source.Language {
	if s.JavaOff {
		return source.Java
	}
	return s.Source.Language()
}

// draftName keeps the two languages' drafts apart.
func draftName(place, name string, language source.Language) string {
	if language == source.Java {
		name += ".java"
	}
	return place + "/" + name
}

// symbols are those that a phone's keyboard keeps on its second and third pages.
var symbols = map[source.Language][]string{
	source.Go:   {"{", "}", "(", ")", "[", "]", ":=", "!", `"`, ".", ",", "_"},
	source.Java: {"{", "}", "(", ")", ";", "=", "!", `"`, ".", ",", "<", ">"},
}

func withoutHints(file versions.File) versions.File {
	file.Text = source.WithoutHints(file.Text)
	return file
}

func filesJSON(files []source.File) string {
	text, _ := json.Marshal(files) // strings always encode
	return string(text)
}
