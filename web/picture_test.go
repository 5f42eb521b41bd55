package web_test

import (
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/student/source"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/coursetest"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
	"github.com/locklab-dev/locklab/web"
)

func squeezed(text string) string { return strings.Join(strings.Fields(text), "") }

// drawnText checks that a picture is a small file of plain SVG, and returns what is written on it, without spaces.
func drawnText(t *testing.T, picture string) string {
	t.Helper()
	if len(picture) >= 200_000 || strings.Contains(picture, `="var(`) {
		t.Fatalf("it has %d bytes, or a variable:\n%s", len(picture), picture)
	}
	var drawn, inside string
	for decoder := xml.NewDecoder(strings.NewReader(picture)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return squeezed(drawn)
		}
		testkit.Must(t, err)
		if element, starts := token.(xml.StartElement); starts {
			if inside = element.Name.Local; !slices.Contains([]string{"svg", "title", "desc", "g", "rect", "path", "text"}, inside) {
				t.Fatalf("it has a <%s>", inside)
			}
		} else if text, isText := token.(xml.CharData); isText && inside == "text" {
			drawn += string(text)
		}
	}
}

func wantWholeSentences(t *testing.T, session *play.Session, lang i18n.Lang) {
	t.Helper()
	noMarkup := strings.NewReplacer("`", "", "*", "")
	drawn := noMarkup.Replace(drawnText(t, web.Picture(web.Reader{Lang: lang}, session)))
	for _, view := range session.Views() {
		if said := noMarkup.Replace(view.Narrate(view.Step, lang).Plain(lang)); !strings.Contains(drawn, squeezed(said)) {
			t.Errorf("%s says %q, and its picture %q", session.Link, said, drawn)
		}
	}
}

func TestEveryStepsPictureIsPlainSVGWithItsWholeSentence(t *testing.T) {
	player := play.NewPlayer(coursetest.Load(t), redistest.Embedded(t))
	for i, lesson := range player.Course.Lessons {
		for _, scenario := range testkit.Pick(lesson.Scenarios[:1], lesson.Scenarios) {
			link := links.Start(lesson, scenario)
			for _, link.Side = range testkit.Pick(link.Sides()[i%len(link.Sides()):][:1], link.Sides()) {
				session := open(t, player, link.String())
				for step := range session.LastStep() {
					testkit.Must(t, session.Seek(t.Context(), step+1))
					for _, lang := range i18n.Languages() {
						wantWholeSentences(t, session, lang)
					}
				}
			}
		}
	}
}

func TestAStudentsTextStaysTextInAPictureAndInAFrame(t *testing.T) {
	const markup = `</text><script>x("&")</script>]]>`
	player := play.NewPlayer(coursetest.Load(t), redistest.Embedded(t))
	link := open(t, player, "/lessons/lua").Link
	files := link.Buggy.Editable().Files()
	literal := strconv.Quote(markup + "\x00\x1b\xff\uffff" + strings.Repeat("long", 500))
	files[0].Text = strings.NewReplacer(
		"l.Key, id,", "l.Key, id+"+literal+"[:40],", "return stages.ErrNotHeld", "return errors.New("+literal+") // "+markup,
	).Replace(files[0].Text)
	src, err := source.New(files...)
	testkit.Must(t, err)
	session := open(t, player, link.WithYours(versions.FromSource(src, link.Buggy)).String())

	var pictures, frames string
	for step := range session.LastStep() + 1 {
		testkit.Must(t, session.Seek(t.Context(), step))
		pictures += drawnText(t, web.Picture(reader, session))
		frames += web.Render(web.Embed(reader, session))
	}
	if !strings.Contains(pictures, "</text><script>x(") {
		t.Errorf("no picture has the text:\n%s", pictures)
	}
	if strings.Contains(frames, "<script>") || !strings.Contains(frames, "&lt;script&gt;") {
		t.Error("a frame has the text as markup, or none has it")
	}
}
