package web

import (
	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/course/versions"
)

// Panels is the part of a screen that is kept, in a cache or by an open socket:
// its HTML, and what Since must know of it. It holds no run, which could be
// thousands of times larger.
type Panels struct {
	panels map[string]string // by the id of each panel's element
	marks  marks

	runKey             string
	version            *versions.Version
	step, logStart     int
	against            links.Side
	compares, unsolved bool
}

func newPanels(p page, session *play.Session) *Panels {
	return &Panels{
		panels: map[string]string{}, runKey: session.RunKey(), version: p.main().Version,
		step: p.main().Step, logStart: p.main().firstLogged(), compares: p.comparing(), unsolved: p.link.Unsolved(),
		against: p.link.Against,
	}
}

// Screen makes the panels a screen again, given a session at the step that they show.
func (p *Panels) Screen(r Reader, session *play.Session, redis Redis) *Screen {
	return &Screen{newPage(r, session, redis), p}
}

// Size estimates the panels' bytes.
func (p *Panels) Size() int {
	const fixedBytes, markBytes = 1000, 200
	size := fixedBytes + markBytes*len(p.marks)
	for _, html := range p.panels {
		size += len(html)
	}
	return size
}

// Since returns the elements that differ from an earlier screen's, as HTML. With
// no earlier screen it returns them all.
func (s *Screen) Since(earlier *Panels) []string {
	var changed []string
	for id, html := range s.panels {
		if earlier == nil || earlier.panels[id] != html {
			changed = append(changed, html)
		}
	}
	if earlier == nil || earlier.runKey != s.runKey {
		changed = append(changed, Render(knobFields(s.page)))
	}
	diffCanChange := s.link.Lesson.Mystery != nil || s.link.Yours != nil
	if diffCanChange && (earlier == nil || earlier.unsolved != s.unsolved || earlier.against != s.against) {
		changed = append(changed, Render(diffPanel(s.page)))
	}
	if s.link.Lesson.Mystery != nil && (earlier == nil || earlier.unsolved != s.unsolved) {
		changed = append(changed, Render(notesScenarios(s.page)))
	}
	if s.comparing() {
		return changed
	}
	if earlier != nil && earlier.compares {
		earlier = nil // its page had neither code nor a log
	}
	return append(append(changed, s.codeSince(earlier)...), s.logSince(earlier)...)
}

// codeSince returns the lines whose marks moved, or all the code.
func (s *Screen) codeSince(earlier *Panels) []string {
	if earlier == nil || earlier.version != s.version {
		return []string{Render(sources(s.main(), s.marks))}
	}
	var lines []string
	for _, line := range s.marks.differences(earlier.marks) {
		lines = append(lines, Render(codeLine(s.Reader, s.main().Version, line, s.marks[line])))
	}
	return lines
}

// logSince returns the slots from one screen's step to the other's, or all the log.
func (s *Screen) logSince(earlier *Panels) []string {
	now := s.main()
	if earlier == nil || earlier.runKey != s.runKey || earlier.logStart != s.logStart {
		return []string{Render(log(now, "log"))}
	}
	var slots []string
	was := earlier.step
	for step := min(was, now.Step); was != now.Step && step <= max(was, now.Step); step++ {
		slots = append(slots, Render(logSlot(now, "log", step)))
	}
	return slots
}
