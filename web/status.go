package web

import (
	"slices"

	"github.com/locklab-dev/locklab/internal/course/narration"
	"github.com/locklab-dev/locklab/internal/engine/sim"
)

func (p pane) workerStatus(s sim.Worker) string {
	switch {
	case s.FrozenFor > 0:
		return p.Say("status.frozen", "left", p.Lang.Duration(s.FrozenFor))
	case s.Told:
		return p.threadStatus(s.Thread) + " · " + p.Say("status.told")
	case s.Status == sim.Gone && !s.Crashed:
		return p.Say("status.idle")
	}
	return p.threadStatus(s.Thread)
}

func (p pane) threadStatus(t sim.Thread) string {
	key := "status." + string(t.Status)
	if t.Status == sim.Expected && t.Name != sim.WorkerOf(t.Name) {
		key = "status.set"
	}
	if t.Status == sim.Awaiting {
		return p.Say(key, "thing", narration.Awaited(t.Awaits, t.Behind, p.Lang))
	}
	var command string
	if script := p.Version.Script(t.Command); script != nil {
		command = script.Name()
	} else if len(t.Command) > 0 {
		command = t.Command[0]
	}
	return p.Say(key, "left", p.Lang.Duration(t.Left), "command", command)
}

// threadActions are the moves for a thread, as it stands.
func (p pane) threadActions(t sim.Thread) []sim.ActionKind {
	if p.frame.Can(sim.Action{Kind: sim.LostMessage, Target: t.Target}) {
		return []sim.ActionKind{sim.Step, sim.Pause, sim.LostMessage}
	}
	return []sim.ActionKind{sim.Step, sim.Pause, sim.Error, sim.ErrorAfter}
}

// workerActions has its service's moves too, for the worker that has the service's name.
func (p pane) workerActions(s sim.Worker) []sim.ActionKind {
	kinds := append(p.threadActions(s.Thread), sim.Slow, sim.Hang, sim.LostReply)
	switch {
	case s.Name != sim.ServiceOf(s.Name):
		return kinds
	case s.Crashed:
		return slices.Insert(kinds, 1, sim.Freeze, sim.Restart)
	}
	return slices.Insert(kinds, 1, sim.Freeze, sim.Crash)
}

// activityPhrase names a bar of the timeline. Where there is no lock, nobody can be said to hold one.
func (p pane) activityPhrase(activity string) string {
	if activity == "holds" && !p.Version.HasLock() {
		return "timeline.works"
	}
	return "timeline." + activity
}
