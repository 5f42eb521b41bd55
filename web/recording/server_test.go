package recording_test

import (
	"encoding/json"
	"html"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/coursetest"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
	"github.com/locklab-dev/locklab/internal/testkit/servertest"
	"github.com/locklab-dev/locklab/server/socket"
	"github.com/locklab-dev/locklab/web/recording"
)

// The quick sample is one run, which has a pause and a script that opens up.
func TestEveryRecordedScreenIsTheServers(t *testing.T) {
	t.Parallel()
	export, dir := exportOf(newPlayer(t)), t.TempDir()
	export.Only = testkit.Pick(func(link links.Link) bool {
		return link.Lesson.ID == "lua" && link.AsWritten() && link.Scenario == link.Lesson.Scenarios[0]
	}, nil)
	made, e := write(t, export, dir), read(t, dir)
	if made.Bytes > 100e6 {
		t.Errorf("the export has %d bytes", made.Bytes)
	}
	site := servertest.Start(t, redistest.Embedded(t))
	for path, name := range e.Pages {
		for _, lang := range e.Langs {
			wantServersPage(t, site.Visit(), e.text(name+"-"+string(lang), ""), path+"?lang="+string(lang))
		}
	}
	for path := range e.Lessons {
		t.Run(path, func(t *testing.T) {
			t.Parallel()
			e, visitor := exported{t, e.Manifest, e.contents}, servertest.Visit(t, site.URL)
			for _, run := range e.runsOf(path) {
				for _, lang := range e.Langs {
					e.wantLightOpening(path, run, lang)
					e.wantServersScreens(visitor, run, lang)
				}
			}
		})
	}
}

func (e exported) wantLightOpening(path string, run recording.Indexed, lang i18n.Lang) {
	page := run.Name + "-" + string(lang)
	size := len(e.contents["index.html"] + e.file(e.Lessons[path]) + e.file(page) + e.file(page+"-first"))
	for _, named := range regexp.MustCompile(`(?:href|src)="([^"]+)"`).FindAllStringSubmatch(e.contents["index.html"], -1) {
		size += len(e.contents[named[1]])
	}
	if size > 150_000 {
		e.t.Errorf("%s opens with %d bytes", run.Links[0], size)
	}
}

func wantServersPage(t *testing.T, visitor *servertest.Visitor, text, address string) {
	t.Helper()
	for _, record := range recordsIn(text) {
		if served := visitor.Get(address + "&code=" + decode[string](t, record[0])).Want(http.StatusOK); served != html.UnescapeString(record[1]) {
			t.Errorf("the page %s in %s is not the server's", address, record[0])
		}
	}
}

func (e exported) wantServersScreens(visitor *servertest.Visitor, run recording.Indexed, lang i18n.Lang) {
	name := run.Name + "-" + string(lang)
	page := e.text(name, "")
	wantServersPage(e.t, visitor, page, run.Links[0]+"&lang="+string(lang))
	var records [][]string
	var wanted []recording.Place
	for _, side := range run.Sides {
		inFile := recordsIn(e.text(name+"-"+string(side), page))
		records, wanted = append(records, inFile[1:]...), append(wanted, slices.Concat(decode[[][]recording.Place](e.t, inFile[0][0])...)...)
	}
	recorded := map[recording.Place]bool{}
	for i, record := range append(records, recordsIn(e.text(name+"-first", page))[1]) {
		head := decode[recording.Screen](e.t, record[0])
		recorded[head.Place] = true
		for _, lead := range head.Leads {
			if !strings.HasPrefix(lead, "/") {
				wanted = append(wanted, recording.Place(lead))
			}
		}
		wantServersScreen(e.t, visitor, head, record[1], record[2:], lang, i)
	}
	if missing := slices.DeleteFunc(wanted, func(p recording.Place) bool { return recorded[p] }); len(missing) > 0 {
		e.t.Errorf("in %s buttons lead to %v, which are not recorded", run.Links[0], missing)
	}
}

// wantServersScreen also presses one of the screen's buttons, which turn chooses.
func wantServersScreen(t *testing.T, visitor *servertest.Visitor, head recording.Screen, again string, elements []string, lang i18n.Lang, turn int) {
	link := servertest.Update{HTML: html.UnescapeString(strings.Join(elements, ""))}.Link()
	wording := "&lang=" + string(lang) + "&code=" + string(head.Code)
	live, err := visitor.TryDial(strings.Replace(link, "?", "/live?", 1) + wording)
	testkit.Must(t, err)
	defer live.Close()
	message, err := live.Read(t.Context())
	testkit.Must(t, err)
	sent, err := socket.Unpack(message)
	testkit.Must(t, err)
	if slices.Sort(sent.Elements); !slices.Equal(sent.Elements, elements) {
		t.Errorf("the screen at %s%s is not the server's", link, wording)
	}
	if key := regexp.MustCompile(`data-question="([^"]+)"`).FindStringSubmatch(again); key != nil {
		if visitor.Get("/review/question?"+url.Values{"key": {key[1]}, "link": {link}}.Encode()+wording).Want(http.StatusOK) != html.UnescapeString(again) {
			t.Errorf("the question at %s%s is not the server's", link, wording)
		}
	}

	buttons := slices.Sorted(maps.Keys(head.Leads))
	button := buttons[turn%len(buttons)]
	parts := append(strings.SplitN(button, " ", 4), "", "", "")
	request, _ := json.Marshal(play.Request{Op: parts[0], Name: parts[1], Target: parts[2], Text: parts[3]})
	after := live.Ask(string(request)).Link()
	if after == "" { // nothing changed
		after = link
	}
	parsed, err := links.Parse(coursetest.Load(t), after)
	testkit.Must(t, err)
	// A recording leaves a pause behind where a server keeps it.
	if lead := head.Leads[button]; lead != after && lead != string(recording.PlaceOf(parsed)) && !strings.Contains(link, "&pause=") {
		t.Errorf("%q at %s leads to %s, and on the server to %s", button, link, lead, after)
	}
}
