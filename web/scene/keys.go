package scene

import (
	"slices"
	"strconv"
	"time"

	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/engine/sim"
)

// keyCard is the place of one key. It stays when the key goes, and says how it went.
type keyCard struct {
	node, name string
	label      string // the name, or among several nodes the node's
	hidden     bool   // the key has not been made yet
	present    bool
	owner      string // or, once it has gone, whose it was
	tinted     bool   // in its owner's colour, as a lock is and the stock is not
	theft      bool
	figure     string // a short value, written large beside the name
	rows       []row
	ttl        *gauge
	notes      []row
	// A compact card is one line, which has the TTL or else the first of the rows.
	compact bool
}

// gauge is a TTL.
type gauge struct {
	left, full time.Duration
	text       words
	mood       mood
}

func (b *builder) keyCards(node int, keys []keyPlan) (cards []keyCard) {
	for _, room := range keys {
		cards = append(cards, b.keyCard(node, room))
	}
	return cards
}

func (b *builder) keyCard(node int, room keyPlan) keyCard {
	card := keyCard{node: b.frame.Nodes[node].Name, name: room.name, label: keyspace.Quote(room.name), tinted: !room.data, rows: make([]row, room.entries)}
	isLease, isStock := !room.data && room.name == b.frame.Leases[0], room.data && room.name == shop.StockKey
	if room.expires {
		card.ttl = &gauge{}
	}
	key, present := b.frame.Nodes[node].Keys.Get(room.name)
	var note row
	if present {
		card.present, card.owner = true, key.Owner
		b.fill(&card, node, key, !room.other)
		note = b.change(node, key)
	} else if gone, existed := b.removalOf(node, room.name); existed {
		note = b.bury(&card, gone)
	} else {
		card.hidden, card.rows[0] = !isLease && !isStock, row{text: b.say("no-key"), mood: quiet}
	}
	switch {
	case isStock && len(b.frame.Workers) > 0:
		card.notes = b.accounts(note)
	case isLease && card.node != sim.Replica && len(b.frame.Workers) > 0, isLease && len(b.frame.Nodes) > 2:
		card.notes = []row{note}
	}
	if isStock && !room.other && len(card.notes) > 0 { // its first row is needed only once it has gone
		if card.rows[0] == (row{}) {
			card.rows[0] = card.notes[0]
		}
		card.notes = card.notes[1:]
	}
	return card
}

// fill writes a key's value and TTL on its card.
func (b *builder) fill(card *keyCard, node int, key keyspace.Key, isFigure bool) {
	var entries []row
	for _, field := range key.Fields {
		value := keyspace.Quote(field.Value)
		entry := row{owner: field.Owner, text: verbatim(keyspace.Quote(field.Name)), code: true, tag: words{"= " + value, value}}
		// A small number under a thread's id counts its holds.
		if _, err := strconv.ParseInt(field.Value, 10, 8); err == nil && b.ownerOfID(field.Name) != "" {
			entry.tag = b.say("count", "n", field.Value)
		}
		entries = append(entries, entry)
	}
	for i, item := range key.Items {
		entries = append(entries, row{owner: b.ownerOfID(item), text: verbatim(keyspace.Quote(item)), code: true, tag: b.say("place", "n", strconv.Itoa(i+1))})
	}
	for _, member := range key.Members {
		entries = append(entries, row{owner: b.ownerOfID(member.Name), text: verbatim(keyspace.Quote(member.Name)), code: true, tag: verbatim(member.ScoreText())})
	}
	// A queue, a hash that several have written, and a key that names another thread are no one thread's.
	named := b.ownerOfID(key.Value)
	if slices.Contains(b.frame.Leases, key.Name) {
		named = ""
	}
	shared := slices.ContainsFunc(key.Fields, func(f keyspace.Field) bool { return f.Owner != key.Fields[0].Owner })
	card.tinted = card.tinted && !shared && named == "" && len(key.Items)+len(key.Members) == 0
	switch last := len(card.rows) - 1; {
	case isFigure:
		card.figure = keyspace.Quote(key.Value)
	case len(entries) == 0:
		card.rows[0] = row{owner: named, text: verbatim(key.Text()), code: true}
	case copy(card.rows, entries) < len(entries):
		card.rows[last] = b.more(len(entries) - last)
	}
	switch {
	case card.ttl == nil:
	case key.TTL > 0:
		*card.ttl = gauge{left: key.TTL, full: b.fullTTL(node, key), text: b.span(key.TTL)}
	case b.Asking:
		*card.ttl = gauge{text: b.say("no-ttl.asking")}
	case b.frame.Broken.Has(sim.Progress):
		*card.ttl = gauge{text: b.say("no-ttl"), mood: bad}
	default:
		*card.ttl = gauge{text: b.say("no-ttl")}
	}
}

