package transcript

import (
	"strconv"

	"github.com/locklab-dev/locklab/internal/course/narration"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/i18n"
)

// Action describes an action, as "Freeze A for 1.1 s".
func Action(a sim.Action, lang i18n.Lang) string {
	key := "move." + string(a.Kind)
	if a.Kind == sim.Step && a.Text != "" {
		key = "move.step-by-way"
	}
	return lang.Say(key, "target", narration.ThreadName(a.Target, lang), "duration", lang.Duration(a.Duration), "line", a.Text)
}

// Move describes an action and its place.
func Move(m sim.Move, lang i18n.Lang) string {
	place := lang.Say("landmark."+string(m.Place.Landmark), "thread", m.Place.Thread)
	if m.Place.Occurrence > 1 {
		place = lang.Say("place.occurrence", "place", place, "n", strconv.Itoa(m.Place.Occurrence))
	}
	if m.Place.Delay > 0 {
		place = lang.Say("place.delay", "place", place, "duration", lang.Duration(m.Place.Delay))
	}
	if m.Place.Commands > 0 {
		place = lang.Say("place.commands", "place", place, "n", strconv.Itoa(m.Place.Commands))
	}
	return lang.Say("move", "action", Action(m.Action, lang), "place", place)
}
