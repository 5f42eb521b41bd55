package loadlab

import (
	"context"
	"slices"
	"time"
)

const (
	// stallTime is well over the longest retry sleep and the longest sale together.
	stallTime = 3 * time.Second
	// noExpiry is how go-redis gives PTTL's -1.
	noExpiry = time.Duration(-1)
)

// stalled reports whether waiting longer is pointless: nothing has been answered for a while, no thaw is
// to come, and either a lock's key will never expire, or the lock is free and no waiter comes for it.
func (d *driver) stalled() bool {
	var quiet bool
	d.update(func(r *Report) {
		quiet = time.Since(d.lastActivity) > stallTime && r.Shops[0] != Frozen && r.Shops[1] != Frozen
	})
	ctx := context.Background()
	isJammed := func(prefix string) bool { return d.redis.PTTL(ctx, prefix+lockName).Val() == noExpiry }
	switch {
	case quiet && slices.ContainsFunc(d.segmentPrefixes(), isJammed):
		return true
	case !quiet || d.someKeyWillExpire(ctx):
		d.idleSince = time.Time{}
	case d.idleSince.IsZero():
		// A key may have only just expired, so the waiters get time to notice.
		d.idleSince = time.Now()
	case time.Since(d.idleSince) > stallTime:
		d.update(func(r *Report) { r.LockIsFree = true })
		return true
	}
	return false
}

// someKeyWillExpire also reports true if Redis does not say.
func (d *driver) someKeyWillExpire(ctx context.Context) bool {
	keys := d.redis.Scan(ctx, 0, d.Prefix+"*", scanBatch).Iterator()
	for keys.Next(ctx) {
		if d.redis.PTTL(ctx, keys.Val()).Val() != noExpiry {
			return true
		}
	}
	return keys.Err() != nil
}
