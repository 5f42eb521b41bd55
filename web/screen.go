package web

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"time"

	"github.com/a-h/templ"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/student/source"
	"github.com/locklab-dev/locklab/web/scene"
)

// Redis describes the server that runs are played on, for the page's footer.
type Redis interface {
	Address() string // empty for the embedded one
	Version() string
}

// page is what the lesson page's templates read.
type page struct {
	Reader
	link  links.Link
	panes []pane
	last  int
	// The step and time at which the two versions first differ, or -1.
	difference int
	divergence time.Duration
	redis      Redis

	search, hint *play.Search
	score        course.Score
	won          bool
	unasked      bool // the page has no place for a question

	openable *sim.Event    // the step's script, if it can be opened up
	script   *scene.Script // set while it is open
}

// pane is one version at one step.
type pane struct {
	Reader
	play.View
	// Version is the view's, with its files in the reader's programming language.
	Version         *versions.Version
	frame, previous *sim.Frame
}

// main returns the version that is showing, or Buggy while both are.
func (p page) main() pane { return p.panes[0] }

func (p page) comparing() bool { return p.link.Side == links.Compare }

func (p page) breaking() bool { return p.link.Mode == links.BreakIt && !p.comparing() }

func (p page) guided() bool { return !p.comparing() && !p.breaking() }

func (p page) atEnd() bool { return p.link.Step == p.last && p.script == nil }

// heading returns the number and title of the lesson or the challenge.
func (p page) heading() (int, i18n.Text) {
	if c := p.link.Challenge; c != nil {
		return c.Number, c.Title
	}
	return p.link.Lesson.Number, p.link.Lesson.Title
}

func (p page) backend() string {
	if p.redis.Address() == "" {
		return p.Say("redis.embedded")
	}
	return p.redis.Version() + " · " + p.redis.Address()
}

// runID tells runs apart, so that an answer is only marked in the run it was given in.
func (p page) runID() string {
	link := p.link
	link.Step, link.Call, link.Pause, link.Mode, link.Accused = 0, 0, 0, links.Guided, nil
	return fmt.Sprintf("%.6x", sha256.Sum256([]byte(link.String())))
}

// Screen is the lesson page at one step, as panels that can be sent one by one.
type Screen struct {
	page
	*Panels
}

// LanguagesOf returns those that a link's code can be shown in. A student's own lock decides for the whole page.
func LanguagesOf(link links.Link) []source.Language {
	switch {
	case link.Yours != nil:
		return []source.Language{link.Yours.Language()}
	case link.Buggy.Own() || link.Fixed.Own():
		return []source.Language{link.Buggy.Language()}
	}
	return source.Languages
}

// shown returns one side's version, with its files in the reader's programming language.
func (p page) shown(side links.Side) *versions.Version { return p.link.Version(side).In(p.Code()) }

func newPage(r Reader, session *play.Session, redis Redis) page {
	if languages := LanguagesOf(session.Link); len(languages) == 1 {
		r = r.Reading(languages[0])
	}
	p := page{Reader: r, link: session.Link, last: session.LastStep(), redis: redis}
	p.search, p.hint, p.score, p.won = session.Search, session.Hint(), session.Score(), session.Won()
	p.difference, p.divergence = session.FirstDifference()
	if p.openable = session.Script(); p.link.Call > 0 {
		p.script = &scene.Script{Event: p.openable, Calls: session.Calls, At: p.link.Call}
	}
	for _, view := range session.Views() {
		p.panes = append(p.panes, pane{r, view, view.Version.In(r.Code()), view.Frame(), &view.Run.Frames[max(view.Step-1, 0)]})
	}
	return p
}

// NewScreen renders a session's step.
func NewScreen(r Reader, session *play.Session, redis Redis) *Screen {
	p := newPage(r, session, redis)
	panels := map[string]templ.Component{
		"state": state(p), "switches": switches(p), "story": story(p), "controls": controls(p),
		"scene": scenes(p), "moves": moves(p), "move-list": moveList(p), "versus": versus(p), "findings": findings(p),
	}
	screen := &Screen{p, newPanels(p, session)}
	if !p.comparing() {
		screen.marks = marksOf(p.main(), p.script)
		maps.Copy(panels, map[string]templ.Component{
			"verdicts": verdicts(p.main(), "verdicts"), "now": now(p.main()), "timeline": timeline(p, p.main(), "timeline"),
		})
	}
	ctx := templ.InitializeContext(context.Background()) // or each panel would make its own
	for id, panel := range panels {
		screen.panels[id] = renderIn(ctx, panel)
	}
	return screen
}

// Page returns the whole document, for one of the readers who share the screen.
// classBar goes under the header, and is nil for a reader who is in no class.
func (s *Screen) Page(r Reader, classBar templ.Component) templ.Component {
	own := *s
	own.Theme, own.Switches = r.Theme, r.Switches
	return lessonPage(&own, classBar)
}

// LayoutKey identifies all of the page that lies outside the panels. When it changes,
// patching the panels is not enough, and the browser must load the page again.
func (p page) LayoutKey() string {
	_, title := p.heading()
	key := fmt.Sprint(p.link.Lesson.ID, " ", p.link.Buggy.Name, " ", p.link.Fixed.Name, " ", title.In(i18n.English, nil), " ", p.HideFixed)
	if p.link.Yours != nil {
		key += " " + p.link.Yours.Name
	}
	return key
}

// panel returns a rendered panel, or a stand-in for one that this side does not show.
func (s *Screen) panel(id, tag string) templ.Component {
	if html, ok := s.panels[id]; ok {
		return templ.Raw(html)
	}
	return templ.Raw(fmt.Sprintf(`<%s id="%s"></%[1]s>`, tag, id))
}
