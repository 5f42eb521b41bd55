package scene

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/engine/sim"
)

// timers sums up a worker's background threads, and shows the id that the last renewal sent.
func (b *builder) timers(worker int) []row {
	w, rows := &b.frame.Workers[worker], make([]row, 1, 2)
	var renewal *sim.Event
	what := "timer"
	if b.plan.workers[worker].renewal {
		for e := range b.saleEvents(worker) {
			if isRenewal(e) {
				renewal = e
				break
			}
		}
		what, rows = "watchdog", append(rows, b.sentID(w, renewal))
	}
	title := b.say(what)
	if len(w.Timers) > 1 {
		title = b.say("timers", "n", strconv.Itoa(len(w.Timers)))
	}
	switch {
	case len(w.Timers) > 0:
		next := slices.MinFunc(w.Timers, func(a, b sim.Thread) int { return cmp.Compare(a.Left, b.Left) })
		rows[0] = row{icon: clock, text: title, tag: b.timerStatus(w, next), tagMood: quiet}
	case renewal != nil && w.Believes:
		rows[0] = row{icon: clock, text: title, tag: b.say("timer.stopped"), tagMood: bad}
	case renewal != nil:
		rows[0] = row{icon: clock, text: title, mood: quiet, tag: b.say("timer.stopped"), tagMood: quiet}
	}
	return rows
}

func (b *builder) timerStatus(w *sim.Worker, t sim.Thread) words {
	switch {
	case w.FrozenFor > 0:
		return b.say("timer.frozen")
	case t.Status == sim.Awaiting, t.Status == sim.HeldUp:
		return b.say("timer.blocked")
	case b.Asking:
		return words{}
	case t.Left > 0:
		return b.sayLeft("timer.in", t.Left)
	}
	return b.say("timer.now")
}

// sentID sets the id that a renewal sent beside the id that was in the key.
func (b *builder) sentID(w *sim.Worker, renewal *sim.Event) row {
	if renewal == nil {
		return row{}
	}
	sent, kept := idSent(w, renewal), idIn(renewal.Key, w)
	shorten := func(id string) string {
		if rest, own := strings.CutPrefix(id, w.UUID); own {
			return "…" + keyspace.Quote(rest)
		}
		return b.brief(renewal.Key)
	}
	switch {
	case renewal.Reply == "":
		return row{icon: cross, text: b.say("renewal-failed"), mood: bad}
	case sent == "" && renewal.Kind == sim.Renewed:
		return row{icon: check, text: b.say("renewed"), mood: good}
	case sent == "", renewal.Key.Name == "":
		return row{icon: cross, text: b.say("not-renewed"), mood: quiet}
	case !strings.HasPrefix(kept, w.UUID):
		return row{icon: cross, text: b.say("id-of-another", "sent", shorten(sent), "kept", shorten(kept)), mood: bad}
	case sent == kept:
		return row{icon: check, text: b.say("id-same", "sent", shorten(sent)), mood: good}
	}
	return row{icon: cross, text: b.say("id-differs", "sent", shorten(sent), "kept", shorten(kept)), mood: bad}
}

// idSent returns the word of a command that has a service's id in it, or "".
func idSent(w *sim.Worker, e *sim.Event) string {
	if i := slices.IndexFunc(e.Command, func(word string) bool { return strings.HasPrefix(word, w.UUID) }); i >= 0 {
		return e.Command[i]
	}
	return ""
}

// idIn returns the id that a key has: its value, or the name of a field, which is the worker's own if it has one.
func idIn(key keyspace.Key, w *sim.Worker) string {
	if len(key.Fields) == 0 {
		return key.Value
	}
	own := slices.IndexFunc(key.Fields, func(f keyspace.Field) bool { return f.Owner == w.Name && strings.HasPrefix(f.Name, w.UUID) })
	return key.Fields[max(own, 0)].Name
}
