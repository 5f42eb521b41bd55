package lock_test

import (
	"net"
	"sync"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
	"github.com/locklab-dev/locklab/lock"
)

const failoverTTL = 4 * time.Second

// A managed Redis has one address in front of a primary and its replica.
type managed struct {
	primary, replica *world
	front            *proxy
}

func newManaged(t *testing.T) managed {
	t.Parallel()
	start := func() *world { return worldAt(t, redistest.Start(t, "--repl-diskless-sync-delay", "0").Addr) }
	m := managed{primary: start(), replica: start()}
	m.front = newProxy(t, m.primary.addr)
	m.replica.follow(m.primary.addr)
	m.primary.do("SET", "synced", 1)
	m.replica.eventually("the replica has synced", func() bool { return m.replica.exists("synced") })
	return m
}

func (w *world) follow(primary string) {
	host, port, _ := net.SplitHostPort(primary)
	w.do("REPLICAOF", host, port)
}

// pooled returns a client of the one address, whose pool is full of idle connections.
func (m managed) pooled(options redis.Options) *redis.Client {
	w := m.primary
	options.Addr = m.front.addr
	rdb := w.client(&options)
	var blocked sync.WaitGroup
	for range options.PoolSize {
		blocked.Go(func() { rdb.BLPop(w.ctx, 0, "gate") })
	}
	w.eventually("the pool is full", func() bool { return int(rdb.PoolStats().TotalConns) == options.PoolSize })
	for range options.PoolSize {
		w.do("RPUSH", "gate", 1)
	}
	blocked.Wait()
	return rdb
}

// failOver waits until the replica has the lock.
func (m managed) failOver() {
	m.replica.eventually("the replica has the key", func() bool { return m.replica.exists(name) })
	m.replica.do("REPLICAOF", "NO", "ONE")
	m.primary.follow(m.replica.addr)
	m.front.moveTo(m.replica.addr)
}

func (w *world) wantToOutlastItsTTL(lease *lock.Lease) {
	w.Helper()
	select {
	case <-lease.Context().Done():
		w.Fatal("the lease was lost")
	case <-time.After(failoverTTL):
	}
	w.wantKey(true)
	w.unlock(lease)
	w.wantKey(false)
}

func TestALeaseLastsThroughAFailoverBehindOneAddress(t *testing.T) {
	t.Parallel()
	for pool, options := range map[string]redis.Options{
		"40 connections":     {PoolSize: 40},
		"200, never resends": {PoolSize: 200, MaxRetries: -1},
		"40 taken in turn":   {PoolSize: 40, PoolFIFO: true, MaxRetries: -1},
	} {
		t.Run(pool, func(t *testing.T) {
			m := newManaged(t)
			lease := m.primary.lock(m.primary.lockerOn(m.pooled(options), failoverTTL))
			m.failOver()
			m.replica.wantToOutlastItsTTL(lease)
		})
	}
}

// At one connection for each poll, these would use up their patience.
func TestUnlockAndTryLockFindTheNewPrimary(t *testing.T) {
	m := newManaged(t)
	w, options := m.primary, redis.Options{PoolSize: 60, MaxRetries: -1}
	holder, trier := w.lockerOn(m.pooled(options), longTTL), w.lockerOn(m.pooled(options), longTTL)
	lease := w.lock(holder)
	m.failOver()
	w.unlock(lease)
	_, err := trier.TryLock(w.ctx, "other")
	testkit.Must(t, err)
}

func TestAReplicaThatIsBehindCannotEndALease(t *testing.T) {
	m := newManaged(t)
	w := m.primary
	lease := w.lock(w.lockerOn(m.pooled(redis.Options{PoolSize: 2}), failoverTTL))
	w.eventually("the replica has the key", func() bool { return m.replica.exists(name) })
	m.replica.do("REPLICAOF", "NO", "ONE")
	m.front.moveTo(m.replica.addr)
	host, port, _ := net.SplitHostPort(redistest.Start(t, "--requirepass", "no-sync").Addr)
	_, err := w.rdb.Pipelined(w.ctx, func(old redis.Pipeliner) error {
		old.Del(w.ctx, name)
		old.Do(w.ctx, "REPLICAOF", host, port)
		return nil
	})
	testkit.Must(t, err)
	m.replica.wantToOutlastItsTTL(lease)
}
