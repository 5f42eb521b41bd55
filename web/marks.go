package web

import (
	"fmt"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/web/scene"
)

// place is a line of a version's code: the index of its file, and its number.
type place struct{ file, number int }

func (at place) id() string { return fmt.Sprintf("L%d-%d", at.file, at.number) }

// mark is how a line is lit.
type mark struct {
	here    []string // threads that are parked on it
	calling []string // threads that are inside a call from it
	ran     string   // the thread whose command it has just sent
	focus   bool     // whether its file should scroll to it
}

type marks map[place]mark

func (m marks) edit(at place, change func(*mark)) {
	line := m[at]
	change(&line)
	m[at] = line
}

// marksOf reads each thread's lines from its call stack. In an open script, only its own line is lit.
func marksOf(p pane, script *scene.Script) marks {
	m := marks{}
	if script != nil {
		if at := p.scriptPlace(script.Event.Command); at.number > 0 {
			m[place{at.file, script.Call().Line}] = mark{here: []string{script.Event.Thread}, ran: script.Event.Thread, focus: true}
		}
		return m
	}
	focus := map[int]place{}
	for _, thread := range p.threadsByInterest() {
		places := placesOf(p.Version, thread)
		for depth, at := range places {
			m.edit(at, func(line *mark) {
				if depth == 0 && thread.Status != sim.Expected {
					line.here = append(line.here, thread.Name)
				} else if !slices.Contains(line.calling, thread.Name) {
					line.calling = append(line.calling, thread.Name)
				}
			})
			if _, taken := focus[at.file]; !taken {
				focus[at.file] = lineToShow(p.Version, places[depth:])
			}
		}
		if script := p.scriptPlace(thread.Command); script.number > 0 {
			m.edit(script, func(line *mark) { line.here = append(line.here, thread.Name) })
		}
	}
	if thread, ok := p.justRan(); ok {
		for _, at := range []place{lineToShow(p.Version, placesOf(p.Version, thread)), p.scriptPlace(thread.Command)} {
			if at.number > 0 {
				m.edit(at, func(line *mark) { line.ran = thread.Name })
				focus[at.file] = at
			}
		}
	}
	if at, found := p.lastSentFromLock(); found && focus[at.file] == (place{}) {
		focus[at.file] = at
	}
	for _, at := range focus {
		m.edit(at, func(line *mark) { line.focus = true })
	}
	return m
}

// lastSentFromLock is for a lock from a project. Its waiters sleep in the adapter, so at times no thread is in its own files.
func (p pane) lastSentFromLock() (place, bool) {
	if !p.Version.Own() || !p.Version.Editable().Adapted() {
		return place{}, false
	}
	for step := p.Step; step > 0; step-- {
		p.frame, p.previous = &p.Run.Frames[step], &p.Run.Frames[step-1]
		thread, _ := p.justRan()
		if at := lineToShow(p.Version, placesOf(p.Version, thread)); at.number > 0 && p.Version.Files[at.file].Role == versions.LockRole {
			return at, true
		}
	}
	return place{}, false
}

func (m marks) differences(other marks) []place {
	var changed []place
	for at, a := range m {
		b := other[at]
		if a.ran != b.ran || a.focus != b.focus || !slices.Equal(a.here, b.here) || !slices.Equal(a.calling, b.calling) {
			changed = append(changed, at)
		}
	}
	for at := range other {
		if _, kept := m[at]; !kept {
			changed = append(changed, at)
		}
	}
	return changed
}

// placesOf returns a thread's lines within the code on show, innermost first.
func placesOf(version *versions.Version, thread sim.Thread) []place {
	var places []place
	for _, line := range version.LinesOf(thread) {
		places = append(places, place{version.FileAt(line.File), line.Number})
	}
	return places
}

// lineToShow picks one line of a call stack to stand for the thread. Within the stage's
// file it is the outermost, since the inner ones are helpers that every command shares.
// A Java lock's call to its own tryLock says nothing, so that is passed over.
func lineToShow(version *versions.Version, places []place) place {
	var best place
	for i, at := range places {
		file := version.Files[at.file]
		if i == 0 || file.Role == versions.LockRole && best.file == at.file && !highlight(file, i18n.English)[at.number-1].callsTryLock {
			best = at
		}
	}
	return best
}

func (p pane) scriptPlace(command []string) place {
	if script := p.Version.Script(command); script != nil {
		return place{slices.Index(p.Version.Files, *script), 1}
	}
	return place{}
}

// threadsByInterest puts the threads that can run now first, and idle timers last.
func (p pane) threadsByInterest() []sim.Thread {
	var ready, busy, rest []sim.Thread
	for _, service := range p.frame.Workers {
		for _, thread := range service.Threads() {
			switch {
			case thread.Status == sim.Ready && service.FrozenFor == 0:
				ready = append(ready, thread)
			case thread.Status == sim.Expected:
				rest = append(rest, thread)
			default:
				busy = append(busy, thread)
			}
		}
	}
	return slices.Concat(ready, busy, rest)
}

// justRan returns the thread that sent this step's command, as it stood before.
func (p pane) justRan() (sim.Thread, bool) {
	for _, e := range p.frame.Events {
		if service := p.previous.Worker(e.Thread); service != nil && e.Command != nil && e.Kind != sim.Retried {
			threads := service.Threads()
			i := slices.IndexFunc(threads, func(t sim.Thread) bool { return t.ID == e.ThreadID })
			return threads[i], true
		}
	}
	return sim.Thread{}, false
}

// currentLine is one row of the strip that stands in for the code on a phone.
type currentLine struct {
	label, thread, html string
}

func (p pane) currentLines() []currentLine {
	var lines []currentLine
	add := func(label string, thread sim.Thread) {
		if at := lineToShow(p.Version, placesOf(p.Version, thread)); at.number > 0 && len(lines) < 2 {
			html := highlight(p.Version.Files[at.file], p.Lang)[at.number-1].html
			lines = append(lines, currentLine{p.Say(label), thread.Name, strings.TrimSpace(html)})
		}
	}
	if thread, ok := p.justRan(); ok {
		add("now.ran", thread)
	}
	for _, thread := range p.threadsByInterest() {
		add("now.at", thread)
	}
	return lines
}

func (m mark) attributes() templ.OrderedAttributes {
	var classes []string
	switch {
	case len(m.here) > 0:
		classes = append(classes, "here", serviceClass(m.here[0]))
	case m.ran != "":
		classes = append(classes, serviceClass(m.ran))
	}
	if m.ran != "" {
		classes = append(classes, "ran")
	}
	if m.focus {
		classes = append(classes, "focus")
	}
	if classes == nil {
		return nil
	}
	return templ.OrderedAttributes{{Key: "class", Value: strings.Join(classes, " ")}}
}
