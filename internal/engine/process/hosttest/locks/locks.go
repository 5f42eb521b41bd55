// Package locks has the small locks that the hosts' contract runs. Each file
// stands alone, so that a host may be given either its function or its text.
// A comment such as "// at: set" names a line that a test expects a thread to be on.
package locks

import (
	"embed"
	"regexp"

	"github.com/locklab-dev/locklab/lock/stages"
)

//go:embed *.go
var files embed.FS

// Lock is one lock, compiled and as text.
type Lock struct {
	Name string // its file, without ".go"
	New  stages.Constructor
}

// The locks.
var (
	Retry     = Lock{"retry", newRetry}
	Counting  = Lock{"counting", newCounting}
	Watchdog  = Lock{"watchdog", newWatchdog}
	Told      = Lock{"told", newTold}
	Deadline  = Lock{"deadline", newDeadline}
	Recursive = Lock{"recursive", newRecursive}
	Panics    = Lock{"panics", newPanics}
	Numbered  = Lock{"numbered", newNumbered}
	Guarded   = Lock{"guarded", newGuarded}
	Handover  = Lock{"handover", newHandover}
	Listening = Lock{"listening", newListening}
	Watching  = Lock{"watching", newWatching}
	Sharing   = Lock{"sharing", newSharing}
)

// All has every lock.
var All = []Lock{Retry, Counting, Watchdog, Told, Deadline, Recursive, Panics, Numbered, Guarded, Handover, Listening, Watching, Sharing}

var constructor = regexp.MustCompile(`(?m)^func new\w+\(`)

// Source returns the lock's file with its constructor renamed to New, as a student's has it.
func (l Lock) Source() string {
	text, _ := files.ReadFile(l.Name + ".go") // embedded
	return constructor.ReplaceAllString(string(text), "func New(")
}
