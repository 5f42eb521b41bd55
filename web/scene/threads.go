package scene

import (
	"strconv"

	"github.com/locklab-dev/locklab/internal/course/narration"
	"github.com/locklab-dev/locklab/internal/engine/process"
	"github.com/locklab-dev/locklab/internal/engine/sim"
)

// threadCard is a worker with its background threads, or the console.
type threadCard struct {
	name   string
	title  words // what it believes, or else what it is
	token  string
	belief belief
	state  state
	rows   []row
	timers []row // and what follows them
}

// belief is what a worker thinks of the lock.
type belief int

const (
	outside  belief = iota
	holding         // and Redis agrees
	mistaken        // it believes that it holds the lock, and has no key
	unlocked        // it is in a sale that has no lock
)

// state is what has befallen a whole card.
type state int

const (
	alive state = iota
	absent
	stopped // frozen or paused
	dead
)

func idOf(w *sim.Worker) string { return w.UUID + ":" + strconv.Itoa(w.WorkerNumber) }

func (b *builder) threads() (cards []threadCard) {
	for i := range b.frame.Workers {
		cards = append(cards, b.worker(i))
	}
	if b.plan.console || len(cards) == 0 {
		cards = append(cards, threadCard{name: sim.Console, title: b.say("console"), rows: []row{{text: verbatim("redis>"), code: true, mood: quiet}}})
	}
	return cards
}

func (b *builder) worker(index int) threadCard {
	w, room := &b.frame.Workers[index], &b.plan.workers[index]
	card := threadCard{name: w.Name, rows: []row{b.status(w)}}
	card.belief, card.title = b.belief(w)
	if w.Token > 0 {
		card.token = "#" + strconv.FormatInt(w.Token, 10)
	}
	switch {
	case w.Crashed:
		card.state = dead
	case w.FrozenFor > 0, w.Status == sim.HeldUp:
		card.state = stopped
	case w.Status == sim.Expected:
		card.state = absent
	}
	for _, key := range room.reads {
		card.rows = append(card.rows, b.read(index, key))
	}
	if room.connects {
		card.rows = append(card.rows, b.connection(index))
	}
	if room.nests {
		card.rows = append(card.rows, b.nesting(index))
	}
	last := &card.rows
	if room.timers {
		card.timers, last = b.timers(index), &card.timers
	}
	// The loss comes under whatever caused it.
	if room.loses && b.plan.locks {
		*last = append(*last, b.loss(index, card.belief))
	}
	return card
}

func (b *builder) belief(w *sim.Worker) (belief, words) {
	switch {
	case !w.Believes && len(b.frame.Workers) > 1 && sim.ServiceOf(b.frame.Workers[1].Name) == b.frame.Workers[0].Name:
		return outside, b.say("thread", "name", w.Name)
	case !w.Believes:
		return outside, b.say("service", "name", w.Name)
	case !b.Version.HasLock():
		return unlocked, b.say("selling")
	case !b.plan.locks:
		return holding, b.say("holds-locally", "service", sim.ServiceOf(w.Name))
	case !hasKey(b.frame, w):
		return mistaken, b.say("believes")
	case w.Holds == process.Shared:
		return holding, b.say("shares")
	case w.Depth > 1:
		return holding, b.say("holds-again", "n", strconv.Itoa(w.Depth))
	}
	return holding, b.say("holds")
}

// status says what a worker is doing.
func (b *builder) status(w *sim.Worker) row {
	switch {
	case w.Crashed:
		return row{icon: cross, text: b.crash(w), mood: bad}
	case w.FrozenFor > 0:
		return row{icon: snowflake, text: b.sayLeft("frozen", w.FrozenFor)}
	case w.Status == sim.Gone:
		return row{icon: circling, text: b.say("restarted"), mood: quiet}
	case b.blamed(sim.Progress) == w.Name && (w.Waiting || w.Status == sim.Awaiting):
		return row{icon: cross, text: b.waitsForEver(w.Thread), mood: alarm}
	case w.Waiting && w.Status != sim.Awaiting && w.Status != sim.HeldUp && w.Status != sim.Stuck && len(b.frame.LockNodes()) == 1:
		if b.frame.Lock().Owner == w.Name && w.Believes {
			return row{icon: circling, text: b.say("waits-for-itself"), mood: warning}
		}
		return row{icon: circling, text: b.say("waiting")}
	case w.Status == sim.Done && w.Error != "":
		return row{icon: caution, text: b.say("failed"), mood: warning}
	}
	return b.doing(w.Thread)
}

