package java

import (
	"cmp"
	"path"
	"strings"
	"time"

	"github.com/locklab-dev/locklab/internal/engine/digest"
	"github.com/locklab-dev/locklab/internal/engine/process"
	"github.com/locklab-dev/locklab/internal/student/source"
)

// The records of a reply, as Reporter.java writes them.
const (
	snapshotRecord = iota + 1
	endRecord
	failureRecord
	caveatRecord
)

// maxSent bounds the different strings that the services of one run or search may send, since they are all kept.
const maxSent = 4 << 20

// snapshotReader reads one host's replies. A string, a command or a stack comes once, and by its number after that.
type snapshotReader struct {
	*wire
	program  *Program
	folder   string
	methods  *process.Methods
	strings  []string
	commands [][]string
	stacks   []process.Stack
	size     int
}

func (r *snapshotReader) readReply(expected int) ([]process.Snapshot, error) {
	snapshots := make([]process.Snapshot, 0, expected)
	for {
		switch r.int() {
		case snapshotRecord:
			snapshots = append(snapshots, r.snapshot())
		case caveatRecord:
			r.program.addCaveat(r.remark())
		case failureRecord:
			return snapshots, refuse(source.Problems{r.remark()})
		case endRecord:
			return snapshots, nil
		default:
			r.err = cmp.Or(r.err, errGarbled)
			return nil, r.err
		}
	}
}

func (r *snapshotReader) remark() *source.Problem {
	file, line, key, text := r.string(), r.int(), r.string(), r.string()
	if key == "java.no-stand-in" {
		return refusal(file, line, text)
	}
	return source.At(file, line, 0, key, "text", text)
}

func readList[T any](w *wire, read func() T) []T {
	n := w.length()
	if n == 0 {
		return nil
	}
	items := make([]T, n)
	for i := range items {
		items[i] = read()
	}
	return items
}

func (r *snapshotReader) snapshot() process.Snapshot {
	s := process.Snapshot{
		Workers: readList(r.wire, r.worker), Threads: readList(r.wire, r.thread), Subscribers: readList(r.wire, r.int),
		Panic: r.numberedString(), Methods: r.methods,
	}
	for line := range strings.Lines(r.string()) {
		s.Printed = append(s.Printed, process.Print{Text: strings.TrimRight(line, "\r\n")})
	}
	if full := r.bool(); full && len(s.Printed) > 0 {
		s.Printed[len(s.Printed)-1].Last = true
	}
	s.Memory, s.Times = digest.Sum(r.long()), readList(r.wire, func() time.Duration { return time.Duration(r.long()) })
	return s
}

func (r *snapshotReader) worker() process.Worker {
	return process.Worker{
		Progress: process.Progress{
			Phase: process.Phase(r.int()), LockCalls: r.int(), Locked: r.int(), UnlockCalls: r.int(),
			Sales: r.int(), Error: r.numberedString(), FailedIn: process.Phase(r.int()),
		},
		Holds: process.Mode(r.int()), Told: r.bool(), Token: r.long(),
	}
}

// awaited is in the order of Wait.On.
var awaited = []process.Awaited{process.OnMutex, process.OnChannel, process.OnQueue, process.OnThread}

func (r *snapshotReader) thread() process.Thread {
	t := process.Thread{
		ID: r.int(), For: r.int(), Wants: process.Want(r.int()), Node: r.numberedString(), Command: r.command(), Subscriber: r.int(),
		Delay: time.Duration(min(r.long(), maxDelay.Milliseconds())) * time.Millisecond, Ways: r.int(), Stack: r.stack(),
	}
	if t.Wants == process.Message {
		t.Awaits = process.OnMessage
	}
	if t.Wants == process.Block {
		t.Awaits, t.Behind = lookUp(r.wire, awaited, r.int()), readList(r.wire, r.int)
	}
	return t
}

// lookUp returns an item of a table. A number that is not in it is the wire's error.
func lookUp[T any](w *wire, table []T, number int) (item T) {
	if number < 0 || number >= len(table) {
		w.err = cmp.Or(w.err, errGarbled)
		return item
	}
	return table[number]
}

// maxDelay outlasts any run. A sleep of Long.MAX_VALUE milliseconds would overflow a Duration.
const maxDelay = 365 * 24 * time.Hour

func (r *snapshotReader) numberedString() string {
	number := r.int()
	if number == len(r.strings) {
		r.strings = append(r.strings, r.string())
		r.size += len(r.strings[number])
	}
	return lookUp(r.wire, r.strings, number)
}

func (r *snapshotReader) command() []string {
	number := r.int()
	if number == len(r.commands) {
		r.commands = append(r.commands, readList(r.wire, r.numberedString))
	}
	return lookUp(r.wire, r.commands, number)
}

func (r *snapshotReader) stack() process.Stack {
	number := r.int()
	if number == len(r.stacks) {
		var s process.Stack
		for _, index := range readList(r.wire, r.int) {
			line, folder := lookUp(r.wire, r.program.places, index).Line, r.folder
			if index < len(r.program.toolchain.salePlaces) {
				folder = path.Base(salesFolder)
			}
			line.File = path.Join(folder, line.File)
			s.Place, s.Resolved = s.Place.Text(line.File).Int(int64(index)), append(s.Resolved, line)
		}
		r.stacks = append(r.stacks, s)
	}
	s := lookUp(r.wire, r.stacks, number)
	s.Recursion = r.int()
	return s
}
