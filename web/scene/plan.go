package scene

import (
	"slices"

	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/engine/sim"
)

// What does not fit in these is counted, and not drawn.
const (
	maxKeys    = 12
	maxEntries = 5 // of a hash, a list or a sorted set
	maxReads   = 3
)

// plan is the room that a whole run needs.
type plan struct {
	workers []workerPlan
	keys    []keyPlan // in the order that they first appear
	// Whether the student types, whether any code asks Redis for a lock, and whether some keys got no room.
	console, locks, overflows bool
}

type workerPlan struct {
	reads                                   []string // keys
	connects, nests, loses, timers, renewal bool
}

type keyPlan struct {
	name           string
	data           bool // it is on the workload's node
	typed          bool // the student made it
	made           bool // it exists at some step
	entries        int
	expires, other bool // it ever has a TTL, or is ever more than a short string
}

func planOf(frames []sim.Frame) plan {
	p := plan{workers: make([]workerPlan, len(frames[0].Workers))}
	p.keys = []keyPlan{{name: frames[0].Leases[0], entries: 1, expires: true, other: true}, {name: shop.StockKey, data: true, entries: 1}}
	for i := range frames {
		f := &frames[i]
		for j := range f.Events {
			p.addEvent(f, &f.Events[j])
		}
		for j := range f.Workers {
			w, room := &f.Workers[j], &p.workers[j]
			room.timers = room.timers || len(w.Timers) > 0
			room.loses = room.loses || w.Told || w.Believes && !hasKey(f, w)
		}
		p.addKeys(f)
	}
	return p
}

func (p *plan) addKeys(f *sim.Frame) {
	for i := range f.Nodes {
		for j := range f.Nodes[i].Keys {
			p.addKey(&f.Nodes[i].Keys[j], i == 0)
		}
	}
}

func (p *plan) addEvent(f *sim.Frame, e *sim.Event) {
	if e.Command == nil {
		return
	}
	i := workerIndex(f, e.Thread)
	if i < 0 {
		p.console = true
		return
	}
	room := &p.workers[i]
	p.locks = p.locks || e.Node != shop.Node
	room.connects = room.connects || e.Kind == sim.Prepared
	room.nests = room.nests || refusedByItself(e, &f.Workers[i]) && f.Workers[i].Waiting
	room.renewal = room.renewal || isRenewal(e)
	if key := keyRead(e); key != "" && len(room.reads) < maxReads && !slices.Contains(room.reads, key) {
		room.reads = append(room.reads, key)
	}
}

func (p *plan) addKey(key *keyspace.Key, data bool) {
	i := slices.IndexFunc(p.keys, func(k keyPlan) bool { return k.name == key.Name && k.data == data })
	if i < 0 && len(p.keys) == maxKeys {
		p.overflows = true
		return
	}
	if i < 0 {
		i, p.keys = len(p.keys), append(p.keys, keyPlan{name: key.Name, data: data, typed: key.Owner == sim.Console, entries: 1})
	}
	const longestFigure, longestName = 7, 11 // that can share a line
	room := &p.keys[i]
	room.made = true
	room.entries = min(max(room.entries, key.Len()), maxEntries)
	room.expires = room.expires || key.TTL > 0
	room.other = room.other || key.Len() > 0 || len(key.Value) > longestFigure || len(key.Name) > longestName
}

func workerIndex(f *sim.Frame, thread string) int {
	name := sim.WorkerOf(thread)
	for i := range f.Workers {
		if f.Workers[i].Name == name {
			return i
		}
	}
	return -1
}