// crash says what a worker was doing when its service crashed.
func (b *builder) crash(w *sim.Worker) words {
	alive := b.lastWhen(func(f *sim.Frame) bool { return !f.Worker(w.Name).Crashed })
	switch last := b.past[max(alive, 0)].Worker(w.Name); last.Status {
	case sim.Ready:
		return b.say("crashed.before", "command", b.commandWord(last.Command))
	case sim.Working:
		return b.say("crashed.working")
	default:
		return b.say("crashed")
	}
}

func (b *builder) waitsForEver(t sim.Thread) words {
	said := b.say("waits-for-ever")
	if t.Status == sim.Awaiting {
		said.long = b.say("blocked-for-ever", "thing", b.Lang.Say("awaited."+string(t.Awaits))).long
	}
	return said
}

var statusIcons = map[sim.Status]icon{
	sim.Expected: clock, sim.Ready: forward, sim.Due: forward, sim.Waiting: circling, sim.Sleeping: clock, sim.Working: pulse,
	sim.Awaiting: barred, sim.HeldUp: paused, sim.Stuck: barred, sim.Done: check,
}

// doing is status for any thread.
func (b *builder) doing(t sim.Thread) row {
	r := row{icon: statusIcons[t.Status]}
	switch t.Status {
	case sim.Ready:
		if r.text = b.say("due"); !b.Asking {
			r.text = b.say("ready", "command", b.commandWord(t.Command))
		}
	case sim.Awaiting:
		r.text = words{
			b.say("blocked", "thing", narration.Awaited(t.Awaits, t.Behind, b.Lang)).long,
			b.say("blocked", "thing", narration.Awaited(t.Awaits, "", b.Lang)).long,
		}
	case sim.Stuck:
		r.text, r.mood = b.say("hung"), bad
	case sim.Expected, sim.Done:
		r.text, r.mood = b.sayLeft(string(t.Status), t.Left), quiet
	default:
		r.text = b.sayLeft(string(t.Status), t.Left)
	}
	return r
}

// nesting says that a worker's own key has refused it in this sale.
func (b *builder) nesting(worker int) row {
	for e, before := range b.saleEvents(worker) {
		if refusedByItself(e, &before.Workers[worker]) {
			return row{icon: barred, text: b.say("refused-itself"), mood: warning}
		}
	}
	return row{}
}

// loss says why a worker that believes in its lock has none.
func (b *builder) loss(worker int, belief belief) row {
	w := &b.frame.Workers[worker]
	lost := func(key string, pairs ...string) row {
		return row{icon: caution, text: b.say("loss."+key, append(pairs, "owner", w.Name)...), mood: bad}
	}
	switch nodes := len(b.frame.LockNodes()); {
	case w.Told:
		return row{icon: caution, text: b.say("told"), mood: warning}
	case belief != mistaken:
		return row{}
	case nodes > 1:
		return lost("votes", "n", strconv.Itoa(votes(b.frame, w)), "of", strconv.Itoa(nodes))
	}
	held := b.lastWhen(func(f *sim.Frame) bool { return !f.Workers[worker].Believes || hasKey(f, &f.Workers[worker]) })
	if held < 0 || !b.past[held].Workers[worker].Believes {
		if held >= 0 && b.past[held+1].Event(sim.NeverRan) != nil {
			return lost("never-ran")
		}
		return lost("none")
	}
	for _, e := range b.past[held+1].Events {
		_, kept := b.frame.LockIn(e.Keys)
		switch wrote := len(e.Written) > 0; {
		case e.Kind == sim.Expired:
			return lost("expired")
		case e.Kind == sim.FailedOver, e.Kind == sim.NodeRestarted:
			return lost("node")
		case wrote && kept:
			return lost("replaced", "name", b.name(e.Thread))
		case wrote && e.Thread == w.Name:
			return lost("own")
		case wrote:
			return lost("deleted", "name", b.name(e.Thread))
		}
	}
	return lost("none")
}
