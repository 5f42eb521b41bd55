package scene

import (
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/engine/process"
	"github.com/locklab-dev/locklab/internal/engine/sim"
)

// The commands by which code finds out what is in a key. The scene follows a value that
// one of the first has brought back, and shows when it has gone stale.
var (
	looks      = []string{"GET", "EXISTS", "HGET", "HEXISTS", "LINDEX", "ZSCORE"}
	otherLooks = []string{"TTL", "PTTL", "TYPE", "HKEYS", "HLEN", "HGETALL", "LLEN", "LRANGE", "LPOS", "ZCARD", "ZRANGE"}
)

func onlyLooks(e *sim.Event) bool {
	return slices.Contains(looks, commandName(e)) || slices.Contains(otherLooks, commandName(e))
}

func commandName(e *sim.Event) string { return strings.ToUpper(e.Command[0]) }

// keyOf returns the first key that a command names. For EXEC it is the first that was written.
func keyOf(e *sim.Event) string {
	if indexes, _ := keyspace.KeyIndexes(e.Command); len(indexes) > 0 {
		return e.Command[indexes[0]]
	}
	if len(e.Written) > 0 {
		return e.Written[0]
	}
	return ""
}

// keyRead returns the key whose value a command brought back to a worker, if it did.
func keyRead(e *sim.Event) string {
	answered := e.Reply != "" && !e.Reply.IsError() && e.Kind != sim.Prepared
	if answered && e.Thread == sim.WorkerOf(e.Thread) && (e.Kind == shop.Read || slices.Contains(looks, commandName(e))) {
		return keyOf(e)
	}
	return ""
}

// refusedByItself reports whether a worker that held the lock was kept out by its own key.
func refusedByItself(e *sim.Event, w *sim.Worker) bool {
	return e.Kind == sim.Refused && e.Key.Owner == w.Name && w.Believes && !onlyLooks(e)
}

// isRenewal reports whether a command was a background thread's try at renewing, however it ended.
func isRenewal(e *sim.Event) bool {
	return e.Kind == sim.Renewed || e.Kind == sim.NotRenewed || e.Reply == "" && e.Thread != sim.WorkerOf(e.Thread)
}

// hasKey reports whether Redis agrees that a worker holds the lock.
func hasKey(f *sim.Frame, w *sim.Worker) bool { return votes(f, w) > len(f.LockNodes())/2 }

// votes counts the nodes on which a lease is a worker's.
func votes(f *sim.Frame, w *sim.Worker) (count int) {
	for _, node := range f.LockNodes() {
		if slices.ContainsFunc(node.Keys, func(key keyspace.Key) bool { return slices.Contains(f.Leases, key.Name) && belongsTo(f, key, w) }) {
			count++
		}
	}
	return count
}

func belongsTo(f *sim.Frame, key keyspace.Key, w *sim.Worker) bool {
	if key.Owner == w.Name || slices.ContainsFunc(key.Fields, func(field keyspace.Field) bool { return field.Owner == w.Name }) {
		return true
	}
	// Readers may share one key, and a service may pass its key from one worker to the next.
	owner := f.Worker(key.Owner)
	return owner != nil && owner.Holds != process.Exclusive && (w.Holds == process.Shared || sim.ServiceOf(owner.Name) == sim.ServiceOf(w.Name))
}

// saleEvents yields the commands of a worker's present sale, or of its last if it has finished, from
// the newest, each with the frame before it. Those of its background threads are among them.
func (b *builder) saleEvents(worker int) iter.Seq2[*sim.Event, *sim.Frame] {
	now := &b.frame.Workers[worker]
	sale := now.Sales
	if now.Status == sim.Done {
		sale--
	}
	return func(yield func(*sim.Event, *sim.Frame) bool) {
		for i := len(b.past) - 1; i > 0 && now.Status != sim.Gone && b.past[i-1].Workers[worker].Sales >= sale; i-- {
			for j := len(b.past[i].Events) - 1; j >= 0; j-- {
				e := &b.past[i].Events[j]
				if e.Command != nil && sim.WorkerOf(e.Thread) == now.Name && !yield(e, &b.past[i-1]) {
					return
				}
			}
		}
	}
}

// lastWhen returns the index of the latest frame that passes a test, or -1.
func (b *builder) lastWhen(test func(*sim.Frame) bool) int {
	i := len(b.past) - 1
	for i >= 0 && !test(&b.past[i]) {
		i--
	}
	return i
}

// has returns a test of whether a node has a key.
func has(node int, name string) func(*sim.Frame) bool {
	return func(f *sim.Frame) bool {
		_, found := f.Nodes[node].Keys.Get(name)
		return found
	}
}

// removal is how a key went.
type removal struct {
	key   keyspace.Key // as it last was
	how   string       // the end of a phrase: expired, deleted, lost or copied
	by    string
	theft bool // it was another's
	now   bool // at the step on show
}

// removalOf is for a key that is missing from a node. It reports false if the node never had it.
func (b *builder) removalOf(node int, name string) (removal, bool) {
	i := b.lastWhen(has(node, name))
	if i < 0 {
		return removal{}, false
	}
	gone := removal{how: "expired", now: i == len(b.past)-2}
	gone.key, _ = b.past[i].Nodes[node].Keys.Get(name)
	for j := range b.past[i+1].Events {
		switch e := &b.past[i+1].Events[j]; {
		case e.Command != nil && slices.Contains(e.Written, name):
			gone.how, gone.by, gone.theft = "deleted", e.Thread, e.Kind == sim.DeletedOther
		case e.Kind == sim.FailedOver, e.Kind == sim.NodeRestarted, e.Kind == sim.NodeDied:
			gone.how = "lost"
		case e.Kind == sim.Replicated:
			gone.how = "copied"
		}
	}
	return gone, true
}

// fullTTL is what a key had when its TTL was last set, which its bar is drawn against.
func (b *builder) fullTTL(node int, key keyspace.Key) time.Duration {
	full := key.TTL
	for i := len(b.past) - 2; i >= 0; i-- {
		earlier, _ := b.past[i].Nodes[node].Keys.Get(key.Name)
		if earlier.TTL < full+b.past[i+1].Time-b.past[i].Time {
			break
		}
		full = earlier.TTL
	}
	return full
}

// ownerOfID returns the worker whose id a text has in it, or "".
func (b *builder) ownerOfID(text string) (owner string) {
	for i := range b.frame.Workers {
		w := &b.frame.Workers[i]
		if strings.Contains(text, idOf(w)) || owner == "" && strings.Contains(text, w.UUID) {
			owner = w.Name
		}
	}
	return owner
}
