package web

import (
	"html"
	"regexp"
	"strconv"
	"strings"

	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/course/narration"
	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/web/scene"
)

// slideFonts stand in for the page's, which begin with names that only a browser knows.
var slideFonts = strings.NewReplacer(
	`="var(--sans)"`, `="Arial, 'Microsoft YaHei', 'PingFang SC', 'Noto Sans CJK SC', sans-serif"`,
	`="var(--mono)"`, `="Consolas, Menlo, 'DejaVu Sans Mono', monospace"`,
)

func pictureURL(link links.Link) string { return strings.Replace(link.String(), "?", "/picture?", 1) }

// Picture returns a session's step as an SVG file: the scene with its sentence, or in Compare both.
func Picture(r Reader, session *play.Session) string {
	p := newPage(r, session, nil)
	var scenes []scene.Captioned
	for _, side := range p.panes {
		told := p.caption(side)
		var rest []string
		for _, line := range told.Rest {
			rest = append(rest, p.plain(line))
		}
		_, title := p.heading()
		scenes = append(scenes, scene.Captioned{
			Scene: p.sceneOf(side), Title: p.plain(narration.Line{Text: title}) + p.sideSuffix(side), Position: p.position(),
			Head: p.plain(told.Head), Rest: strings.Join(rest, i18n.Phrase("sentence-gap")[p.Lang.Tag()]), Alarm: p.broke(side),
		})
	}
	return WithLightColours(slideFonts.Replace(scene.Picture(scenes...)))
}

// caption is a step's sentence, for a scene that is shown away from its lesson.
func (p page) caption(side pane) narration.Narration {
	switch {
	case p.script != nil:
		facts, pairs := i18n.Values{}, p.callFacts()
		for i := 0; i < len(pairs); i += 2 {
			facts[pairs[i]] = pairs[i+1]
		}
		return narration.Narration{Head: narration.Line{Text: i18n.Phrase("script.call"), Values: facts}, Rest: []narration.Line{{Text: i18n.Phrase("script.alone")}}}
	case p.link.Step > 0:
		return side.Narrate(side.Step, p.Lang)
	case p.link.AsWritten():
		return narration.Narration{Head: narration.Line{Text: i18n.Phrase("share.start")}, Rest: []narration.Line{{Text: p.link.Scenario.Story}}}
	}
	return narration.Narration{Head: narration.Line{Text: i18n.Phrase("share.start")}}
}

func (p page) broke(side pane) bool { return p.script == nil && side.frame.Event(sim.Broke) != nil }

// sideSuffix says which version is on show. A console lesson has none.
func (p page) sideSuffix(side pane) string {
	return when(!p.link.Lesson.Console, " · "+p.Say("side."+string(side.Side)))
}

func (p page) position() string {
	return p.Say("control.position", "step", strconv.Itoa(p.link.Step), "last", strconv.Itoa(p.last))
}

var htmlTag = regexp.MustCompile(`<[^>]*>`)

// plain returns a line as the page shows it, without its markup. A student's text is escaped by then, and so has no tag.
func (p page) plain(line narration.Line) string {
	return html.UnescapeString(htmlTag.ReplaceAllString(line.Inline(p.Lang, line.Values), ""))
}
