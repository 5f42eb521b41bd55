package web

import (
	"strconv"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/transcript"
	"github.com/locklab-dev/locklab/web/scene"
)

func (p page) sceneOf(side pane) *scene.Scene {
	open := p.questions(func(q course.Asked) bool { return q.Step <= p.link.Step && p.link.Step < q.SettledStep })
	return scene.Of(scene.Source{
		Frames: side.Run.Frames, Step: side.Step, Version: side.Version, Lang: p.Lang, Asking: len(open) > 0, Script: p.script,
	})
}

func (r Reader) layouts() []scene.Layout {
	all := []scene.Layout{scene.Wide, scene.Narrow}
	for i, layout := range all {
		if layout.Name() == r.Layout {
			return all[i : i+1]
		}
	}
	return all
}

// ShowingLayout returns the reader, with the layout that a page has named if there is such a one.
func (r Reader) ShowingLayout(name string) Reader {
	if r.Layout = name; len(r.layouts()) > 1 {
		r.Layout = ""
	}
	return r
}

func (p page) scriptName() string {
	if file := p.main().Version.Script(p.openable.Command); file != nil {
		return file.Name()
	}
	return p.openable.Command[0]
}

// callFacts fills in the sentence about the command on show in a script.
func (p page) callFacts() []string {
	call := p.script.Call()
	return []string{"line", strconv.Itoa(call.Line), "command", transcript.Command(p.main().Version, call.Command), "reply", call.Reply.String()}
}
