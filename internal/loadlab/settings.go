package loadlab

import (
	"cmp"
	"fmt"
	"time"

	"github.com/locklab-dev/locklab/internal/i18n"
)

// The limits of one load.
const (
	MaxStock    = 50_000
	MaxClients  = 500
	MaxSegments = 50
	MaxRetry    = time.Second
	MaxWork     = 100 * time.Millisecond
	MinTTL      = 100 * time.Millisecond
	MaxTTL      = 30 * time.Second
	TimeLimit   = 2 * time.Minute
)

// Fault is something done to a shop while it holds the lock.
type Fault string

// The faults. The zero Fault is none.
const (
	Kill   Fault = "kill"
	Freeze Fault = "freeze"
)

// Settings describe one load. There are as many requests as items.
type Settings struct {
	Version string
	Stock   int
	Clients int
	Retry   time.Duration // a waiter's sleep between two tries, on average
	Work    time.Duration // a sale's pause between its read and its write
	TTL     time.Duration
	// Segments is how many parts the stock is split into, each with a lock of its own. 0 stands for 1.
	Segments int
	// Fault strikes shop A once a third of the requests have been sent.
	Fault Fault
}

// Defaults returns the classic test. Its sales do no work, since at one holder
// at a time even a millisecond each would cap them below 1,000 a second. With a
// shorter retry sleep, the waiters' scripts alone would swamp the embedded Redis.
func Defaults() Settings {
	return Settings{Version: "renewal", Stock: 5000, Clients: 100, Segments: 1, Retry: 200 * time.Millisecond, TTL: 3 * time.Second}
}

// FreezeTime outlasts the lease, so that the other shop gets to sell meanwhile.
func (s Settings) FreezeTime() time.Duration { return s.TTL + 2*time.Second }

func (s Settings) check() error {
	_, unknown := findCode(s.Version)
	for _, err := range []error{
		unknown,
		within("stock", s.Stock, 1, MaxStock),
		within("clients", s.Clients, 1, MaxClients),
		within("segments", cmp.Or(s.Segments, 1), 1, MaxSegments),
		within("retry", s.Retry, 0, MaxRetry),
		within("work", s.Work, 0, MaxWork),
		within("ttl", s.TTL, MinTTL, MaxTTL),
	} {
		if err != nil {
			return err
		}
	}
	if s.Fault == "" {
		return nil
	}
	return s.Fault.check()
}

func (f Fault) check() error {
	switch {
	case f != Kill && f != Freeze:
		return i18n.NewError("error.request")
	case f == Freeze && !CanFreeze:
		return i18n.NewError("load.error.no-freeze")
	}
	return nil
}

func within[N int | time.Duration](name string, value, least, most N) error {
	if value < least || value > most {
		return i18n.NewError("load.error.range."+name, "value", fmt.Sprint(value), "min", fmt.Sprint(least), "max", fmt.Sprint(most))
	}
	return nil
}
