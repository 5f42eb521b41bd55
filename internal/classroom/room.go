package classroom

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/locklab-dev/locklab/internal/classroom/classlog"
	"github.com/locklab-dev/locklab/internal/i18n"
)

// ErrNoClass is the same for a wrong code and for a class that was deleted.
var ErrNoClass = i18n.NewError("class.error.no-class")

// Room is one server's view of a class. It is safe for concurrent use.
type Room struct {
	Code  string
	store classlog.Store

	reading sync.Mutex   // held while the log is read, so that its events are applied in order
	reads   atomic.Int64 // how many reads have begun
	readErr error        // the result of the latest read

	mu       sync.RWMutex
	class    Class
	position string
	gone     bool
	// Votes, joins and homework change only the instructor's view, so they wake no student's page.
	forAll, forInstructor revision

	lastWrite atomic.Pointer[writeResult]

	used      time.Time
	watchers  int
	stopWatch context.CancelFunc
}

// revision is the class as it stands for some of its members.
type revision struct {
	position string // of the latest record that concerns them
	outdated chan struct{}
}

func (e *revision) advance(position string) {
	close(e.outdated)
	*e = revision{position, make(chan struct{})}
}

func newRoom(store classlog.Store, code string) *Room {
	r := &Room{Code: code, store: store, class: Class{Code: code}}
	r.forAll.outdated, r.forInstructor.outdated = make(chan struct{}), make(chan struct{})
	return r
}

// View calls look with the class, which it must not keep or change. It reports
// false, without calling, if the class has been deleted.
func (r *Room) View(look func(*Class)) bool {
	r.mu.RLock()
	defer r.mu.RUnlock()
	if !r.gone {
		look(&r.class)
	}
	return !r.gone
}

// Revision names what the member can see of the class now, their own vote aside.
// The channel is closed when that changes.
func (m Member) Revision() (string, <-chan struct{}) {
	m.mu.RLock()
	defer m.mu.RUnlock()
	if m.IsInstructor() {
		return m.forInstructor.position, m.forInstructor.outdated
	}
	return m.forAll.position, m.forAll.outdated
}

// Record stores an event, and returns once the class has it.
func (r *Room) Record(ctx context.Context, e Event) (err error) {
	if !r.View(func(c *Class) { err = c.refusal(e) }) {
		return ErrNoClass
	}
	if err != nil {
		return err
	}
	if err = r.store.Append(ctx, r.Code, Encode(e)); errors.Is(err, classlog.ErrNoLog) {
		err = nil // the read finds it gone
	}
	if r.noteWrite(ctx, err); err != nil {
		return err
	}
	return r.catchUp(ctx)
}

// RecordOnce is Record for an event that may have been stored already.
func (r *Room) RecordOnce(ctx context.Context, e Event) error {
	if err := r.Record(ctx, e); !errors.Is(err, ErrStale) {
		return err
	}
	return nil
}

// Vote records a vote. It fails if voting ended first, be it on another server. Repeating
// a vote that is stored succeeds even then, since the student's choice does count.
func (r *Room) Vote(ctx context.Context, student, poll int, choice string) error {
	stored := func() (yes bool) {
		r.View(func(c *Class) {
			yes = choice != "" && poll >= 1 && poll <= len(c.Polls) && c.Polls[poll-1].Votes[student] == choice
		})
		return yes
	}
	if stored() {
		return nil
	}
	err := r.Record(ctx, Voted{Student: student, Poll: poll, Choice: choice})
	if err == nil && !stored() {
		return errVoteOver
	}
	return err
}

// Delete removes the class and all its data.
func (r *Room) Delete(ctx context.Context) error {
	if err := r.store.Delete(ctx, r.Code); err != nil && !errors.Is(err, classlog.ErrNoLog) {
		return err
	}
	_ = r.catchUp(ctx) // finds it gone, and tells the watchers
	return nil
}

// catchUp applies every event that was stored before the call. Callers who wait
// together share one read, so a whole class costs few reads, and only one timeout
// if the store is down.
func (r *Room) catchUp(ctx context.Context) error {
	before := r.reads.Load()
	r.reading.Lock()
	defer r.reading.Unlock()
	if r.reads.CompareAndSwap(before, before+1) {
		r.readErr = r.read(context.WithoutCancel(ctx))
	}
	return r.readErr
}

func (r *Room) read(ctx context.Context) error {
	if r.gone { // a log that has the code now was restored, and gets a room of its own
		return ErrNoClass
	}
	records, err := r.store.Read(ctx, r.Code, r.position)
	gone := errors.Is(err, classlog.ErrNoLog)
	if !gone && len(records) == 0 {
		return err
	}

	r.mu.Lock()
	defer r.mu.Unlock()
	concernsAll := gone
	for _, record := range records {
		var e Event
		if e, err = r.class.decode(record); err != nil {
			break
		}
		if r.class.refusal(e) == nil {
			r.class.events++
			e.apply(&r.class)
		}
		r.position = record.Position
		concernsAll = concernsAll || concernsStudents(e)
	}
	r.forInstructor.advance(r.position)
	if concernsAll {
		r.forAll.advance(r.position)
	}
	if r.gone = gone; gone {
		return ErrNoClass
	}
	return err
}

func (c *Class) decode(record classlog.Record) (Event, error) {
	e, err := decode(record.Data)
	if err != nil {
		return nil, fmt.Errorf("class log, record %s: %w", record.Position, err)
	}
	if first, _ := e.(Created); c.events == 0 && first.Format != logFormat {
		return nil, i18n.NewError("class.error.format", "value", strconv.Itoa(first.Format))
	}
	return e, nil
}

// Watch keeps the room up to date with what other servers write, until stop is called.
func (r *Room) Watch() (stop func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.watchers++; r.watchers == 1 {
		var ctx context.Context
		ctx, r.stopWatch = context.WithCancel(context.Background())
		go r.follow(ctx)
	}
	return func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.used = time.Now()
		if r.watchers--; r.watchers == 0 {
			r.stopWatch()
		}
	}
}

func (r *Room) follow(ctx context.Context) {
	for ctx.Err() == nil {
		r.mu.RLock()
		position := r.position
		r.mu.RUnlock()
		r.store.Wait(ctx, r.Code, position)
		if err := r.catchUp(ctx); err != nil {
			select {
			case <-time.After(time.Second):
			case <-ctx.Done():
			}
		}
	}
}
