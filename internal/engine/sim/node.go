package sim

import (
	"strconv"
	"time"

	"github.com/locklab-dev/locklab/internal/engine/keyspace"
)

const (
	// MainNode is the Redis that holds the lock, or the first of several.
	MainNode = "n1"
	// Replica copies MainNode's keys, a step behind.
	Replica = "replica"
)

// Node is one Redis server.
type Node struct {
	Name string
	Keys keyspace.Keys
	// SilentFor is how long it will stay out of reach.
	SilentFor time.Duration
}

// Dead reports whether the node is gone for good.
func (n Node) Dead() bool { return n.SilentFor == Never }

func nodeNames(count int) []string {
	names := make([]string, count)
	for i := range names {
		names[i] = "n" + strconv.Itoa(i+1)
	}
	return names
}

// LockNodes returns every node but the workload's. The caller must not change them.
func (w *World) LockNodes() []Node { return w.nodes[1:] }

// node returns the node with a name, or nil.
func (w *World) node(name string) *Node {
	for i := range w.nodes {
		if w.nodes[i].Name == name {
			return &w.nodes[i]
		}
	}
	return nil
}

// replicationDue reports whether the replica is behind, and free to catch up.
func (w *World) replicationDue() bool {
	if !w.sim.replicated() {
		return false
	}
	primary, replica := w.node(MainNode), w.node(Replica)
	return primary.SilentFor == 0 && replica.SilentFor == 0 && !replica.Keys.Equal(primary.Keys)
}

func (w *World) replicate() {
	w.node(Replica).Keys = w.node(MainNode).Keys
	w.emit(Event{Kind: Replicated, Node: Replica})
}

func (w *World) canOnNode(a Action) bool {
	n := w.node(a.Target)
	switch {
	case n == nil:
		return false
	case a.Kind == NodeRestart:
		return n.Name != Replica
	case n.Dead():
		return false
	case a.Kind == Outage:
		return true
	case a.Kind == Failover && w.sim.Nodes <= 1:
		return n.Name == MainNode && w.sim.replicated() && !w.node(Replica).Dead()
	}
	return n.Name != Replica
}

func (w *World) doOnNode(a Action) {
	n := w.node(a.Target)
	e := Event{Node: n.Name, Duration: a.Duration}
	e.Key, _ = n.Keys.Get(w.sim.leases[0])
	before := n.Keys
	switch {
	case a.Kind == Outage:
		e.Kind = NodeCutOff
		n.SilentFor += a.Duration
	case a.Kind == NodeRestart:
		e.Kind, *n = NodeRestarted, Node{Name: n.Name}
	case a.Kind == ClockJump:
		e.Kind = ClockJumped
	case w.sim.replicated():
		// Clients follow the promoted replica, so it takes the primary's place.
		e.Kind, *n = FailedOver, Node{Name: n.Name, Keys: w.node(Replica).Keys}
		*w.node(Replica) = Node{Name: Replica, SilentFor: Never}
	default:
		e.Kind, *n = NodeDied, Node{Name: n.Name, SilentFor: Never}
	}
	w.emit(e)
	if a.Kind == ClockJump {
		w.expire(n, a.Duration)
	} else if a.Kind != Outage {
		w.notify(n.Name, append(namesOf(before), namesOf(n.Keys)...), nil) // a WATCH does not outlast its node
	}
	w.noteDeleters()
}

// age lets time pass on a node.
func (w *World) age(n *Node, by time.Duration) {
	w.expire(n, by)
	if n.SilentFor > 0 && !n.Dead() {
		if n.SilentFor -= by; n.SilentFor == 0 {
			w.emit(Event{Kind: NodeBack, Node: n.Name})
		}
	}
}

func (w *World) expire(n *Node, by time.Duration) {
	var expired keyspace.Keys
	n.Keys, expired = n.Keys.After(by)
	for _, key := range expired {
		if n.Name != Replica {
			w.emit(Event{Kind: Expired, Node: n.Name, Key: key})
			w.noteLapse(key)
		}
	}
	if len(expired) > 0 {
		w.notify(n.Name, namesOf(expired), nil)
	}
}
