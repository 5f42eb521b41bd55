package process

import (
	"time"

	"github.com/locklab-dev/locklab/internal/engine/digest"
)

// Host is where services' code runs: compiled into this program, in a child
// process, or in an interpreter. Package hosttest has the tests that a host must pass.
//
// A host only reports what the code does. It keeps no account of retries.
type Host interface {
	// Advance returns the snapshot after the last answer, or one for each answer
	// if the call asks for that. It stops before an answer whose thread does not exist.
	Advance(Call) ([]Snapshot, error)
	// Close ends every thread.
	Close()
}

// Call asks a host to run one service's code a little further.
type Call struct {
	Config  Config // its UUID says which service
	Restart bool   // start the service again, before the answers
	Answers []Answer
	// Each asks for a snapshot after every answer. Their stacks need no lines.
	Each bool
}

// Config is everything that a service's behaviour depends on, code and answers aside.
type Config struct {
	Identity
	Key                    string
	LockNodes              []string
	TTL, Retry, RenewEvery time.Duration
	Workers                int
	// Each worker makes Sales sales, which are given Work and Input.
	Sales int
	Work  time.Duration
	Input string
}

// Answer resumes one thread, which runs until it parks again or ends.
type Answer struct {
	Position int // of the thread, in the latest snapshot's Threads
	// Reply is Redis's own bytes, or empty when the node is out of reach. For a
	// Message it is the text that was published on Channel.
	Reply, Channel string
	Now            time.Duration // since the run began, for a Reading
	Way            int           // which of the thread's Ways it takes, from 0
	// TimedOut says that a command got no reply in time, or that the Delay of a Block or a Message has passed.
	TimedOut bool
}

// digest covers what a thread is told, apart from the time.
func (a Answer) digest(sum digest.Sum) digest.Sum {
	if sum = sum.Text(a.Reply).Int(int64(a.Way)).Bool(a.TimedOut); a.Channel != "" {
		sum = sum.Text(a.Channel)
	}
	return sum
}
