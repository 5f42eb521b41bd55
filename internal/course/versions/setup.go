package versions

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/engine/process"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/student/goeval"
	"github.com/locklab-dev/locklab/internal/student/java"
	"github.com/locklab-dev/locklab/internal/student/luabox"
	"github.com/locklab-dev/locklab/lock/stages"
)

// Setup returns a run of this version, on a machine that runs no Java.
func (v *Version) Setup(params sim.Params) sim.Setup { return v.SetupWith(Compiler{}, params) }

// SetupWith is Setup for a version that may need a compiler.
func (v *Version) SetupWith(compiler Compiler, params sim.Params) sim.Setup {
	setup := sim.Setup{Code: process.Code{Sale: v.Sale, Nodes: v.Nodes}, Params: params, Workload: v.workload(), Scripts: luabox.New()}
	v.Lock.provideHost(&setup, v, compiler)
	return setup
}

func (newLock Compiled) provideHost(setup *sim.Setup, _ *Version, _ Compiler) {
	setup.NewLock, setup.BuiltIn = stages.Constructor(newLock), true
}

func (s *sourced) provideHost(setup *sim.Setup, v *Version, compiler Compiler) {
	setup.Isolate = func(ctx context.Context) (sim.Sandbox, error) {
		program, err := compiler.program(ctx, s.src)
		if err != nil {
			return nil, err
		}
		return s.sandbox(ctx, v, program), nil
	}
}

func (s *sourced) sandbox(ctx context.Context, v *Version, program program) sandbox {
	return sandbox{program.newHost(ctx, v, s), luabox.New(s.src.Files()...)}
}

// sandbox keeps a student's code from the machine, and their commands from the server's Redis.
type sandbox struct {
	process.Host
	keyspace.Redis
}

// program is a student's source, ready to run. It must be safe for concurrent use.
type program interface {
	// newHost starts a host that runs the lock under a version's sale. Its lines are in the folder v.Stage.
	newHost(ctx context.Context, v *Version, lock *sourced) process.Host
	// Size estimates the bytes that the program takes.
	Size() int
}

type goProgram struct{ *goeval.Program }

func (p goProgram) newHost(ctx context.Context, v *Version, _ *sourced) process.Host {
	return p.NewHost(ctx, v.Sale, v.Stage)
}

type javaProgram struct{ *java.Program }

func (p javaProgram) newHost(ctx context.Context, v *Version, lock *sourced) process.Host {
	return p.NewHost(ctx, java.Options{Sale: saleClass(v.SaleName), Folder: v.Stage, NumberThreadsApart: lock.threadsApart})
}

// Params returns the numbers that a version is checked with. Every client can run at 0.
func (v *Version) Params(clients int) sim.Params {
	return v.ParamsWithTTL(clients, cmp.Or(v.ttl, 3*time.Second))
}

// ParamsWithTTL is Params for a lock that chooses its own TTL.
func (v *Version) ParamsWithTTL(clients int, ttl time.Duration) sim.Params {
	params := sim.Params{Data: shop.Stocked(10), TTL: ttl, Retry: 50 * time.Millisecond, RenewEvery: sim.UsualRenewal(ttl)}
	client := sim.Client{Work: params.RenewEvery, Sales: 1}
	if v.SaleName == "nested" {
		client.Input = shop.Coupon
	}
	params.Clients = slices.Repeat([]sim.Client{client}, clients)
	for i := 0; v.SaleName == "browse" && i < clients-1; i++ {
		params.Clients[i].Input = shop.Reader
	}
	return params
}

// Clients returns how many services it takes to put the version to the test.
func (v *Version) Clients() int { return max(v.clients, 2) }

func (v *Version) workload() *sim.Workload {
	if v.fair {
		return shop.FairWorkload
	}
	return shop.Workload
}

// Verdicts returns those that are worth showing. A sale that takes no lock has no holders to judge.
func (v *Version) Verdicts() sim.Verdicts {
	if v.IsLockless() {
		return sim.Verdicts{sim.Progress, shop.AddsUp}
	}
	return v.workload().Verdicts()
}

// IsLockless reports whether the version's sale never calls its lock.
func (v *Version) IsLockless() bool { return slices.Contains(lockless, v.SaleName) }

// HasLock is false for the version that the course starts from.
func (v *Version) HasLock() bool { return v.Stage != "nolock" }