// bury says on a card how its key went, and returns the note for under it.
func (b *builder) bury(card *keyCard, gone removal) row {
	card.owner, card.tinted = gone.key.Owner, card.tinted && len(gone.key.Items)+len(gone.key.Members) == 0
	by, owner := b.name(gone.by), b.name(gone.key.Owner)
	how := row{icon: cross, text: b.say("gone."+gone.how, "name", by), mood: quiet}
	if gone.how == "expired" {
		how.icon = hourglass
		if card.ttl != nil {
			*card.ttl = gauge{full: gone.key.TTL, text: b.span(0), mood: quiet}
		}
	}
	if gone.now && gone.how != "deleted" {
		how.mood = warning
	}
	card.rows[0] = how
	if !gone.theft {
		return row{}
	}
	card.theft = true
	card.rows[0] = row{text: b.say("gone.stolen", "owner", owner), mood: bad, struck: true}
	return row{icon: cross, text: b.say("theft", "name", by, "owner", owner), mood: alarm}
}

// change is the note under a key: what this step did to it, or what is odd about it.
func (b *builder) change(node int, key keyspace.Key) row {
	for i := range b.frame.Events {
		e := &b.frame.Events[i]
		if e.Command == nil || e.Kind == sim.Retried || e.Node != b.frame.Nodes[node].Name || keyOf(e) != key.Name && !slices.Contains(e.Written, key.Name) {
			continue
		}
		old, existed := e.Before.Get(key.Name)
		switch w := b.frame.Worker(e.Thread); {
		case e.Kind == sim.NotRenewed && idSent(w, e) != "" && idSent(w, e) != idIn(key, w):
			return row{icon: differs, text: verbatim(keyspace.Quote(idSent(w, e))), code: true, mood: bad}
		case e.Kind == sim.DeletedOther:
			return row{icon: cross, text: b.say("theft", "name", b.name(e.Thread), "owner", b.name(e.Key.Owner)), mood: alarm}
		case e.Kind == shop.Overwrote, existed && key.Len() == 0 && !old.SameValue(key):
			return row{text: b.say("was", "value", b.brief(old)), mood: quiet}
		case existed && old.TTL > 0 && key.TTL > old.TTL:
			return row{icon: circling, text: b.sayLeft("refilled", old.TTL), mood: good}
		}
	}
	inUse := slices.ContainsFunc(b.frame.Workers, func(w sim.Worker) bool { return w.Believes && belongsTo(b.frame, key, &w) })
	if w := b.frame.Worker(key.Owner); w != nil && w.Status == sim.Gone && !inUse && slices.Contains(b.frame.Leases, key.Name) {
		return row{icon: caution, text: b.say("orphan", "owner", w.Name), mood: warning}
	}
	return row{}
}

// accounts sets the stock against what has been sold.
func (b *builder) accounts(note row) []row {
	start := shop.StockIn(b.past[0].Data())
	if should := start - b.frame.Sold; b.frame.Broken.Has(shop.AddsUp) && should != shop.StockIn(b.frame.Data()) {
		note = row{icon: cross, text: b.say("should-be", "should", strconv.Itoa(should), "is", shop.StockText(b.frame.Data())), mood: alarm}
	}
	return []row{{text: b.say("sold", "sold", strconv.Itoa(b.frame.Sold), "start", strconv.Itoa(start)), mood: quiet}, note}
}
