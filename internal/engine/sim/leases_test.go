package sim_test

import (
	"context"
	"slices"
	"testing"

	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/testkit/locktest"
	"github.com/locklab-dev/locklab/lock/stages"
)

func TestTheLeaseIsKnownByWhatTheCodeDoesAndNotByItsName(t *testing.T) {
	// The counter has the name that the code was given, and the lease has nothing like it.
	renamed := locktest.Funcs{
		Take: func(ctx context.Context, env stages.Env) error {
			env.Redis.Incr(ctx, env.Key)
			for !env.Redis.SetNX(ctx, "turn", stages.ThreadID(ctx), env.TTL).Val() {
				env.Sleep(env.Retry)
			}
			return nil
		},
		Release: func(ctx context.Context, env stages.Env) error { return env.Redis.Del(ctx, "turn").Err() },
	}
	run := record(t, with(t, renamed, 2, 1), when(sim.TookKey, 0, slowA(2500*ms)))
	wantEvents(t, run, "0 A took, 3000 B took, 3500 A deleted-other", sim.Took, sim.DeletedOther)
	if leases := run.Last().Leases; !slices.Equal(leases, []string{"turn"}) {
		t.Errorf("the leases are %v", leases)
	}
}

func TestEachFieldHasItsOwner(t *testing.T) {
	joins := locktest.Funcs{Take: func(ctx context.Context, env stages.Env) error {
		return env.Redis.HSet(ctx, env.Key, stages.ThreadID(ctx), 1).Err()
	}}
	var owners []string
	for _, field := range record(t, with(t, joins, 2, 2)).Last().Lock().Fields {
		owners = append(owners, field.Owner)
	}
	if !slices.Equal(owners, []string{"A", "A2", "B", "B2"}) {
		t.Errorf("the owners are %v", owners)
	}
}
