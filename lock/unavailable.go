package lock

import (
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/redis/go-redis/v9"
)

// unavailableReplies begin the errors by which Redis says "not now" or
// "not here". It sends each before a script has changed anything.
//
// OOM is left out on purpose. A full Redis stays full until somebody
// acts, and a caller should hear of it at once.
var unavailableReplies = []string{
	"TRYAGAIN ",    // the slot is migrating
	"ASK ",         // likewise, and the client ran out of redirects
	"MOVED ",       // the client's map of the slots is out of date
	"CLUSTERDOWN ", // some slot has no primary
	"REDIRECT ",    // Valkey's MOVED, outside a cluster
	"READONLY ",    // the primary has become a replica
	"MASTERDOWN ",  // and has no link to the new primary
	"NOREPLICAS ",  // too few replicas for min-replicas-to-write
	"LOADING ",     // it is reading its data after a start or a sync
	"BUSY ",        // a slow script or module has the server
	"MISCONF ",     // it cannot write to its disk
	"ERR max number of clients",
}

// isUnavailable reports whether Redis itself put a command off, so
// that it is worth waiting. A network error is no such answer.
func isUnavailable(err error) bool {
	reply, ok := errors.AsType[redis.Error](err)
	return ok && slices.ContainsFunc(unavailableReplies, func(start string) bool {
		// Redis 6 quotes an error from inside a script after a dash.
		return strings.HasPrefix(reply.Error(), start) ||
			strings.Contains(reply.Error(), ": -"+start)
	})
}

// leaveReplica gets rid of the client's connections to a primary that
// has become a replica, since the address may lead to the new primary
// by now. go-redis closes only a connection that has itself answered
// READONLY, and at one for each attempt a large pool outlasts a lease.
// So every idle connection is given a write that changes nothing.
func (l *Locker) leaveReplica(k keys) {
	if !l.leaving.CompareAndSwap(false, true) {
		return
	}
	defer l.leaving.Store(false)

	var writes sync.WaitGroup
	for range l.rdb.PoolStats().IdleConns {
		writes.Go(func() { l.rdb.Del(l.running, k.receipt(nobody)) })
	}
	writes.Wait()
}
