package scene

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/locklab-dev/locklab/internal/course/narration"
	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/course/transcript"
	"github.com/locklab-dev/locklab/internal/engine/keyspace"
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
	case b.plan.locks && !hasKey(b.frame, w):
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
	case b.blamed(sim.Progress) == w.Name && (w.Waiting || w.Status == sim.Awaiting) && w.Status != sim.Done:
		return row{icon: cross, text: b.say("waits-for-ever"), mood: alarm, tag: b.awaitedTag(w.Thread)}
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
	switch last := b.past[max(b.lastWhen(func(f *sim.Frame) bool { return !f.Worker(w.Name).Crashed }), 0)].Worker(w.Name); {
	case last.Status == sim.Ready:
		return b.say("crashed.before", "command", b.commandWord(last.Command))
	case last.Status == sim.Working:
		return b.say("crashed.working")
	}
	return b.say("crashed")
}

func (b *builder) awaitedTag(t sim.Thread) words {
	if t.Status != sim.Awaiting {
		return words{}
	}
	return verbatim(b.Lang.Say("awaited." + string(t.Awaits)))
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

// blamed returns the thread that broke a verdict, or "".
func (b *builder) blamed(verdict sim.Verdict) string {
	if !b.frame.Broken.Has(verdict) {
		return ""
	}
	for _, e := range b.past[b.lastWhen(func(f *sim.Frame) bool { return !f.Broken.Has(verdict) })+1].Events {
		if e.Kind == sim.Broke && e.Verdict == verdict {
			return e.Thread
		}
	}
	return ""
}

// drawnInPlace are the verdicts that have a sign of their own. Any other gets the banner.
var drawnInPlace = sim.Verdicts{sim.Exclusion, sim.Ownership, sim.Progress, shop.AddsUp}

func (b *builder) banner() banner {
	believers := b.frame.Believers()
	if len(believers) > 1 && slices.ContainsFunc(b.frame.Workers, func(w sim.Worker) bool { return w.Holds == process.Exclusive }) {
		key := "two-holders"
		if !b.Version.HasLock() {
			key = "two-sales"
		}
		if b.frame.Broken.Has(sim.Exclusion) {
			return banner{b.say(key, "names", b.Lang.List(believers), "n", strconv.Itoa(len(believers))), believers}
		}
	}
	for _, verdict := range b.frame.Broken {
		if !drawnInPlace.Has(verdict) {
			return banner{b.say("broken", "verdict", b.Lang.Say("verdict."+string(verdict))), []string{sim.WorkerOf(b.blamed(verdict))}}
		}
	}
	return banner{}
}

// read shows what a worker last read from a key, and whether that is still so. Once
// the worker has written the key itself, what counts is whether it was so then.
func (b *builder) read(worker int, name string) row {
	var read, wrote *sim.Event
	unprotected := false
	for e, before := range b.saleEvents(worker) {
		if keyRead(e) == name {
			read = e
			break
		}
		if e.Thread == sim.WorkerOf(e.Thread) && slices.Contains(e.Written, name) {
			w := &before.Workers[worker]
			wrote, unprotected = e, b.plan.locks && w.Believes && !hasKey(before, w)
		}
	}
	if read == nil {
		return row{}
	}
	seen, _ := read.Keys.Get(name)
	value, _ := read.Reply.Text()
	if value == seen.Value {
		value = b.brief(seen)
	}
	r := row{icon: eye, text: b.say("read", "key", keyspace.Quote(name), "value", oneLine(transcript.OneLine(value)))}
	now, _ := b.frame.Node(read.Node).Keys.Get(name)
	if wrote != nil {
		now, _ = wrote.Before.Get(name)
	}
	stale := now.Name != seen.Name || !now.SameValue(seen)
	switch written, kept := afterwards(wrote, name); {
	case wrote != nil && stale:
		r.tag, r.tagMood = b.say("was-stale", "value", b.brief(now)), bad
	case kept && unprotected:
		r.tag, r.tagMood = b.say("wrote-unlocked", "value", b.brief(written)), warning
	case kept:
		r.tag, r.tagMood = b.say("wrote", "value", b.brief(written)), quiet
	case wrote == nil && stale && !b.Asking && b.frame.Workers[worker].Status != sim.Done:
		r.tag, r.tagMood = b.say("stale", "value", b.brief(now)), warning
	}
	return r
}

func afterwards(e *sim.Event, name string) (keyspace.Key, bool) {
	if e == nil {
		return keyspace.Key{}, false
	}
	return e.Keys.Get(name)
}

// brief is a key's value in a few letters. An id is told by whose it is.
func (b *builder) brief(key keyspace.Key) string {
	if key.Name == "" {
		return b.say("nothing").long
	}
	if owner := b.ownerOfID(key.Value); owner != "" || key.Len() > 0 {
		return b.say("whose", "owner", b.name(cmp.Or(owner, key.Owner))).long
	}
	return keyspace.Quote(key.Value)
}

// connection shows what Redis remembers of a worker: a WATCH, a MULTI or a subscription.
func (b *builder) connection(worker int) row {
	for e := range b.saleEvents(worker) {
		switch name := commandName(e); {
		case slices.Contains([]string{"EXEC", "DISCARD", "UNWATCH", "UNSUBSCRIBE"}, name), b.frame.Workers[worker].Status == sim.Done:
			return row{}
		case e.Kind != sim.Prepared:
		case name == "MULTI":
			return row{icon: paused, text: b.say("multi")}
		case name == "WATCH":
			return row{icon: eye, text: b.say("watches", "key", keyspace.Quote(e.Command[1]))}
		case name == "SUBSCRIBE":
			return row{icon: envelope, text: b.say("listens", "channel", keyspace.Quote(e.Command[1]))}
		}
	}
	return row{}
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
