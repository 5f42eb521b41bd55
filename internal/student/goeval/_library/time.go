package time

import "locklab/host"

type Duration int64

const (
	Nanosecond  Duration = 1
	Microsecond Duration = 1e3
	Millisecond Duration = 1e6
	Second      Duration = 1e9
	Minute      Duration = 60e9
	Hour        Duration = 3600e9
)

const (
	RFC3339     = "2006-01-02T15:04:05Z07:00"
	RFC3339Nano = "2006-01-02T15:04:05.999999999Z07:00"
	DateTime    = "2006-01-02 15:04:05"
	TimeOnly    = "15:04:05"
)

type Time struct{ real host.Handle }

func Now() Time
func Sleep(d Duration)

func Since(t Time) Duration { return Now().Sub(t) }
func Until(t Time) Duration { return t.Sub(Now()) }

// An alarm is a channel that has a value once its time has come. It needs no thread.
func newAlarm() chan Time
func setAlarm(c chan Time, d, period Duration) (wasSet bool)
func stopAlarm(c chan Time) (wasSet bool)

// Timer has an alarm, or else a function and the thread that will call it.
type Timer struct {
	C      <-chan Time
	alarm  chan Time
	f      *func() // so that a Timer can be compared
	thread host.Handle
}

func NewTimer(d Duration) *Timer {
	c := newAlarm()
	setAlarm(c, d, 0)
	return &Timer{C: c, alarm: c}
}

func After(d Duration) <-chan Time { return NewTimer(d).C }

func AfterFunc(d Duration, f func()) *Timer {
	t := &Timer{f: &f}
	t.start(d)
	return t
}

func (t *Timer) start(d Duration) { t.thread = host.StartTimer(int64(roundUp(d)), *t.f) }

func (t *Timer) Stop() bool {
	switch {
	case t.alarm != nil:
		return stopAlarm(t.alarm)
	case t.thread == nil:
		panic("time: Stop called on uninitialized Timer")
	}
	return host.StopTimer(t.thread)
}

func (t *Timer) Reset(d Duration) bool {
	switch {
	case t.alarm != nil:
		return setAlarm(t.alarm, d, 0)
	case t.thread == nil:
		panic("time: Reset called on uninitialized Timer")
	}
	wasSet := t.Stop()
	t.start(d)
	return wasSet
}

type Ticker struct {
	C     <-chan Time
	alarm chan Time
}

func NewTicker(d Duration) *Ticker {
	if d <= 0 {
		panic("non-positive interval for NewTicker")
	}
	c := newAlarm()
	setAlarm(c, d, d)
	return &Ticker{c, c}
}

func Tick(d Duration) <-chan Time {
	if d <= 0 {
		return nil
	}
	return NewTicker(d).C
}

func (t *Ticker) Stop() {
	if t.alarm != nil {
		stopAlarm(t.alarm)
	}
}

func (t *Ticker) Reset(d Duration) {
	switch {
	case d <= 0:
		panic("non-positive interval for Ticker.Reset")
	case t.alarm == nil:
		panic("time: Reset called on uninitialized Ticker")
	}
	setAlarm(t.alarm, d, d)
}
