// Package recording makes pages that need no server: the guided course as a folder, and one run as a file.
//
// It presses the buttons of real sessions, and stores each screen with where its buttons lead. In the
// browser the pages' own scripts run as ever, with a reader of those files in place of their socket.
// docs/export.md describes the files.
package recording

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/student/source"
	"github.com/locklab-dev/locklab/web"
)

// wordings are the languages that a recording has, and the programming languages that it has each in.
type wordings struct {
	Langs []i18n.Lang       `json:"langs"`
	Codes []source.Language `json:"codes"`

	hideFixed bool
}

func (w wordings) reader(lang i18n.Lang, code source.Language) web.Reader {
	return web.Reader{Lang: lang, HideFixed: w.hideFixed}.Reading(code)
}

// manifest is what the player is told first. library.js has its other side.
type manifest struct {
	wordings
	// Pages has the name of each page's files, and Lessons that of each lesson's index, by the page's path.
	Pages   map[string]string `json:"pages"`
	Lessons map[string]string `json:"lessons"`
	// Java names the file with the lock that the take-home page offers.
	Java string `json:"java"`
	// Home is the address to show when none is given.
	Home string `json:"home"`
	// Server is where to send a reader for what is not recorded.
	Server string `json:"server"`
}

// indexed is a run's entry in the index of its lesson.
type indexed struct {
	// Links are the links to its first screen: the full one, and any short ones.
	Links []string     `json:"links"`
	Name  string       `json:"name"`
	Sides []links.Side `json:"sides"`
	First place        `json:"first"`
}

// screen heads the record of one screen. The record's next field is its question as the
// Review page asks it again, if it has one, and the rest are its elements.
type screen struct {
	Place    place             `json:"place"`
	Code     source.Language   `json:"code"`
	Leads    map[string]string `json:"leads"`
	Refusals map[string]string `json:"refusals,omitempty"`
	Undoes   map[string]string `json:"undoes,omitempty"`
	Scrubber int               `json:"scrubber"` // an index into the file's first record
}

// records is a file's text before it is packed: records of fields, apart by ASCII's separators.
type records struct{ bytes.Buffer }

// add takes a value to write as JSON, and then HTML.
func add[T any](r *records, head T, fields ...string) {
	if r.Len() > 0 {
		r.WriteByte('\x1e')
	}
	r.Write(toJSON(head))
	for _, html := range fields {
		r.WriteByte('\x1f')
		// A student's strings may hold any bytes.
		r.WriteString(strings.ReplaceAll(strings.ReplaceAll(strings.ToValidUTF8(html, "\uFFFD"), "\x1e", "&#30;"), "\x1f", "&#31;"))
	}
}

// toJSON leaves HTML's characters as they are, where an escape would take six bytes for each.
func toJSON[T any](value T) []byte {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // this package's types always encode
	return bytes.TrimSpace(text.Bytes())
}

// files are packed texts, as JSON, by their names.
type files map[string][]byte

// named returns a name that only these very files have, and the files with it put before their names.
// So a browser never mixes the files of two exports, and a new export overwrites nothing.
func (f files) named() (string, files) {
	hash := sha256.New()
	for _, suffix := range slices.Sorted(maps.Keys(f)) {
		fmt.Fprint(hash, suffix, len(f[suffix]))
		hash.Write(f[suffix])
	}
	name, renamed := fmt.Sprintf("%.6x", hash.Sum(nil)), files{}
	for suffix, content := range f {
		renamed[name+suffix] = content
	}
	return name, renamed
}

// pageText returns a page in one language, as a record for each programming language.
func (w wordings) pageText(lang i18n.Lang, page func(web.Reader) templ.Component) []byte {
	var text records
	for _, code := range w.Codes {
		add(&text, code, web.Render(page(w.reader(lang, code))))
	}
	return text.Bytes()
}

// recordPage makes the files NAME-LANG.
func (w wordings) recordPage(page func(web.Reader) templ.Component) (string, files) {
	made := files{}
	for _, lang := range w.Langs {
		made["-"+string(lang)] = toJSON(pack(nil, w.pageText(lang, page)))
	}
	return made.named()
}

// recordRun makes NAME-LANG, which is the page, and NAME-LANG-SIDE with the screens of each side.
// NAME-LANG-first has only the first screen, which is all that a lesson needs to open.
func (w wordings) recordRun(stops []*stop, redis web.Redis) (indexed, files) {
	bySide := map[links.Side][]*stop{}
	for _, s := range stops {
		bySide[s.session.Link.Side] = append(bySide[s.session.Link.Side], s)
	}
	sides := slices.Sorted(maps.Keys(bySide))
	first, made := bySide[sides[0]][0], files{}
	for _, lang := range w.Langs {
		page := w.pageText(lang, func(r web.Reader) templ.Component { return web.NewScreen(r, first.session, redis).Page(r, nil) })
		made["-"+string(lang)] = toJSON(pack(nil, page))
		made["-"+string(lang)+"-first"] = toJSON(pack(page, w.screensText(lang, []*stop{first}, redis)))
		for _, side := range sides {
			made["-"+string(lang)+"-"+string(side)] = toJSON(pack(page, w.screensText(lang, bySide[side], redis)))
		}
	}
	name, made := made.named()
	return indexed{Links: []string{startOf(first.session.Link).String()}, Name: name, Sides: sides, First: placeOf(first.session.Link)}, made
}

func (w wordings) screensText(lang i18n.Lang, stops []*stop, redis web.Redis) []byte {
	var scrubbers []*[]place
	for _, s := range stops {
		if !slices.Contains(scrubbers, s.scrubber) {
			scrubbers = append(scrubbers, s.scrubber)
		}
	}
	var text records
	add(&text, scrubbers)
	for _, s := range stops {
		for _, code := range w.Codes {
			reader := w.reader(lang, code)
			head := screen{placeOf(s.session.Link), code, s.leads, map[string]string{}, s.undoes, slices.Index(scrubbers, s.scrubber)}
			for request, refusal := range s.refusals {
				head.Refusals[request] = refusal.In(reader.Lang)
			}
			again := ""
			if asked, ok := s.session.Asking(); ok {
				again = web.Render(web.AskedAgain(reader, s.session, asked))
			}
			elements := web.NewScreen(reader, s.session, redis).Since(nil)
			slices.Sort(elements)
			add(&text, head, append([]string{again}, elements...)...)
		}
	}
	return text.Bytes()
}

// recordValue makes the file NAME, which has a value as JSON.
func recordValue[T any](value T) (string, files) {
	return files{"": toJSON(pack(nil, toJSON(value)))}.named()
}
