package versions

import (
	"cmp"
	"slices"
	"time"

	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/student/luabox"
)

// Setup returns a run of this version.
func (v *Version) Setup(params sim.Params) sim.Setup {
	setup := sim.Setup{Code: v.Code, Params: params, Workload: shop.Workload, Scripts: luabox.New()}
	if v.Own() {
		setup.Isolate = v.isolate
	}
	return setup
}

// Params returns the numbers that a version is checked with. Every client can run at 0.
func (v *Version) Params(clients int) sim.Params {
	return v.ParamsWithTTL(clients, cmp.Or(v.ttl, 3*time.Second))
}

// ParamsWithTTL is Params for a lock that chooses its own TTL.
func (v *Version) ParamsWithTTL(clients int, ttl time.Duration) sim.Params {
	params := sim.Params{Data: shop.Stocked(10), TTL: ttl, Retry: 50 * time.Millisecond, RenewEvery: sim.UsualRenewal(ttl)}
	client := sim.Client{Work: params.RenewEvery, Sales: 1}
	if v.sale == "nested" {
		client.Input = shop.Coupon
	}
	params.Clients = slices.Repeat([]sim.Client{client}, clients)
	return params
}

// HasLock is false for the version that the course starts from.
func (v *Version) HasLock() bool { return v.Stage != "nolock" }
