package scene

import (
	"slices"
	"strconv"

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
