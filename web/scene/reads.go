package scene

import (
	"cmp"
	"slices"

	"github.com/locklab-dev/locklab/internal/course/transcript"
	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/engine/sim"
)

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
