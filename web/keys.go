package web

import (
	"cmp"
	"slices"
	"time"

	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/engine/sim"
)

// keyCard is a key as the page shows it, with what this step did to it.
type keyCard struct {
	keyspace.Key
	gone   bool
	change string
}

// keyCards returns a node's keys, and those that this step removed.
func (p pane) keyCards(node int) []keyCard {
	now, before := p.frame.Nodes[node].Keys, p.previous.Nodes[node].Keys
	elapsed := p.frame.Time - p.previous.Time
	var cards []keyCard
	for _, key := range now {
		card := keyCard{Key: key}
		switch old, existed := before.Get(key.Name); {
		case !existed:
			card.change = p.Say("key.new")
		case !old.SameValue(key):
			card.change = p.Say("key.was", "value", old.Text())
		case key.TTL != max(old.TTL-elapsed, 0):
			card.change = p.Say("key.ttl-was", "ttl", p.ttl(old.TTL))
		case p.frame.Event(shop.Overwrote) != nil && key.Name == p.frame.Event(shop.Overwrote).Key.Name:
			card.change = p.Say("key.same-again")
		}
		cards = append(cards, card)
	}
	for _, old := range before {
		if _, kept := now.Get(old.Name); !kept {
			cards = append(cards, keyCard{Key: old, gone: true, change: p.howRemoved(old, elapsed)})
		}
	}
	slices.SortFunc(cards, func(a, b keyCard) int { return cmp.Compare(a.Name, b.Name) })
	return cards
}

func (p pane) howRemoved(key keyspace.Key, elapsed time.Duration) string {
	how := "key.deleted"
	if elapsed > 0 || p.frame.Event(sim.ClockJumped) != nil {
		how = "key.expired"
	} else if p.frame.Event(sim.FailedOver) != nil || p.frame.Event(sim.NodeRestarted) != nil {
		how = "key.lost"
	}
	if p.frame.Worker(key.Owner) == nil {
		return p.Say(how)
	}
	return p.Say("key.whose", "how", p.Say(how), "owner", key.Owner)
}

func (p pane) ttl(ttl time.Duration) string {
	if ttl == 0 {
		return p.Say("key.no-expiry")
	}
	return p.Lang.Duration(ttl)
}

// touched reports whether this step changed a node's keys, or asked it something.
func (p pane) touched(node int) bool {
	name := p.frame.Nodes[node].Name
	return slices.ContainsFunc(p.frame.Events, func(e sim.Event) bool { return e.Node == name && e.Kind != sim.Retried })
}

func (p pane) shortTTL(ttl time.Duration) string {
	if ttl == 0 {
		return "∞"
	}
	return p.Lang.Duration(ttl.Truncate(10 * time.Millisecond))
}

// whySilent says why a node does not answer.
func (p pane) whySilent(n sim.Node) string {
	switch {
	case n.Dead():
		return p.Say("node.dead")
	case n.Name == sim.Replica:
		return p.Say("node.held-back")
	}
	return p.Say("node.cut-off")
}

// fullTTL is what a key's bar is drawn against. A key that was typed in has a TTL of its own, which is the most that it has had.
func (p pane) fullTTL(key keyspace.Key) time.Duration {
	if !p.Lesson.Console {
		return max(p.Run.TTL, key.TTL)
	}
	full := key.TTL
	for _, frame := range p.Run.Frames[:p.Step] {
		for _, node := range frame.Nodes {
			earlier, _ := node.Keys.Get(key.Name)
			full = max(full, earlier.TTL)
		}
	}
	return full
}
