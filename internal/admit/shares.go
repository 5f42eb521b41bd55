package admit

import (
	"time"

	"github.com/locklab-dev/locklab/internal/engine/memo"
)

// MB is a megabyte, in bytes.
const MB = 1_000_000

const (
	// Default is the budget of a server that was given no other.
	Default = 320 * MB
	// Least is the smallest budget in which every lesson and challenge can be played.
	Least = 128 * MB
)

// parts is how many equal parts a budget has. The caches below take 44, and the lanes the rest.
const parts = 128

// Cache names one of the caches that share the budget.
type Cache int

// The caches.
const (
	Runs         Cache = iota // finished replays
	Results                   // finished searches
	Programs                  // students' compiled locks
	Replies                   // what Redis answered
	Screens                   // rendered steps
	Changes                   // the updates between two screens
	ClassViews                // what a class's followers are shown
	ClassChanges              // the updates between two of those
)

var cacheParts = [...]float64{Runs: 32, Results: 1, Programs: 2, Replies: 4, Screens: 3, Changes: 0.625, ClassViews: 1, ClassChanges: 0.375}

// Room returns the bytes that a cache may hold.
func (q *Queue) Room(cache Cache) int { return q.room[cache] }

// Fits refuses a value that is too large for its cache. Such a value would be worked out again at every use.
func (q *Queue) Fits(cache Cache, bytes int) error {
	if bytes > q.Room(cache) {
		return tooLargeError{q.Room(cache)}
	}
	return nil
}

// NewCache returns an empty cache that keeps within its share. size estimates an entry's bytes.
func NewCache[K comparable, V any](q *Queue, cache Cache, size func(K, V) int) *memo.Cache[K, V] {
	return memo.Weighted(q.Room(cache), size)
}

const (
	// replayWait is how long a replay waits for a slot before it is refused.
	replayWait = 10 * time.Second
	// replayTime is how long any replay may work for.
	replayTime = 10 * time.Second
)

// New returns a queue whose work and caches stay within a number of bytes, which must be at least Least.
func New(bytes int) *Queue {
	part := bytes / parts
	q := &Queue{checks: make(chan struct{}, Cores)}
	for cache, n := range cacheParts {
		q.room[cache] = int(n * float64(part))
	}

	// Most lessons need under 1 MB to replay and none needs 4, while the longest
	// runs that a link can ask for need over 100. Small replays spend part of their
	// time waiting for Redis, so there are two for each core.
	// A lesson that is slow only because the machine is must not lose its place.
	lessons := newLane(2*part, 5*MB, Cores, replayTime)
	small := newLane(2*part, 5*MB/4, 2*Cores, time.Second)
	medium := newLane(2*part, 5*MB, Cores/2, 2*time.Second)
	large := lastLane(48*part, replayTime)
	smallSearches := newLane(6*part, 7*MB, Cores, 3*time.Second)
	smallSearches.rest = longestRest
	q.routes = [...]route{
		Lesson: {[]*lane{lessons, large}, replayWait},
		Replay: {[]*lane{small, medium, large}, replayWait},
		Search: {[]*lane{smallSearches, lastLane(24*part, 30*time.Second)}, 0},
	}
	return q
}

// ForCommand returns the queue of a command that does one thing at a time.
func ForCommand() *Queue { return New(2000 * MB) }

// Unhurried lets the dearest jobs work for minutes, and returns q. Call it before any job starts.
func (q *Queue) Unhurried() *Queue {
	for i := range q.routes {
		r := &q.routes[i]
		r.maxWait, r.lanes[len(r.lanes)-1].time = 0, 5*time.Minute
	}
	return q
}

// WithRoom gives one cache another size, and returns q. Call it before that cache is made.
func (q *Queue) WithRoom(cache Cache, bytes int) *Queue {
	q.room[cache] = bytes
	return q
}

// newLane has a slot for each job of a size that fits in a share, from one up to most.
func newLane(share, bytes, most int, limit time.Duration) *lane {
	return &lane{slots: make(chan struct{}, max(min(share/bytes, most), 1)), bytes: min(bytes, share), time: limit, rest: shortRest}
}

// lastLane divides the whole of its share among its jobs. It has more than one
// only if there is plenty for each, and leaves half the cores for other work.
func lastLane(share int, limit time.Duration) *lane {
	l := newLane(share, 200*MB, Cores/2, limit)
	l.bytes, l.rest = share/cap(l.slots), longestRest
	return l
}
