package process

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/locklab-dev/locklab/internal/engine/memo"
)

// The first service's thread numbers. Each later service counts on from them.
const (
	firstWorkerNumber = 31
	firstTimerNumber  = 54
)

// numberGap is how far the numbers of a service's next worker, and of its timers, are from the last.
const numberGap = 10

// Identity is how a service and its threads are known to Redis.
type Identity struct {
	// UUID is cut to its first group so that it fits on a phone. It begins with
	// the service's letter, so that a reader can tell whose it is.
	UUID                      string
	WorkerNumber, TimerNumber int
	Ordinal                   int
}

// OfWorker returns the identity with the thread numbers of one of the service's workers.
func (id Identity) OfWorker(index int) Identity {
	id.WorkerNumber += numberGap * index
	id.TimerNumber += numberGap * index
	return id
}

// Name returns the letter of the service with the given index.
func Name(service int) string { return string(rune('A' + service)) }

// Identify gives a service a new identity for each restart.
func Identify(service, restarts int) Identity {
	identity, _ := identities.Get([2]int{service, restarts}, func() (Identity, error) { return newIdentity(service, restarts), nil })
	return identity
}

// identities spares each frame of each run a hash and a string of its own.
var identities = memo.New[[2]int, Identity](100)

func newIdentity(service, restarts int) Identity {
	sum := sha256.Sum256(fmt.Append(nil, Name(service), restarts))
	return Identity{
		UUID:         fmt.Sprintf("%s%x", strings.ToLower(Name(service)), sum)[:8],
		WorkerNumber: firstWorkerNumber + service,
		TimerNumber:  firstTimerNumber + service,
		Ordinal:      service,
	}
}
