package java

import (
	"context"
	"errors"
	"path"
	"strconv"
	"time"

	"github.com/locklab-dev/locklab/internal/engine/process"
	"github.com/locklab-dev/locklab/internal/student/source"
)

// Requests, as Runner.java reads them.
const (
	openRequest = iota + 1
	advanceRequest
	closeRequest
)

// Options say how a host runs a program.
type Options struct {
	Sale   string // the name of its class
	Folder string // that the lock's lines are in
	// NumberThreadsApart gives each service's threads numbers of their own, as the lessons do. Real
	// JVMs all count from the same number, which is why a lock needs the service's UUID too.
	NumberThreadsApart bool
}

// host has a JVM to itself, from its first call until it is closed.
type host struct {
	*Program
	Options
	ctx     context.Context
	vm      *jvm
	reader  snapshotReader
	stopped error // why the JVM can no longer be used
}

// NewHost returns a host that runs the program until ctx ends. Once the code passes a limit, its
// error is source.Problems. If its JVM dies, stalls or cannot start, or it needs
// what the stand-ins lack, that is a *notjudged.Error.
func (p *Program) NewHost(ctx context.Context, options Options) process.Host {
	methods := p.lock.methods
	for _, line := range []*process.Line{&methods.Lock, &methods.Unlock} {
		line.File = path.Join(options.Folder, line.File)
	}
	return &host{Program: p, Options: options, ctx: ctx, reader: snapshotReader{program: p, folder: options.Folder, methods: &methods}}
}

func (h *host) Advance(call process.Call) (snapshots []process.Snapshot, err error) {
	if h.stopped != nil {
		return nil, h.stopped
	}
	if h.vm == nil {
		if h.vm, err = h.toolchain.runners.take(h.ctx); err != nil {
			return nil, err
		}
		h.reader.wire = &h.vm.wire
		h.putProgram(&h.vm.wire)
	}
	expected := 1
	if call.Each {
		expected = len(call.Answers)
	}
	lost := h.vm.exchange(func(w *wire) {
		h.putCall(w, call)
		snapshots, err = h.reader.readReply(expected)
	})
	switch {
	case errors.Is(lost, errCodeTooLarge):
		h.stop("java.memory")
	case lost != nil:
		h.stopped = lost
	case h.reader.size > maxSent:
		h.stop("java.too-much-sent", "text", strconv.Itoa(maxSent>>20))
	default:
		return snapshots, err
	}
	return nil, h.stopped
}

func (h *host) stop(key string, pairs ...string) {
	h.stopped = source.Problems{source.At(h.lock.methods.Lock.File, 0, 0, key, pairs...)}
}

func (h *host) putProgram(w *wire) {
	w.putInt(openRequest)
	w.putString(h.Folder, loaderName(path.Join(salesFolder, h.Sale)), h.digest, loaderName(h.lock.name), h.lock.constructor)
	w.putBool(h.lock.bean)
	w.putBool(h.resettable)
	writeList(w, h.places, func(p place) { w.putInt(int(p.seed)) })
	for _, files := range []map[string][]byte{h.classes, h.scripts} {
		w.putInt(len(files))
		for name, data := range files {
			w.putString(name, string(data))
		}
	}
}

func (h *host) putCall(w *wire, call process.Call) {
	config := call.Config
	w.putInt(advanceRequest)
	w.putString(config.UUID)
	if w.putBool(call.Restart); call.Restart {
		numbers := process.Identify(0, 0)
		if h.NumberThreadsApart {
			numbers = config.Identity
		}
		w.putInt(config.Ordinal, config.Workers)
		for i := range config.Workers {
			w.putInt(numbers.OfWorker(i).WorkerNumber, numbers.OfWorker(i).TimerNumber)
		}
		w.putString(config.Key)
		w.putStrings(config.LockNodes)
		for _, d := range []time.Duration{config.TTL, config.Retry, config.RenewEvery, config.Work} {
			w.putLong(int64(d))
		}
		w.putInt(config.Sales)
		w.putString(config.Input)
	}
	w.putBool(call.Each)
	writeList(w, call.Answers, func(a process.Answer) {
		w.putInt(a.Position)
		w.putString(a.Reply, a.Channel)
		w.putLong(int64(a.Now))
		w.putBool(a.TimedOut)
	})
	w.flush()
}

// Close gives the JVM back once every thread has unwound, unless the code may have harmed it.
func (h *host) Close() {
	if h.vm == nil {
		return
	}
	sound := false
	_ = h.vm.exchange(func(w *wire) { // a JVM that fails is not sound
		w.putInt(closeRequest)
		w.flush()
		sound = w.bool()
	})
	if !sound {
		h.vm.kill()
	}
	h.toolchain.runners.giveBack(h.vm)
	h.vm = nil
}
