package process

import (
	"context"
	"slices"
	"time"

	"github.com/locklab-dev/locklab/lock/stages"
)

// instance is a service's code as it runs: one coroutine for each thread.
type instance struct {
	code    Code
	config  Config
	network *network
	env     stages.Env

	workers     []*worker
	threads     []*coroutine
	current     *coroutine
	started     int // threads so far, which is the ID of the next
	subscribers []int
	justClosed  []int // the subscribers that this step has closed
	methods     *Methods
	panicked    string

	interpreter Interpreter           // nil for a compiled lock
	route       func(request *Thread) // see Runtime.Route
}

func newInstance(code Code, config Config, network *network) *instance {
	p := &instance{code: code, config: config, network: network}
	p.env = stages.Env{
		Clock:      clock{p},
		Redis:      network.client(config.LockNodes[0]),
		Key:        config.Key,
		TTL:        config.TTL,
		Retry:      config.Retry,
		RenewEvery: config.RenewEvery,
		Mutex:      &mutex{runtime: Runtime{p}},
		NewQueue:   func() stages.Queue { return &queue{runtime: Runtime{p}} },
		Subscribe:  Runtime{p}.subscribe,
	}
	for _, node := range config.LockNodes {
		p.env.Nodes = append(p.env.Nodes, network.client(node))
	}
	for id := range config.Workers {
		w := &worker{instance: p, id: id}
		p.workers = append(p.workers, w)
		p.start(Thread{For: id}, w.sell)
	}
	return p
}

func (p *instance) start(t Thread, body func()) *coroutine {
	t.ID = p.started
	p.started++
	c := &coroutine{Thread: t, body: body}
	p.threads = append(p.threads, c)
	return c
}

// startBackground starts a thread for the running one's worker. It waits for a delay, or with none for its turn.
func (p *instance) startBackground(delay time.Duration, f func(context.Context)) *coroutine {
	t := Thread{For: p.current.For, Delay: delay, Stack: p.stack()}
	if delay == 0 {
		t.Ways = 1
	}
	ctx := stages.WithThread(context.Background(), p.config.UUID, p.config.OfWorker(t.For).TimerNumber)
	return p.start(t, func() { f(ctx) })
}

func (p *instance) resume(answer Answer) {
	c := p.threads[answer.Position]
	p.current, p.network.caller = c, p
	if c.Wants != Reading { // which is answered within a step
		p.justClosed = nil
	}
	if !c.resume(answer) {
		p.remove(c)
	}
	if c.panicked != "" {
		p.panicked = c.panicked
	}
}

func (p *instance) remove(c *coroutine) {
	p.threads = slices.DeleteFunc(p.threads, func(other *coroutine) bool { return other == c })
}

func (p *instance) kill() {
	if p.interpreter != nil {
		p.interpreter.Close()
	}
	for len(p.threads) > 0 {
		c := p.threads[0]
		p.current, p.network.caller = c, p
		c.kill()
		p.remove(c)
	}
}

func (p *instance) snapshot() (Snapshot, error) {
	s := Snapshot{
		Workers: make([]Worker, len(p.workers)), Threads: make([]Thread, len(p.threads)),
		Subscribers: slices.Clone(p.subscribers), Methods: p.methods, Panic: p.panicked,
	}
	for i, w := range p.workers {
		s.Workers[i] = w.describe()
	}
	for i, c := range p.threads {
		s.Threads[i] = c.describe()
	}
	if p.code.BuiltIn {
		s.Memory = 1 // any constant will do, since it has no hidden state
	}
	if p.interpreter == nil {
		return s, nil
	}
	err := p.interpreter.Describe(&s)
	return s, err
}
