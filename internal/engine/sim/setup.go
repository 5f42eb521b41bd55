package sim

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/engine/process"
)

// Client is one service, and the request that each of its workers will get.
type Client struct {
	Arrive time.Duration
	Work   time.Duration
	Sales  int
	Input  string // for the sale, which may do something different for it
}

// Params are the numbers that a run is played with.
type Params struct {
	Data                   keyspace.Keys // what the workload's node has at the start
	TTL, Retry, RenewEvery time.Duration
	Clients                []Client
	Threads                int  // workers in each service; 0 stands for 1
	Replica                bool // whether a single lock node has one
}

// Workers returns the number of workers in each service.
func (p Params) Workers() int { return max(p.Threads, 1) }

// Workload is the data that the lock protects, and what must be true of a run.
type Workload struct {
	// Node is the Redis that has the data. It is never the target of a fault.
	Node string
	// Keeps reports whether a key that is typed at the console belongs on that node.
	Keeps func(key string) bool
	// Name gives a command on that node its Kind and Key, and reports whether it is a sale's write.
	Name       func(e *Event) (wrote bool)
	Properties []Property
}

// Setup is a run before any move.
type Setup struct {
	process.Code
	Params
	*Workload
	// Lease is how long the lock's key lasts, if the code does not take that from TTL.
	Lease time.Duration
	// Unfolded starts at zero. A replay or a search raises it, and starts again,
	// if the code turns out to count its retries.
	Unfolded process.Unfolding
	// Isolate, if set, starts a sandbox that runs the code and its commands in
	// place of this program and its Redis.
	Isolate func(context.Context) (Sandbox, error)
	// Scripts runs the typed commands that need a sandbox. Without it they are refused.
	Scripts keyspace.Redis
}

// Sandbox is a place to run code that cannot be trusted to behave.
type Sandbox interface {
	process.Host
	keyspace.Redis
}

// LeaseTime returns how long the lock's key lasts.
func (s *Setup) LeaseTime() time.Duration { return cmp.Or(s.Lease, s.TTL) }

// ShortPause is the longest Pause that a search places. With work of a third of
// the lease, or two thirds in a nested sale, no lease runs out for it.
func (s *Setup) ShortPause() time.Duration { return process.WholeMilliseconds(s.LeaseTime() / 4) }

func (s *Setup) replicated() bool { return s.Replica && s.Nodes <= 1 }

func (s *Setup) lockNodes() []string { return nodeNames(max(s.Nodes, 1)) }

// UsualRenewal returns the renewal interval that goes with a TTL: a third of it.
func UsualRenewal(ttl time.Duration) time.Duration {
	return max((ttl / 3).Truncate(time.Millisecond), time.Millisecond)
}

// Equal reports whether two sets of parameters are the same.
func (p Params) Equal(q Params) bool {
	return p.Data.Equal(q.Data) && p.Workers() == q.Workers() && p.TTL == q.TTL && p.Retry == q.Retry && p.RenewEvery == q.RenewEvery &&
		p.Replica == q.Replica && slices.Equal(p.Clients, q.Clients)
}
