package sim

import (
	"slices"

	"github.com/locklab-dev/locklab/internal/engine/keyspace"
)

// LockNodes returns the nodes that the lock is asked of.
func (f *Frame) LockNodes() []Node {
	if f.Replica() != nil {
		return f.Nodes[1:2]
	}
	return f.Nodes[1:]
}

// Replica returns the replica, or nil if there is none. After a failover it is
// dead, and its keys are the lock node's.
func (f *Frame) Replica() *Node {
	if last := &f.Nodes[len(f.Nodes)-1]; last.Name == Replica {
		return last
	}
	return nil
}

// Votes returns one owner's copies of the lock's key, the longest to live first.
func (f *Frame) Votes(owner string) keyspace.Keys { return f.appendVotes(nil, owner) }

func (f *Frame) appendVotes(votes keyspace.Keys, owner string) keyspace.Keys {
	for _, n := range f.LockNodes() {
		if key, ok := f.LockIn(n.Keys); ok && key.Owner == owner {
			votes = append(votes, key)
		}
	}
	slices.SortFunc(votes, func(a, b keyspace.Key) int { return int(b.TTL - a.TTL) })
	return votes
}

// Lock returns the lock's key as a majority of nodes have it, with the TTL for
// which they will. It is empty if nobody has a majority.
func (f *Frame) Lock() keyspace.Key {
	nodes := f.LockNodes()
	for _, n := range nodes {
		key, ok := f.LockIn(n.Keys)
		if !ok {
			continue
		}
		if len(nodes) == 1 {
			return key
		}
		var scratch [5]keyspace.Key // a timeline asks this of every frame
		if votes := f.appendVotes(scratch[:0], key.Owner); len(votes) > len(nodes)/2 {
			return votes[len(nodes)/2]
		}
	}
	return keyspace.Key{}
}

// Node returns the node with a name, which must be one of the frame's.
func (f *Frame) Node(name string) Node {
	return f.Nodes[slices.IndexFunc(f.Nodes, func(n Node) bool { return n.Name == name })]
}

// Data returns the keys of the workload's node.
func (f *Frame) Data() keyspace.Keys { return f.Nodes[0].Keys }

// LockIn returns the main lease, if it is among some keys.
func (f *Frame) LockIn(keys keyspace.Keys) (keyspace.Key, bool) { return keys.Get(f.Leases[0]) }
