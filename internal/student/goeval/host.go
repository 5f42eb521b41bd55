package goeval

import (
	"context"
	"errors"
	"path"
	"slices"

	"github.com/locklab-dev/locklab/internal/engine/digest"
	"github.com/locklab-dev/locklab/internal/engine/process"
)

// run is what the services of one host share.
type run struct {
	ctx    context.Context
	folder string
	live   int // bytes, as each machine last measured them
	// words has each long word that was sent in a command.
	words     map[string]string
	wordBytes int
	paths     map[string]string    // of the files, by name
	spare     map[*function]*frame // see recycle
}

// NewHost returns a host that runs the program under a sale, until ctx ends. Its
// lines are in the given folder. Once the code passes a limit, its error is source.Problems.
func (p *Program) NewHost(ctx context.Context, sale process.Sale, folder string) process.Host {
	shared := &run{ctx: ctx, folder: folder, words: map[string]string{}, paths: map[string]string{}, spare: map[*function]*frame{}}
	return process.NewInterpretingHost(sale, func(runtime process.Runtime) process.Interpreter {
		m := &machine{program: p, run: shared, runtime: runtime, config: runtime.Config()}
		for id := range m.config.Workers {
			m.running = &thread{machine: m, id: id, worker: &worker{id: id}}
			m.threads = append(m.threads, m.running)
		}
		return m
	})
}

func (r *run) line(at position) process.Line {
	if r.paths[at.file] == "" {
		r.paths[at.file] = path.Join(r.folder, at.file)
	}
	return process.Line{File: r.paths[at.file], Number: at.line}
}

func (m *machine) sourceLine(line int) process.Line { return m.run.line(m.program.files.locate(line)) }

// Stack returns the calls of the running thread.
func (m *machine) Stack() process.Stack {
	var s process.Stack
	calls := make([]digest.Sum, 0, 16)
	for f := m.running.top; f != nil; f = f.caller {
		call := digest.Sum(f.fn.id).Int(int64(f.next))
		if m.spent += len(calls) / bytesPerFuel; slices.Contains(calls, call) {
			s.Recursion++
			continue
		}
		calls, s.Place = append(calls, call), s.Place.With(call)
		if line := f.line(); line > 0 && !f.fn.wrapper {
			s.Resolved = append(s.Resolved, m.sourceLine(line))
		}
		// A deferred command is shown where it is written, and not only at the return that sends it.
		if s.Resolved == nil && f.deferredAt > 0 {
			s.Resolved = []process.Line{m.sourceLine(f.deferredAt)}
		}
	}
	// A goroutine that the library runs is shown at the line that made it start one.
	if s.Resolved == nil && m.running.returnedAt > 0 {
		s.Resolved = []process.Line{m.sourceLine(m.running.returnedAt)}
	}
	return s
}

// Describe adds what only the evaluator can see.
func (m *machine) Describe(s *process.Snapshot) error {
	if m.failure != nil {
		return m.failure
	}
	w := m.walk(true)
	if m.spent += w.bytes / bytesPerWalkFuel; w.bytes > maxMemory {
		m.fail(outOfMemory, m.running.position())
	}
	s.Methods, s.Memory = m.methods, w.sum|1 // 0 would mean that it is not known
	s.Printed = m.output.take()
	for _, t := range w.times {
		s.Times = append(s.Times, process.SinceStart(t))
	}
	for _, t := range w.alarms {
		s.Alarms = append(s.Alarms, process.SinceStart(t))
	}
	return m.failure
}

var errClosed = errors.New("the service has been stopped")

// Close makes sure that no more of the code runs, not even from a sale's deferred Unlock.
func (m *machine) Close() {
	m.failure = errClosed
	for _, t := range slices.Clone(m.threads) {
		t.unwind()
	}
	m.setLive(0)
}
