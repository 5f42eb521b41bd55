package sim

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/locklab-dev/locklab/internal/engine/console"
)

// Check returns what is out of range.
func (p Params) Check() error {
	err := cmp.Or(
		countIn("clients", len(p.Clients), 0, MaxClients),
		countIn("threads", p.Workers(), 1, MaxThreads),
		durationIn("ttl", p.TTL, time.Millisecond),
		durationIn("retry", p.Retry, 0),
		durationIn("renew", p.RenewEvery, time.Millisecond),
	)
	for _, c := range p.Clients {
		err = cmp.Or(err, durationIn("arrive", c.Arrive, 0), durationIn("work", c.Work, 0), countIn("sales", c.Sales, 1, MaxSales))
	}
	return err
}

// CheckMoves returns what makes a move meaningless in any run with these parameters.
func (p Params) CheckMoves(moves []Move) error {
	if len(moves) > MaxMoves {
		return ErrTooManyMoves
	}
	for _, m := range moves {
		if err := cmp.Or(p.checkAction(m.Action), p.checkPlace(m.Place)); err != nil {
			return err
		}
	}
	return nil
}

func (p Params) checkAction(a Action) error {
	shape, known := Shapes[a.Kind]
	switch {
	case !known, !shape.Timed && a.Duration != 0, !shape.Worded && a.Text != "" && (a.Kind != Step || !isOrdinal(a.Text)):
		return &ActionError{a.Kind}
	case !p.has(shape.Target, a.Target), a.Target == Replica && shape.Target == ThreadTarget && a.Kind != Step:
		return &TargetError{a.Target}
	case shape.Timed:
		return CheckDuration(a.Duration)
	case shape.Worded:
		_, err := console.Parse(a.Text)
		return err
	}
	return nil
}

// CheckDuration returns an error if a move cannot last that long.
func CheckDuration(d time.Duration) error { return durationIn("duration", d, time.Millisecond) }

func (p Params) checkPlace(place Place) error {
	owner := WorkerTarget
	if place.Landmark == RunStart {
		owner = NoTarget
	} else if !slices.Contains(threadLandmarks, place.Landmark) {
		return &LandmarkError{place.Landmark}
	}
	if !p.has(owner, place.Thread) {
		return &TargetError{place.Thread}
	}
	return cmp.Or(
		countIn("occurrence", place.Occurrence, 1, MaxSteps),
		countIn("commands", place.Commands, 0, MaxSteps),
		countIn("delay", int(place.Delay.Milliseconds()), 0, int(MaxTime.Milliseconds())),
	)
}

func (p Params) has(kind TargetKind, target string) bool {
	if kind == NoTarget {
		return target == ""
	}
	// Any node may be named, since the other version may have more of them.
	if kind == NodeTarget || kind == ThreadTarget && target == Replica {
		return target == Replica || slices.Contains(nodeNames(maxNodes), target)
	}
	workers := p.Workers()
	if kind == ServiceTarget {
		workers = 1 // a service has the name of its first
	}
	if worker, ordinal, found := strings.Cut(target, timerSuffix); found && kind == ThreadTarget && isOrdinal(ordinal) {
		target = worker
	}
	for service := range min(len(p.Clients), MaxClients) {
		for i := range min(workers, MaxThreads) {
			if target == WorkerName(service, i) {
				return true
			}
		}
	}
	return false
}

func countIn(name string, n, least, most int) error {
	if n < least || n > most {
		return &RangeError[int]{name, n, least, most}
	}
	return nil
}

func durationIn(name string, d, least time.Duration) error {
	if d < least || d > MaxDuration || d%time.Millisecond != 0 {
		return &RangeError[time.Duration]{name, d, least, MaxDuration}
	}
	return nil
}
