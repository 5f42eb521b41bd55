package luabox

import (
	"context"
	"encoding/gob"
	"sync"
	"time"

	"github.com/locklab-dev/locklab/internal/child"
	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/notjudged"
)

const (
	maxChildren = 4
	// patience is for a child that cannot even report that it is stuck. It is long,
	// since a child stops its own scripts and is otherwise slow only on a busy machine.
	patience = 20 * time.Second
)

// request is for a script's next step, or else for a plain command's result.
type request struct {
	Script  *scriptCall
	Keys    keyspace.Keys
	Command []string
}

type response struct {
	Step    step
	Result  keyspace.Result
	Failure string // why a plain command has no result
	Last    bool   // the child can take no more requests
}

// pool starts children as they are needed, and keeps them. An idle child costs
// this process no goroutine, and ends with it, when its input closes.
type pool struct {
	slots chan struct{}
	start func() (*worker, error)

	mu   sync.Mutex
	idle []*worker
}

func newPool() *pool { return &pool{slots: make(chan struct{}, maxChildren), start: startWorker} }

// Apply runs a plain command on a child's embedded Redis.
func (p *pool) Apply(ctx context.Context, keys keyspace.Keys, command []string) (keyspace.Result, error) {
	answer, err := p.ask(ctx, request{Keys: keys, Command: command})
	switch {
	case err != nil:
		return keyspace.Result{}, err
	case answer.Failure != "":
		return keyspace.Result{}, notjudged.Because("error.lua.cannot-start", "text", answer.Failure)
	}
	return answer.Result, nil
}

// ask waits for a free child for as long as ctx lasts.
func (p *pool) ask(ctx context.Context, question request) (response, error) {
	if err := ctx.Err(); err != nil {
		return response{}, err
	}
	select {
	case p.slots <- struct{}{}:
		defer func() { <-p.slots }()
	case <-ctx.Done():
		return response{}, ctx.Err()
	}
	for {
		w, reused, err := p.take()
		if err != nil {
			return response{}, notjudged.Because("error.lua.cannot-start", "text", err.Error())
		}
		answer, err := w.ask(question)
		if err == nil && !answer.Last {
			p.giveBack(w)
			return answer, nil
		}
		w.process.Stop()
		if err == nil {
			return answer, nil
		}
		// A child that was used before may have been killed while it was idle.
		if !reused {
			return response{}, notjudged.Because("error.lua.crashed")
		}
	}
}

func (p *pool) take() (w *worker, reused bool, err error) {
	p.mu.Lock()
	if last := len(p.idle) - 1; last >= 0 {
		w, p.idle = p.idle[last], p.idle[:last]
	}
	p.mu.Unlock()
	if w != nil {
		return w, true, nil
	}
	w, err = p.start()
	return w, false, err
}

func (p *pool) giveBack(w *worker) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = append(p.idle, w)
}

// worker is the parent's end of one child.
type worker struct {
	process   *child.Process
	requests  *gob.Encoder
	responses *gob.Decoder
}

func startWorker() (*worker, error) {
	// The child inherits no environment, where a Redis password may be. Its second
	// thread is for the watchdog.
	process, err := child.Start(role, child.Options{Env: []string{"GOMAXPROCS=2"}})
	if err != nil {
		return nil, err
	}
	return &worker{process, gob.NewEncoder(process.Input), gob.NewDecoder(process.Output)}, nil
}

func (w *worker) ask(question request) (answer response, err error) {
	defer time.AfterFunc(patience, w.process.Kill).Stop()
	if err = w.requests.Encode(question); err == nil {
		err = w.responses.Decode(&answer)
	}
	return answer, err
}
