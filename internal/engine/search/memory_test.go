package search_test

import (
	"context"
	"sync/atomic"
	"testing"

	"github.com/locklab-dev/locklab/internal/admit"
	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/engine/search"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/testkit"
)

// heapWatch measures the heap every so many commands, on the search's own goroutine.
type heapWatch struct {
	keyspace.Redis
	commands, peak int
}

func (h *heapWatch) Apply(ctx context.Context, keys keyspace.Keys, command []string) (keyspace.Result, error) {
	if h.commands++; h.commands%5000 == 0 {
		h.peak = max(h.peak, testkit.LiveHeap())
	}
	return h.Redis.Apply(ctx, keys, command)
}

func TestASearchStopsAtItsShareOfMemoryAndKeepsWhatItFound(t *testing.T) {
	const share = admit.Least / 64 * 12
	q := bounds{"redlock", 3, "none", 0}.query(t)
	q.Faults, q.MaxFaults = sim.SearchFaults, 3
	redis := &heapWatch{Redis: newRedis(t)}
	before := testkit.LiveHeap()
	var result search.Result
	testkit.Must(t, admit.New(admit.Least).Unhurried().Do(t.Context(), admit.Search, func(ctx context.Context) (err error) {
		result, err = search.Run(ctx, redis, q, new(atomic.Int64))
		return err
	}))
	if result.GaveUp != search.MemoryLimit {
		t.Errorf("it gave up at the limit %q", result.GaveUp)
	}
	if used := redis.peak - before; used < share/2 || used > share*5/4 {
		t.Errorf("the search took %d bytes, and its share is %d", used, share)
	}
	t.Log(redis.peak-before, result.States, result.Findings)
	for verdict, finding := range result.Findings {
		if finding.Status == search.Holds {
			t.Errorf("%s holds after only %d states", verdict, result.States)
		}
	}
}
