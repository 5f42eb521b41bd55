package goeval

import (
	"slices"
	"time"

	"github.com/locklab-dev/locklab/internal/engine/digest"
)

// mark numbers a value in the order that a walk first met it. So two heaps of the
// same shape get the same digest, wherever in memory they are.
type mark struct{ walk, number int }

// walker visits all that a machine's code can reach.
type walker struct {
	*machine
	// liveOnly leaves out the registers that can no longer matter, though they take memory.
	liveOnly bool
	pending  []any
	bytes    int
	// sum covers every variable, and where each thread is. It leaves out times, since
	// what matters of them is how far they are from the present.
	sum           digest.Sum
	times, alarms []time.Time
}

func (m *machine) measure() int { return m.walk(false).bytes }

func (m *machine) walk(liveOnly bool) *walker {
	m.walks++
	w := &walker{machine: m, liveOnly: liveOnly}
	for _, global := range m.globals {
		w.visit(global)
	}
	w.cells(m.env)
	for _, t := range m.threads {
		w.thread(t)
	}
	for i := 0; i < len(w.pending); i++ { //nolint:intrange // open adds to the list
		w.open(w.pending[i])
	}
	return w
}

func (w *walker) add(n int) { w.sum = w.sum.Int(int64(n)) }

func (w *walker) thread(t *thread) {
	if w.program.isRandom {
		w.add(t.draws)
		w.add(t.worker.turns)
	}
	if t == w.threads[t.worker.id] {
		w.add(len(t.worker.locks))
		for _, l := range t.worker.locks {
			w.cells([]cell{l.value})
			w.cells(l.held)
		}
	}
	if t.first != nil {
		w.frame(t.first)
	}
	for f := t.top; f != nil; f = f.caller {
		w.frame(f)
	}
	if w.add(-1); t.selection != nil {
		w.selection(t.selection)
	}
}

func (w *walker) selection(s *selection) {
	w.sum = w.sum.Bool(s.woken)
	for _, op := range s.cases {
		w.bytes += operationBytes
		w.sum = w.sum.Bool(op == s.taken).Bool(op.done)
		if w.cells(op.value); op.channel != nil {
			w.visit(op.channel)
		}
	}
}

func (w *walker) channel(c *channel) {
	w.bytes += channelBytes + cap(c.buffer)*cellBytes
	w.sum = w.sum.Int(int64(c.capacity)).Int(int64(len(c.buffer))).Bool(c.closed)
	for _, value := range c.buffer {
		w.cells(value)
	}
	for _, op := range slices.Concat(c.senders, c.receivers) {
		w.visit(op.of.thread)
	}
	if a := c.alarm; a != nil {
		w.sum = w.sum.Int(int64(a.period)).Int(int64(a.delay)).Bool(a.rung)
		w.alarm(a.due)
		w.alarm(a.rungAt)
	}
}

func (w *walker) alarm(at time.Time) {
	if w.sum = w.sum.Bool(at.IsZero()); !at.IsZero() {
		w.alarms = append(w.alarms, at)
	}
}

func (w *walker) frame(f *frame) {
	var site *callSite
	if f.next > 0 && w.liveOnly {
		site = f.fn.steps[f.next-1].call
	}
	if site != nil && site.tail {
		return // so a retry by recursion comes back to the same state
	}
	w.bytes += frameBytes + stackBytes
	w.sum = w.sum.Int(int64(f.fn.id)).Int(int64(f.next)).Bool(f.isDeferred).Bool(f.panicking != nil)
	if f.panicking != nil {
		w.cells([]cell{f.panicking.value})
	}
	if f.deferred != nil {
		w.visit(f.deferred)
	}
	if site == nil {
		w.cells(f.regs)
		return
	}
	for _, s := range site.live {
		w.cells(f.at(s))
	}
}

func (w *walker) cells(cells []cell) {
	w.bytes += len(cells) * cellBytes
	w.add(len(cells))
	for _, c := range cells {
		w.sum = w.sum.Int(c.n)
		w.visit(c.ref)
	}
}

func (w *walker) visit(ref any) {
	switch ref := ref.(type) {
	case nil:
		w.add(0)
	case string:
		w.text(ref, len(ref))
	case *handle:
		if w.text(ref.content, ref.size()); ref.connection != nil {
			w.sum = w.sum.Int(int64(ref.connection.Number())).Bool(ref.connection.ended != nil)
		}
	case deadline:
		w.alarm(time.Time(ref))
	case *channel:
		w.meet(&ref.mark, ref)
	case time.Time:
		w.times = append(w.times, ref)
		w.add(1)
	case *thread:
		w.add(slices.Index(w.threads, ref))
	case *object:
		w.meet(&ref.mark, ref)
	case *box:
		w.meet(&ref.mark, ref)
	case *table:
		w.meet(&ref.mark, ref)
	case *deferStack:
		w.meet(&ref.mark, ref)
	case *closure:
		// One that captures nothing is shared between machines, and must not be marked.
		if w.add(ref.fn.id); len(ref.free) > 0 {
			w.meet(&ref.mark, ref)
		}
	case *cursor:
		w.add(ref.table.index(ref.next))
		w.add(ref.table.index(ref.end))
		w.visit(ref.table)
	}
}

// text reads nothing once the walk is over the limit, since many cells can share one long string.
func (w *walker) text(s string, bytes int) {
	if w.bytes += bytes; w.liveOnly && w.bytes <= maxMemory {
		w.sum = w.sum.Text(s)
	}
}

func (w *walker) meet(m *mark, ref any) {
	if m.walk != w.walks {
		w.pending = append(w.pending, ref)
		*m = mark{w.walks, len(w.pending)}
	}
	w.add(m.number)
}

func (w *walker) open(ref any) {
	w.bytes += headerBytes
	switch ref := ref.(type) {
	case *object:
		w.cells(ref.cells)
	case *box:
		w.add(ref.typ.id)
		w.cells(ref.cells)
	case *channel:
		w.channel(ref)
	case *closure:
		w.cells(ref.free)
	case *table:
		w.add(len(ref.entries))
		w.bytes += cap(ref.entries) * entryBytes
		for _, e := range ref.entries {
			w.cells(e.key)
			w.cells(e.value)
		}
	case *deferStack:
		w.add(len(ref.calls))
		for _, call := range ref.calls {
			w.frame(call)
		}
	}
}
