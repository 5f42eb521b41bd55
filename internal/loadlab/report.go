package loadlab

import (
	"time"

	"github.com/locklab-dev/locklab/internal/engine/keyspace"
)

// ShopNames are the two shops, in the order of Report.Shops.
var ShopNames = [...]string{"A", "B"}

// ShopState is what has become of a shop.
type ShopState string

// The states of a shop.
const (
	Starting ShopState = ""
	Selling  ShopState = "selling"
	Targeted ShopState = "targeted" // it gets a fault as soon as it holds the lock
	Frozen   ShopState = "frozen"
	Dead     ShopState = "dead"
)

// Ending is why a load ended. It is empty while the load runs.
type Ending string

// The endings.
const (
	Done     Ending = "done"    // every request was answered
	Stalled  Ending = "stalled" // nobody will ever get the lock
	TimedOut Ending = "timed-out"
	Canceled Ending = "canceled"
	Failed   Ending = "failed" // Report.Error says why
)

// Sample holds the totals at one moment of a load.
type Sample struct {
	At       time.Duration
	Stock    int
	Sold     int           // sales that a shop confirmed to its client
	Answered int           // requests, whatever the answer
	Commands int64         // sent by the shops; a script counts as one
	Waited   time.Duration // in Lock or on aborted tries, by all the answered requests
}

// Since returns what happened between an earlier sample and this one.
func (s Sample) Since(earlier Sample) Sample {
	s.At -= earlier.At
	s.Sold -= earlier.Sold
	s.Answered -= earlier.Answered
	s.Commands -= earlier.Commands
	s.Waited -= earlier.Waited
	return s
}

// PerSecond is the rate of sales.
func (s Sample) PerSecond() float64 { return ratio(float64(s.Sold), s.At.Seconds()) }

// CommandsPerSale is 0 when nothing was sold.
func (s Sample) CommandsPerSale() float64 { return ratio(float64(s.Commands), float64(s.Sold)) }

// MeanWait is how long a request spent in Lock.
func (s Sample) MeanWait() time.Duration {
	return time.Duration(ratio(float64(s.Waited), float64(s.Answered)))
}

func ratio(a, b float64) float64 {
	if b == 0 {
		return 0
	}
	return a / b
}

// Strike is a fault that was applied to a shop.
type Strike struct {
	At    time.Duration
	Shop  string
	Fault Fault
}

// Report is all that the driver knows of a load.
type Report struct {
	Sample
	WorstWait time.Duration
	Unsold    int // requests answered with "sold out" or an error
	CutOff    int // requests that died with a shop, and were sent to the other
	Aborts    int // transactions that ran nothing, in the requests that were answered
	Hops      int // times that a request found its segment empty, and moved to the next
	// FirstEmpty is when a segment was first seen empty while another was not. Its At is 0 until then.
	FirstEmpty Sample
	LockIsFree bool // in a load that stalled
	Shops      [len(ShopNames)]ShopState
	Strikes    []Strike
	Redis      string // its product and version
	Ending     Ending
	Error      string
	Outage     keyspace.Outage // of its Redis, if it failed and that has one
}

// Run is one load, running or over.
type Run struct {
	Number   int // from 1
	Settings Settings
	Report
	Samples []Sample // from the start, oldest first
}

// Counted reports whether the figures can be trusted. A load that failed could not read the stock a last time.
func (r Run) Counted() bool { return r.Ending != Failed }

// Lost counts the sales that the stock does not show. A sale that was cut off
// was never confirmed, so it cannot be among them.
func (r Run) Lost() int { return max(0, r.surplus()) }

// Unconfirmed counts the items that left the stock with no client being told.
func (r Run) Unconfirmed() int { return max(0, -r.surplus()) }

func (r Run) surplus() int {
	if !r.Counted() {
		return 0
	}
	return r.Stock + r.Sold - r.Settings.Stock
}
