package admit

import (
	"sync/atomic"
	"time"
)

const (
	// workSlice is how long a job works before it considers a rest.
	workSlice = 2 * time.Millisecond
	// shortRest is for a job that a page is waiting for. Any sleep lets the runtime poll
	// the network, which it otherwise does only every 10 ms while all cores are busy.
	shortRest = workSlice / 2
	// longestRest leaves a job a tenth of a core, however many people are clicking.
	longestRest = 9 * workSlice
	// clickCost is the time on one core that is set aside for a click.
	clickCost = 2 * time.Millisecond
)

// pace makes a job give way to people who are clicking, since goroutines have no priorities.
type pace struct {
	clicks  *atomic.Int64
	counted int64
	began   time.Time // of the current slice of work
}

func newPace(clicks *atomic.Int64) pace { return pace{clicks, clicks.Load(), time.Now()} }

// due returns how long to rest now. That is 0 until a slice of work is over, and
// then depends on the clicks since the last slice ended.
func (p *pace) due() time.Duration {
	clicks := p.clicks.Load()
	if clicks == p.counted || time.Since(p.began) < workSlice {
		return 0
	}
	rest := restFor(clicks-p.counted, Cores)
	p.counted = clicks
	return rest
}

func (p *pace) rest(d time.Duration) {
	time.Sleep(d)
	p.began = time.Now()
}

func restFor(clicks int64, cores int) time.Duration {
	return min(time.Duration(clicks)*clickCost/time.Duration(cores), longestRest)
}
