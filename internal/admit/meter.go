package admit

import (
	"context"
	"sync"
	"sync/atomic"
	"time"
)

// jobMeter is the meter.Meter of one job. It moves the job from lane to lane, and stops it at the last limit.
type jobMeter struct {
	lanes []*lane
	stop  context.CancelCauseFunc
	used  int
	pace  pace

	// The timer's goroutine can also move the job to another lane.
	lane     atomic.Int32
	mu       sync.Mutex
	timer    *time.Timer
	deadline time.Time
	over     bool // the job has finished, or has been told to stop
}

func startMeter(lanes []*lane, lane int, clicks *atomic.Int64, stop context.CancelCauseFunc) *jobMeter {
	m := &jobMeter{lanes: lanes, stop: stop, pace: newPace(clicks)}
	m.lane.Store(int32(lane))
	m.mu.Lock()
	defer m.mu.Unlock()
	m.deadline = time.Now().Add(m.limits().time)
	m.timer = time.AfterFunc(m.limits().time, m.checkTime)
	return m
}

func (m *jobMeter) limits() *lane { return m.lanes[m.lane.Load()] }

// Add is also where the job rests, to let clicks through.
func (m *jobMeter) Add(bytes int) {
	if m.used += bytes; m.used > m.limits().bytes {
		m.checkBytes()
	}
	// A rest does not count against the job's time, or a busy server would call it too slow.
	if rest := min(m.pace.due(), m.limits().rest); rest > 0 {
		m.mu.Lock()
		m.deadline = m.deadline.Add(rest)
		m.mu.Unlock()
		m.pace.rest(rest)
	}
}

func (m *jobMeter) Set(bytes int) { m.Add(bytes - m.used) }

func (m *jobMeter) checkBytes() {
	m.mu.Lock()
	defer m.mu.Unlock()
	for !m.over && m.used > m.limits().bytes {
		m.outgrow(tooLargeError{m.limits().bytes})
	}
}

func (m *jobMeter) checkTime() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if !m.over && !time.Now().Before(m.deadline) {
		m.outgrow(tooSlow(m.limits().time))
	}
	if !m.over {
		m.timer.Reset(time.Until(m.deadline))
	}
}

// outgrow moves the job to the next lane if that has a free slot, and otherwise stops it.
func (m *jobMeter) outgrow(limit error) {
	from, next := m.limits(), int(m.lane.Load())+1
	if next == len(m.lanes) {
		m.over = true
		m.stop(limit)
		return
	}
	to := m.lanes[next]
	select {
	case to.slots <- struct{}{}:
		m.lane.Store(int32(next))
		m.deadline = m.deadline.Add(to.time - from.time)
		<-from.slots
	default:
		m.over = true
		m.stop(errRequeued)
	}
}

func (m *jobMeter) finish() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.over = true
	m.timer.Stop()
	<-m.limits().slots
}
