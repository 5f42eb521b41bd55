package goeval

import (
	"math"
	"time"
)

// roundUp gives a delay in the engine's whole milliseconds. Go promises to wait at least as long as it is asked to.
func roundUp(d time.Duration) time.Duration {
	return (min(d, math.MaxInt64/2) + time.Millisecond - 1).Truncate(time.Millisecond)
}

func clockNow(t *thread, _, results []cell) {
	var now time.Time
	t.park(func() { now = t.clock.Now() })
	t.now, results[0] = now, cell{ref: now}
}

// skew is what package time adds to the clock: a few microseconds, which differ between workers.
// Real threads all but never read the same time, and some locks use it as their token.
func (t *thread) skew() time.Duration {
	return time.Duration(t.config.Ordinal*t.config.Workers+t.worker.id) * time.Microsecond
}

func timeNow(t *thread, args, results []cell) {
	clockNow(t, args, results)
	results[0] = cell{ref: t.now.Add(t.skew())}
}

func clockSleep(t *thread, args, _ []cell) {
	t.rest(func() { t.clock.Sleep(time.Duration(args[0].n)) })
}

func timeSleep(t *thread, args, _ []cell) {
	t.rest(func() { t.clock.Sleep(roundUp(time.Duration(args[0].n))) })
}

func clockJitter(t *thread, args, results []cell) {
	results[0] = cell{n: int64(t.clock.Jitter(time.Duration(args[0].n)))}
}

// alarmClock returns the time, for setting or looking at an alarm. No time passes while a thread runs.
func (t *thread) alarmClock() time.Time {
	if t.now.IsZero() {
		var now time.Time
		t.park(func() { now = t.runtime.AlarmClock() })
		t.now = now
	}
	return t.now
}

func until(t *thread, deadline time.Time) time.Duration {
	return deadline.Sub(t.alarmClock().Add(t.skew()))
}

// deadline is when a context ends.
type deadline time.Time

func deadlineIn(t *thread, args, results []cell) {
	results[0] = cell{ref: deadline(t.alarmClock().Add(roundUp(time.Duration(args[0].n))))}
}

func timeOfDeadline(t *thread, args, results []cell) {
	results[0] = cell{ref: time.Time(args[0].ref.(deadline)).Add(t.skew())}
}

// alarm is what makes a channel a timer's or a ticker's. A thread that waits for one blocks with a
// time-out, so the engine sees a retry that waits for a timer just as it sees one that sleeps.
type alarm struct {
	due    time.Time // zero while it is stopped
	period time.Duration
	// rung is set once a thread has seen that it was due, at rungAt, until one receives from it.
	rung   bool
	rungAt time.Time
	// delay stands in for due in an alarm that only its own select can see. That saves reading the clock.
	delay time.Duration
}

func newAlarm(t *thread, _, results []cell) {
	results[0] = t.newChannel(0)
	results[0].channel().alarm = &alarm{}
}

// privateAlarm is time.After, where one select is all that uses the result.
func privateAlarm(t *thread, args, results []cell) {
	delay := roundUp(time.Duration(args[0].n))
	results[0] = t.newChannel(0)
	results[0].channel().alarm = &alarm{delay: max(delay, 0), rung: delay <= 0}
}

func setAlarm(t *thread, args, results []cell) {
	due := t.alarmClock().Add(roundUp(max(time.Duration(args[1].n), 0)))
	stopAlarm(t, args, results)
	c := args[0].channel()
	*c.alarm = alarm{due: due, period: roundUp(time.Duration(args[2].n))}
	// Those who wait for it have to work out their time-outs again.
	for len(c.receivers) > 0 {
		t.wake(c.receivers[0].of, nil)
	}
}

func stopAlarm(_ *thread, args, results []cell) {
	a := args[0].channel().alarm
	results[0], *a = boolCell(a.rung || !a.due.IsZero()), alarm{}
}

// ring is for an alarm that is due. A ticker leaves out the ticks that it has missed.
func (a *alarm) ring(now time.Time) {
	due := a.due
	if !a.rung {
		a.rung, a.rungAt = true, due
	}
	if a.due = (time.Time{}); a.period > 0 {
		a.due = due.Add(now.Sub(due).Truncate(a.period) + a.period)
	}
}

func (a *alarm) take() cell {
	value := cell{ref: a.rungAt}
	a.rung, a.rungAt = false, time.Time{}
	return value
}

// checkAlarms rings those of a select's alarms that are due. It returns the one
// that is next and how long it has to go, or nil and 0.
func (t *thread) checkAlarms(s *selection) (next *alarm, wait time.Duration) {
	var set []*alarm
	for _, c := range s.cases {
		if c.channel != nil && c.channel.alarm != nil && (c.channel.alarm.delay > 0 || !c.channel.alarm.due.IsZero()) {
			set = append(set, c.channel.alarm)
		}
	}
	if len(set) == 1 && set[0].delay > 0 {
		return set[0], set[0].delay
	}
	for _, a := range set {
		now := t.alarmClock()
		if a.delay > 0 {
			a.due, a.delay = now.Add(a.delay), 0
		}
		switch left := a.due.Sub(now); {
		case a.due.IsZero(): // another thread stopped it while this one read the clock
		case left <= 0:
			a.ring(now)
		case next == nil || left < wait:
			next, wait = a, left
		}
	}
	return next, wait
}
