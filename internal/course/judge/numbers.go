package judge

import (
	"context"
	"slices"
	"time"

	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/engine/process"
	"github.com/locklab-dev/locklab/internal/engine/sim"
)

// usualLease is the TTL that properties are written for.
const usualLease = 3 * time.Second

// Numbers are what a lock is judged with.
type Numbers struct {
	// Params has one service, whose work is a third of the lease.
	sim.Params
	Lease time.Duration // how long the lock's key really lasts
}

// For returns the parameters with a number of like services.
func (n Numbers) For(clients int) sim.Params {
	params := n.Params
	params.Clients = slices.Repeat(n.Clients, clients)
	return params
}

// stretch turns a time that goes with the usual lease into one that goes with this.
func (n Numbers) stretch(d time.Duration) time.Duration {
	return min(time.Duration(float64(d)*float64(n.Lease)/float64(usualLease)).Round(time.Millisecond), sim.MaxDuration)
}

// NumbersFor returns the numbers for the version on show. A lock from elsewhere may
// have a TTL of its own, so they go with the lease that it is seen to take.
func (j *Judge) NumbersFor(ctx context.Context, link links.Link) (Numbers, error) {
	version := link.Version(link.Single())
	given := version.Params(1)
	if !version.Own() {
		return Numbers{given, given.TTL}, nil
	}
	lease, err := j.leaseOf(ctx, link.Afresh(given))
	if err != nil || lease == given.TTL {
		return Numbers{given, given.TTL}, err
	}
	own := version.ParamsWithTTL(1, lease)
	if again, err := j.leaseOf(ctx, link.Afresh(own)); err != nil || again == lease {
		return Numbers{own, lease}, err
	}
	// It works its lease out from the TTL that it is given, which must therefore stay.
	given.Clients = own.Clients
	return Numbers{given, lease}, nil
}

// leaseOf returns the first TTL that a lone service sets. A lock that sets none may keep
// its deadline in the value, so then it is how long a rival waits for a holder that has crashed.
func (j *Judge) leaseOf(ctx context.Context, link links.Link) (time.Duration, error) {
	link.Clients = []sim.Client{{Work: time.Millisecond, Sales: 1, Input: link.Clients[0].Input}}
	story, err := j.replay(ctx, link)
	if err != nil {
		return 0, err
	}
	for _, frame := range story.Run.Frames {
		if ttl := frame.Lock().TTL; ttl > 0 {
			return min(ttl, sim.MaxDuration), nil
		}
	}
	if story.Run.Last().Sold == 0 {
		return link.TTL, nil
	}
	link.Clients = slices.Repeat(link.Clients, 2)
	link.Moves = []sim.Move{{Action: sim.Action{Kind: sim.Crash, Target: "A"}, Place: sim.Place{Anchor: sim.Anchor{Thread: "A", Landmark: sim.ReadData, Occurrence: 1}}}}
	if story, err = j.replay(ctx, link); err != nil {
		return 0, err
	}
	var lastRefused time.Duration
	for _, frame := range story.Run.Frames {
		if e := frame.Event(sim.Retried); e != nil {
			lastRefused = e.LastAt
		}
		if frame.Worker("B").Believes && lastRefused > process.RoundTrip {
			return min(lastRefused, sim.MaxDuration), nil
		}
	}
	return link.TTL, nil
}
