package java

import (
	"cmp"
	"path"
	"strings"
	"time"

	"github.com/locklab-dev/locklab/internal/engine/process"
	"github.com/locklab-dev/locklab/internal/student/source"
)

// The records of a reply, as Reporter.java writes them.
const (
	snapshotRecord = iota + 1
	endRecord
	failureRecord
)

// maxSent bounds the different strings that the services of one run or search may send, since they are all kept.
const maxSent = 4 << 20

// snapshotReader reads one host's replies. A string, a command or a stack comes once, and by its number after that.
type snapshotReader struct {
	*wire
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
		case failureRecord:
			file, line, key, text := r.string(), r.int(), r.string(), r.string()
			return snapshots, source.Problems{source.At(file, line, 0, key, "text", text)}
		case endRecord:
			return snapshots, nil
		default:
			r.err = cmp.Or(r.err, errGarbled)
			return nil, r.err
		}
	}
}

func (r *snapshotReader) snapshot() process.Snapshot {
	worker := process.Worker{Progress: process.Progress{
		Phase: process.Phase(r.int()), LockCalls: r.int(), Locked: r.int(), UnlockCalls: r.int(),
		Sales: r.int(), Error: r.numberedString(), FailedIn: process.Phase(r.int()),
	}}
	s := process.Snapshot{Panic: r.numberedString(), Methods: r.methods}
	holds := r.int()
	for range holds {
		if lost := r.bool(); !lost {
			worker.Holds = process.Exclusive
		}
		worker.Token = r.long()
	}
	worker.Told = holds > 0 && !worker.Believes()
	s.Workers = []process.Worker{worker}

	for line := range strings.Lines(r.string()) {
		s.Printed = append(s.Printed, process.Print{Text: strings.TrimRight(line, "\r\n")})
	}
	if full := r.bool(); full && len(s.Printed) > 0 {
		s.Printed[len(s.Printed)-1].Last = true
	}

	s.Threads = make([]process.Thread, r.int())
	for i := range s.Threads {
		t := &s.Threads[i]
		t.ID, t.Wants, t.Node = r.int(), process.Want(r.int()), r.numberedString()
		t.Command = r.command()
		t.Delay, t.Stack = time.Duration(min(r.long(), maxDelay.Milliseconds()))*time.Millisecond, r.stack()
	}
	return s
}

// maxDelay outlasts any run. A sleep of Long.MAX_VALUE milliseconds would overflow a Duration.
const maxDelay = 365 * 24 * time.Hour

func (r *snapshotReader) numberedString() string {
	number := r.int()
	if number == len(r.strings) {
		r.strings = append(r.strings, r.string())
		r.size += len(r.strings[number])
	}
	return r.strings[number]
}

func (r *snapshotReader) command() []string {
	number := r.int()
	if number == len(r.commands) {
		var words []string
		for range r.int() {
			words = append(words, r.numberedString())
		}
		r.commands = append(r.commands, words)
	}
	return r.commands[number]
}

func (r *snapshotReader) stack() process.Stack {
	number := r.int()
	if number == len(r.stacks) {
		var s process.Stack
		for range r.int() {
			line := process.Line{File: r.numberedString(), Number: r.int()}
			method, offset := r.numberedString(), r.int()
			s.Place = s.Place.Text(line.File).Int(int64(line.Number)).Text(method).Int(int64(offset))
			if !strings.Contains(line.File, "/") {
				line.File = path.Join(r.folder, line.File)
			}
			s.Resolved = append(s.Resolved, line)
		}
		r.stacks = append(r.stacks, s)
	}
	s := r.stacks[number]
	s.Recursion = r.int()
	return s
}
