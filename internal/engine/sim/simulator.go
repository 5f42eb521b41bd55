package sim

import (
	"context"
	"time"

	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/engine/meter"
	"github.com/locklab-dev/locklab/internal/engine/process"
)

// Simulator holds what all the worlds of one setup share: the services' code
// and the way to Redis. It is not safe for concurrent use.
type Simulator struct {
	Setup
	ctx      context.Context
	redis    keyspace.Redis
	host     process.Host
	machines map[incarnation]*process.Machine
	leases   []string // see findLeases
	mode     Mode
	err      error
	meter    meter.Meter
	size     int
	// mostSkipped is the largest number of tries that one run has skipped.
	mostSkipped int

	// Events and worlds are large, and a search makes millions, so their memory is used again.
	spareEvents [][]Event
	round       retryRound
}

// incarnation is one service from one restart to the next.
type incarnation struct{ service, restarts int }

// Mode says how a simulator treats retries.
type Mode int

// The modes.
const (
	// Replaying sends every retry, so that frames have exact counts.
	Replaying Mode = iota
	// Searching merges a service's retries into one state, and skips those whose outcome is known.
	Searching
)

// New returns a simulator that gives up once ctx ends. Close it after use.
func New(ctx context.Context, redis keyspace.Redis, setup Setup, mode Mode) *Simulator {
	s := &Simulator{Setup: setup, mode: mode, ctx: ctx, redis: redis, host: process.NewHost(setup.Code), machines: map[incarnation]*process.Machine{}}
	s.meter = meter.Of(ctx)
	if setup.Isolate != nil {
		sandbox, err := setup.Isolate(ctx)
		if s.err = err; err == nil {
			s.host, s.redis = sandbox, sandbox
		}
	}
	s.leases = s.findLeases()
	return s
}

// Replayed adds up process.Machine's count, which is what most of a search's time goes on.
func (s *Simulator) Replayed() (answers int) {
	for _, m := range s.machines {
		answers += m.Replayed
	}
	return answers
}

// Close ends every coroutine.
func (s *Simulator) Close() { s.host.Close() }

// Err returns why the simulator gave up. Its worlds mean nothing after that.
func (s *Simulator) Err() error {
	if s.err == nil {
		s.err = s.ctx.Err()
	}
	return s.err
}

// Start returns the world at time zero, when the requests that are due at zero have arrived.
func (s *Simulator) Start() *World {
	w := &World{sim: s, nodes: []Node{{Name: s.Node, Keys: s.Data}}}
	for _, name := range s.lockNodes() {
		w.nodes = append(w.nodes, Node{Name: name})
	}
	if s.replicated() {
		w.nodes = append(w.nodes, Node{Name: Replica})
	}
	for i, client := range s.Clients {
		w.services = append(w.services, service{name: process.Name(i), incarnation: incarnation{i, 0}, state: idle})
		w.start(&w.services[i], client.Arrive)
	}
	w.advance(0)
	return w
}

func (s *Simulator) machine(l incarnation) *process.Machine {
	if s.machines[l] == nil && s.err == nil {
		client := s.Clients[l.service]
		s.machines[l], s.err = process.NewMachine(s.host, process.Config{
			Identity: process.Identify(l.service, l.restarts), Key: LockName, LockNodes: s.lockNodes(),
			TTL: s.TTL, Retry: s.Retry, RenewEvery: s.RenewEvery,
			Workers: s.Workers(), Sales: client.Sales, Work: client.Work, Input: client.Input,
		}, s.Unfolded, s.merging())
	}
	return s.machines[l]
}

// merging spares a replay from running a built-in stage again for each of a thousand equal
// retries, which was most of its cost. Any other code may count them, or print.
func (s *Simulator) merging() process.Merging {
	switch {
	case s.mode == Searching:
		return process.MergeAll
	case s.BuiltIn:
		return process.MergeLoops
	}
	return process.MergeNone
}

// start readies a service for a request that arrives at some time.
func (w *World) start(s *service, arrive time.Duration) {
	if s.machine = w.sim.machine(s.incarnation); w.sim.err == nil {
		s.state, s.threads = s.machine.Root, make([]thread, w.sim.Workers())
		for i := range s.threads {
			s.threads[i] = thread{id: i, wakesAt: arrive}
		}
	}
}

// answer returns the state that a service's code goes on to. After a failure,
// which is kept for Err, the service has no threads.
func (s *Simulator) answer(of *service, t *process.Thread, in process.Answer) *process.State {
	if s.err == nil {
		var state *process.State
		size := of.machine.Size
		in.Position = of.state.Position(t.ID)
		if state, s.err = of.machine.Resume(of.state, in); s.err == nil {
			s.Hold(of.machine.Size - size)
			return state
		}
	}
	return idle
}

// apply asks Redis. A failure is kept for Err, so that callers need not check.
func (s *Simulator) apply(session *Session, keys keyspace.Keys, command []string) (*keyspace.Conn, keyspace.Result) {
	if s.err == nil {
		conn, result, err := session.Send(s.ctx, s.redis, keys, command)
		if s.err = err; err == nil {
			return conn, result
		}
	}
	return nil, keyspace.Result{Keys: keys}
}
