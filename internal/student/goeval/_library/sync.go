// Package sync is for threads that take turns, and change over only where one of them waits.
package sync

import "locklab/host"

type Locker interface {
	Lock()
	Unlock()
}

type Mutex struct{ held host.Gate }

func (m *Mutex) Lock() {
	host.Await(&m.held, host.OnMutex, 0)
	m.held.Hold()
}

func (m *Mutex) TryLock() bool {
	free := m.held.Count == 0
	if free {
		m.held.Hold()
	}
	return free
}

func (m *Mutex) Unlock() {
	if m.held.Count == 0 {
		host.Fatal("sync: unlock of unlocked mutex")
	}
	m.held.Release()
}

// RWMutex keeps new readers out from when a writer begins to wait.
type RWMutex struct {
	writer  Mutex
	readers host.Gate
}

func (m *RWMutex) Lock() {
	m.writer.Lock()
	host.Await(&m.readers, host.OnMutex, 0)
}

func (m *RWMutex) TryLock() bool { return m.readers.Count == 0 && m.writer.TryLock() }

func (m *RWMutex) Unlock() {
	if m.writer.held.Count == 0 {
		host.Fatal("sync: Unlock of unlocked RWMutex")
	}
	m.writer.Unlock()
}

func (m *RWMutex) RLock() {
	host.Await(&m.writer.held, host.OnMutex, 0)
	m.readers.Hold()
}

func (m *RWMutex) TryRLock() bool {
	free := m.writer.held.Count == 0
	if free {
		m.readers.Hold()
	}
	return free
}

func (m *RWMutex) RUnlock() {
	if m.readers.Count == 0 {
		host.Fatal("sync: RUnlock of unlocked RWMutex")
	}
	m.readers.Release()
}

func (m *RWMutex) RLocker() Locker { return readSide{m} }

type readSide struct{ of *RWMutex }

func (r readSide) Lock()   { r.of.RLock() }
func (r readSide) Unlock() { r.of.RUnlock() }

type Once struct {
	busy host.Gate
	done bool
}

func (o *Once) Do(f func()) {
	if host.Await(&o.busy, host.OnMutex, 0); o.done {
		return
	}
	o.done = true
	o.busy.Hold()
	defer o.busy.Release()
	f()
}

// OnceFunc panics on every call if f did.
func OnceFunc(f func()) func() {
	var once Once
	var cause any
	return func() {
		once.Do(func() {
			defer func() { cause = recover() }()
			f()
		})
		if cause != nil {
			panic(cause)
		}
	}
}

func OnceValue[T any](f func() T) func() T {
	var value T
	compute := OnceFunc(func() { value = f() })
	return func() T {
		compute()
		return value
	}
}

type WaitGroup struct{ working host.Gate }

func (g *WaitGroup) Add(delta int) {
	if g.working.Count += delta; g.working.Count < 0 {
		panic("sync: negative WaitGroup counter")
	}
}

func (g *WaitGroup) Done() { g.Add(-1) }
func (g *WaitGroup) Wait() { host.Await(&g.working, host.OnThread, 0) }

func (g *WaitGroup) Go(f func()) {
	g.Add(1)
	go func() {
		f()
		g.Done()
	}()
}

// Cond wakes its waiters in the order that they came.
type Cond struct {
	L     Locker
	first *waiter
	home  *Cond // where it was first used
}

type waiter struct {
	turn host.Gate
	next *waiter
}

func NewCond(l Locker) *Cond { return &Cond{L: l} }

func (c *Cond) checkHome() {
	if c.home != nil && c.home != c {
		panic("sync.Cond is copied")
	}
	c.home = c
}

func (c *Cond) Wait() {
	c.checkHome()
	end, self := &c.first, &waiter{turn: host.Gate{Count: 1}}
	for *end != nil {
		end = &(*end).next
	}
	*end = self
	c.L.Unlock()
	host.Await(&self.turn, host.OnThread, 0)
	c.L.Lock()
}

func (c *Cond) Signal() {
	if c.checkHome(); c.first != nil {
		c.first.turn.Count = 0
		c.first = c.first.next
	}
}

func (c *Cond) Broadcast() {
	for c.checkHome(); c.first != nil; {
		c.Signal()
	}
}

type Map struct{ entries map[any]any }

func (m *Map) Load(key any) (value any, ok bool) {
	value, ok = m.entries[key]
	return value, ok
}

func (m *Map) Store(key, value any) {
	if m.entries == nil {
		m.entries = map[any]any{}
	}
	m.entries[key] = value
}

func (m *Map) Delete(key any) { delete(m.entries, key) }
func (m *Map) Clear()         { clear(m.entries) }

func (m *Map) LoadOrStore(key, value any) (actual any, loaded bool) {
	if actual, loaded = m.Load(key); loaded {
		return actual, true
	}
	m.Store(key, value)
	return value, false
}

func (m *Map) LoadAndDelete(key any) (value any, loaded bool) {
	defer m.Delete(key)
	return m.Load(key)
}

func (m *Map) Swap(key, value any) (previous any, loaded bool) {
	defer m.Store(key, value)
	return m.Load(key)
}

func (m *Map) Range(f func(key, value any) bool) {
	for key, value := range m.entries {
		if !f(key, value) {
			return
		}
	}
}

func (m *Map) CompareAndSwap(key, old, new any) (swapped bool) {
	value, ok := m.Load(key)
	if swapped = ok && value == old; swapped {
		m.Store(key, new)
	}
	return swapped
}

func (m *Map) CompareAndDelete(key, old any) (deleted bool) {
	value, ok := m.Load(key)
	if deleted = ok && value == old; deleted {
		m.Delete(key)
	}
	return deleted
}
