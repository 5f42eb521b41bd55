package goeval

import (
	"iter"
	"slices"
	"strings"

	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/engine/process"
)

// pausable is a call that can stop half way, and go on later. That turns a lock which takes a callback into
// one with a Lock and an Unlock. It has a stack of its own, and to the host it is still the thread that runs it.
type pausable struct {
	next    func() (struct{}, bool)
	abandon func()
	yield   func(struct{}) bool
	paused  bool
	// pausesAtStock is set in a whole sale until its first command on the stock, and sentToStock once that is on its way.
	pausesAtStock, sentToStock bool
}

func beginCall(t *thread, args, results []cell) {
	call := t.newBackground(t.frameOf(args[0]))
	call.next, call.abandon = iter.Pull(func(yield func(struct{}) bool) {
		defer call.forget()
		first := call.first
		call.first, call.yield = nil, yield
		call.enter(first, nil)
	})
	if t.resume(call); call.paused {
		results[0] = cell{ref: call}
	}
}

func finishCall(t *thread, args, _ []cell) {
	for call := t.notNil(args[0]).ref.(*thread); call.paused; {
		t.resume(call)
	}
}

func (t *thread) resume(call *thread) {
	t.checkUnsealed()
	defer func() { t.running = t }()
	t.running, call.id, call.name, call.now, call.paused = call, t.id, t.name, t.now, false
	_, call.paused = call.next()
	t.now = call.now
}

func pauseCall(t *thread, _, _ []cell) {
	if t.checkUnsealed(); t.yield == nil {
		t.stop(otherGoroutine)
	}
	if !t.yield(struct{}{}) {
		panic(process.Killed{})
	}
}

// unwind ends a call that will never be finished.
func (p *pausable) unwind() {
	if p.paused {
		defer func() { _ = recover() }() // which is the Killed from pauseCall
		p.paused = false
		p.abandon()
	}
}

// The node and the key of the stock, as package shop has them.
const stockNode, stockKey = "stock", "stock"

// useStock sends the service's commands on a key to the shop's stock.
func useStock(t *thread, args, _ []cell) {
	m, given := t.machine, args[0].text()
	t.pausesAtStock = true
	m.runtime.Route(func(request *process.Thread) {
		sender := m.running
		inMulti := sender.inMulti
		sender.inMulti = request.Command[0] == "MULTI" || inMulti && request.Command[0] != "EXEC" && request.Command[0] != "DISCARD"
		keys, _ := keyspace.KeyIndexes(request.Command) // Redis refuses a command that has none to tell
		others := slices.DeleteFunc(slices.Clone(keys), func(i int) bool { return isStock(request.Command[i], given) })
		switch {
		case len(others) == len(keys):
		case len(keys) > 1 || inMulti || request.Command[0] == "WATCH":
			m.fail(mixedStock, sender.position())
		default:
			request.Node, request.Command[keys[0]], sender.sentToStock = stockNode, stockKey, true
		}
	})
}

func isStock(key, given string) bool {
	if given != "" {
		return key == given
	}
	key = strings.ToLower(key)
	return !strings.Contains(key, "lock") && slices.ContainsFunc([]string{"stock", "inventory", "库存"}, func(word string) bool { return strings.Contains(key, word) })
}

// pauseIfAtStock is called once a command has its reply.
func (t *thread) pauseIfAtStock() {
	if t.pausesAtStock && t.sentToStock {
		t.pausesAtStock = false
		pauseCall(t, nil, nil)
	}
}
