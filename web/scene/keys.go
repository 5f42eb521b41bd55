package scene

import (
	"slices"
	"strconv"
	"time"

	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/engine/sim"
)

// server is one box on Redis's side.
type server struct {
	title row
	nodes []string // the names of those that commands reach in it
	down  bool
	keys  []keyCard
	notes []row
}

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

func (b *builder) servers() []server {
	var locks, data []keyPlan
	for i, room := range b.plan.keys {
		if room.data {
			data = append(data, room)
		} else if i > 0 || b.plan.locks || len(b.frame.Nodes) > 2 || room.made || len(b.frame.Workers) == 0 {
			locks = append(locks, room)
		}
	}
	stock := server{title: row{text: b.say("stock-server")}, nodes: []string{shop.Node}, keys: b.keyCards(0, data), notes: b.overflow()}
	switch {
	case len(b.frame.LockNodes()) > 1:
		return []server{b.quorum(locks), stock}
	case b.frame.Replica() != nil:
		return append(b.pair(locks), stock)
	}
	// What the student has made comes last, so that typing moves no other key.
	typed := slices.DeleteFunc(slices.Clone(locks), func(room keyPlan) bool { return !room.typed })
	redis := b.server(1, "redis", slices.DeleteFunc(locks, func(room keyPlan) bool { return room.typed }))
	redis.nodes, redis.notes = append(redis.nodes, shop.Node), stock.notes
	redis.keys = slices.Concat(redis.keys, stock.keys, b.keyCards(1, typed))
	return []server{redis}
}

// overflow counts the keys that have no card.
func (b *builder) overflow() []row {
	if !b.plan.overflows {
		return nil
	}
	more := 0
	for i, node := range b.frame.Nodes[:2] {
		for _, key := range node.Keys {
			if !slices.ContainsFunc(b.plan.keys, func(room keyPlan) bool { return room.name == key.Name && room.data == (i == 0) }) {
				more++
			}
		}
	}
	return []row{b.more(more)}
}

func (b *builder) more(count int) row {
	if count == 0 {
		return row{}
	}
	return row{text: b.say("more", "n", strconv.Itoa(count)), mood: quiet}
}

func (b *builder) server(node int, title string, keys []keyPlan) server {
	n := b.frame.Nodes[node]
	s := server{title: row{text: b.say(title)}, nodes: []string{n.Name}, down: n.SilentFor > 0, keys: b.keyCards(node, keys)}
	if s.down {
		s.title.tag, s.title.tagMood = b.whySilent(n), bad
	}
	return s
}

func (b *builder) whySilent(n sim.Node) words {
	switch {
	case n.Dead():
		return b.say("node.dead")
	case n.Name == sim.Replica:
		return b.say("node.held-back")
	}
	return b.say("node.cut-off")
}

// pair is a primary and its replica. After a failover the engine gives the replica the
// primary's name, and here each keeps its place.
func (b *builder) pair(keys []keyPlan) []server {
	if !b.frame.Replica().Dead() {
		replica := b.server(2, "replica", keys)
		if !replica.down && !b.Asking && !b.frame.Replica().Keys.Equal(b.frame.Nodes[1].Keys) {
			replica.title.tag, replica.title.tagMood = b.say("node.behind"), warning
		}
		return []server{b.server(1, "primary", keys), replica}
	}
	failover := b.lastWhen(func(f *sim.Frame) bool { return !f.Replica().Dead() }) + 1
	old := server{title: row{text: b.say("primary"), tag: b.say("node.dead"), tagMood: bad}, down: true, keys: b.upTo(b.past[:failover]).keyCards(1, keys)}
	promoted := b.server(1, "promoted", keys)
	for i := range keys {
		lost, copied := &old.keys[i], &promoted.keys[i]
		if lost.present {
			clear(lost.rows)
			lost.rows[0] = row{icon: cross, text: b.say("gone.with-node"), mood: bad}
		}
		if lost.present && b.lastWhen(has(1, lost.name)) < failover {
			copied.owner, copied.rows[0] = "", row{icon: caution, text: b.say("gone.never-copied"), mood: bad}
		}
		if lost.ttl != nil {
			*lost.ttl = gauge{}
		}
		clear(lost.notes)
		lost.present, lost.node, lost.figure = false, "", ""
	}
	return []server{old, promoted}
}

// quorum is independent nodes, with the count of who has how many.
func (b *builder) quorum(keys []keyPlan) server {
	nodes := b.frame.LockNodes()
	s := server{title: row{text: b.say("nodes", "n", strconv.Itoa(len(nodes))), tag: b.say("majority", "n", strconv.Itoa(len(nodes)/2+1)), tagMood: quiet}}
	for i, n := range nodes {
		s.nodes = append(s.nodes, n.Name)
		for j, card := range b.keyCards(i+1, keys) {
			card.compact, card.label = true, n.Name
			if j > 0 {
				card.label += " " + keyspace.Quote(card.name)
			}
			if n.SilentFor > 0 {
				card.rows[0], card.ttl = row{icon: cross, text: b.whySilent(n), mood: bad}, nil
			}
			if j == 0 || i == 0 || !keys[j].typed {
				s.keys = append(s.keys, card)
			}
		}
	}

	var counts []row
	for i := range b.frame.Workers {
		if w := &b.frame.Workers[i]; len(b.frame.Votes(w.Name)) > 0 {
			count := row{owner: w.Name, text: b.say("votes", "n", strconv.Itoa(len(b.frame.Votes(w.Name))), "of", strconv.Itoa(len(nodes)))}
			if b.frame.Lock().Owner == w.Name {
				count.tag, count.tagMood = b.say("has-majority"), good
			}
			counts = append(counts, count)
		}
	}
	s.notes = make([]row, min(len(b.frame.Workers), len(nodes)))
	copy(s.notes, counts)
	return s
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
		entry := row{owner: field.Owner, text: verbatim(keyspace.Quote(field.Name)), code: true, tag: verbatim("= " + keyspace.Quote(field.Value))}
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
	switch last := len(card.rows) - 1; {
	case isFigure:
		card.figure = keyspace.Quote(key.Value)
	case len(entries) == 0:
		card.rows[0] = row{text: verbatim(keyspace.BulkReply(key.Value).String()), code: true}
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
	card.owner = gone.key.Owner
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
	if w := b.frame.Worker(key.Owner); w != nil && w.Status == sim.Gone && slices.Contains(b.frame.Leases, key.Name) {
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
