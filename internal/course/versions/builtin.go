package versions

import (
	"io/fs"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/lock/stages"
	"github.com/locklab-dev/locklab/lock/stages/atomic"
	"github.com/locklab-dev/locklab/lock/stages/cancel"
	"github.com/locklab-dev/locklab/lock/stages/capped"
	"github.com/locklab-dev/locklab/lock/stages/careful"
	"github.com/locklab-dev/locklab/lock/stages/expire"
	"github.com/locklab-dev/locklab/lock/stages/fair"
	"github.com/locklab-dev/locklab/lock/stages/fencing"
	"github.com/locklab-dev/locklab/lock/stages/hopeful"
	"github.com/locklab-dev/locklab/lock/stages/idempotent"
	"github.com/locklab-dev/locklab/lock/stages/listen"
	"github.com/locklab-dev/locklab/lock/stages/local"
	"github.com/locklab-dev/locklab/lock/stages/lua"
	"github.com/locklab-dev/locklab/lock/stages/nolock"
	"github.com/locklab-dev/locklab/lock/stages/queue"
	"github.com/locklab-dev/locklab/lock/stages/readers"
	"github.com/locklab-dev/locklab/lock/stages/readwrite"
	"github.com/locklab-dev/locklab/lock/stages/recursive"
	"github.com/locklab-dev/locklab/lock/stages/redlock"
	"github.com/locklab-dev/locklab/lock/stages/reentrant"
	"github.com/locklab-dev/locklab/lock/stages/renewal"
	"github.com/locklab-dev/locklab/lock/stages/seconds"
	"github.com/locklab-dev/locklab/lock/stages/setnx"
	"github.com/locklab-dev/locklab/lock/stages/spin"
	"github.com/locklab-dev/locklab/lock/stages/timerid"
	"github.com/locklab-dev/locklab/lock/stages/token"
	"github.com/locklab-dev/locklab/lock/stages/wake"
	"github.com/locklab-dev/locklab/lock/stages/watched"
)

type stage struct {
	name    string // also its folder
	newLock stages.Constructor
	sale    string // the sale that it runs with, unless a version names another
	nodes   int
	ttl     time.Duration // the TTL that `check` uses, if not the default
	clients int           // the services that its bug takes, if more than two
	fair    bool
}

var allStages = []stage{
	{name: "nolock", newLock: nolock.New, sale: "plain"},
	{name: "setnx", newLock: setnx.New, sale: "plain"},
	{name: "expire", newLock: expire.New, sale: "plain"},
	{name: "atomic", newLock: atomic.New, sale: "plain"},
	{name: "token", newLock: token.New, sale: "plain"},
	{name: "lua", newLock: lua.New, sale: "plain"},
	{name: "reentrant", newLock: reentrant.New, sale: "plain"},
	{name: "timerid", newLock: timerid.New, sale: "plain"},
	{name: "renewal", newLock: renewal.New, sale: "plain"},
	{name: "local", newLock: local.New, sale: "plain"},
	{name: "recursive", newLock: recursive.New, sale: "plain"},
	{name: "spin", newLock: spin.New, sale: "plain"},
	{name: "cancel", newLock: cancel.New, sale: "plain"},
	{name: "hopeful", newLock: hopeful.New, sale: "plain"},
	{name: "careful", newLock: careful.New, sale: "plain"},
	{name: "fencing", newLock: fencing.New, sale: "fenced"},
	{name: "redlock", newLock: redlock.New, sale: "plain", nodes: 5},
	{name: "idempotent", newLock: idempotent.New, sale: "plain"},
	{name: "seconds", newLock: seconds.New, sale: "plain", ttl: 500 * time.Millisecond},
	{name: "capped", newLock: capped.New, sale: "plain"},
	{name: "listen", newLock: listen.New, sale: "plain"},
	{name: "wake", newLock: wake.New, sale: "plain"},
	{name: "queue", newLock: queue.New, sale: "plain", clients: 3, fair: true},
	{name: "fair", newLock: fair.New, sale: "plain", clients: 3, fair: true},
	{name: "readers", newLock: readers.New, sale: "browse", clients: 3},
	{name: "readwrite", newLock: readwrite.New, sale: "browse", clients: 3},
	{name: "watched", newLock: watched.New, sale: "plain"},
}

// sales are keyed by the name of their file.
var sales = map[string]shop.Sale{
	"plain":        shop.Plain,
	"nested":       shop.Nested,
	"fenced":       shop.Fenced,
	"early-unlock": shop.Transactional,
	"late-unlock":  shop.LateUnlock,
	"script":       shop.Script,
	"browse":       shop.Browse,
	"unguarded":    shop.Unguarded,
	"optimistic":   shop.Optimistic,
}

// lockless are the sales that never call their lock. Each is also a version, by its own name.
var lockless = []string{"script", "unguarded", "optimistic"}

// builtIn has the versions that are part of this program, by name. It never changes.
var builtIn = sync.OnceValue(func() map[string]*Version {
	all := map[string]*Version{}
	for _, stage := range allStages {
		usual := Setting{Nodes: stage.nodes, ttl: stage.ttl, clients: stage.clients, fair: stage.fair}.withSale(stage.sale)
		register(all, stage.name, Compiled(stage.newLock), stageFiles(stages.Source, stage.name, "lock.go"), usual)
	}
	for _, sale := range lockless {
		all[sale] = all["nolock+"+sale]
		all[sale].Name = sale
	}
	// The same lock as lua, judged as the fair ones are.
	polling := *all["lua"]
	polling.Name, polling.clients, polling.fair = "polling", 3, true
	all[polling.Name] = &polling
	return all
})

// stageFiles returns a stage's lock in one language, and the scripts that both languages share.
func stageFiles(locks fs.FS, stage, pattern string) []File {
	return slices.Concat(glob(locks, stage+"/"+pattern, "", LockRole), glob(stages.Source, stage+"/*.lua", "", ScriptRole))
}

// Find returns the built-in version with the given name. A course's Registry also knows those that were added to it.
func Find(name string) (*Version, error) { return new(Registry).Find(name) }

// Sales names every sale.
func Sales() []string { return slices.Sorted(maps.Keys(sales)) }

// Stages names every stage, in the order of the course.
func Stages() []string {
	names := make([]string, len(allStages))
	for i, stage := range allStages {
		names[i] = stage.name
	}
	return names
}
