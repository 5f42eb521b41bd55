package process

import (
	"context"
	"slices"
	"time"
)

// RoundTrip is what a retry with no sleep costs, since commands take no time.
const RoundTrip = time.Millisecond

// epoch is the time of day at which every run starts.
var epoch = time.Date(2030, time.January, 1, 0, 0, 0, 0, time.UTC)

// SinceStart returns a time of day as a time of the run.
func SinceStart(t time.Time) time.Duration { return t.Sub(epoch) }

// clock is the virtual stages.Clock.
type clock struct{ *instance }

func (k clock) Now() time.Time {
	return epoch.Add(k.ask(Thread{Wants: Reading}).Now)
}

func (k clock) Sleep(d time.Duration) {
	k.ask(Thread{Wants: Sleep, Delay: WholeMilliseconds(d)})
}

func (k clock) AfterFunc(d time.Duration, f func(context.Context)) func() bool {
	timer := k.startBackground(WholeMilliseconds(d), f)
	return func() bool {
		pending := timer.next == nil && slices.Contains(k.threads, timer)
		if pending {
			k.remove(timer)
		}
		return pending
	}
}

// Jitter is fixed for each service: a draw that changed between tries would be
// hidden state, and two states that look equal could then behave differently.
func (k clock) Jitter(limit time.Duration) time.Duration {
	fifths := [...]int{3, 1, 4, 0, 2}
	return limit / 5 * time.Duration(fifths[k.config.Ordinal%len(fifths)])
}

func (k clock) work(d time.Duration) {
	k.ask(Thread{Wants: Work, Delay: WholeMilliseconds(d)})
}

// WholeMilliseconds rounds a delay as Redis counts time. It is never 0, so that a loop always moves the clock.
func WholeMilliseconds(d time.Duration) time.Duration {
	return max(d.Truncate(time.Millisecond), RoundTrip)
}
