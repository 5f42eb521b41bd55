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
	"github.com/locklab-dev/locklab/lock/stages/expire"
	"github.com/locklab-dev/locklab/lock/stages/fencing"
	"github.com/locklab-dev/locklab/lock/stages/idempotent"
	"github.com/locklab-dev/locklab/lock/stages/lua"
	"github.com/locklab-dev/locklab/lock/stages/nolock"
	"github.com/locklab-dev/locklab/lock/stages/recursive"
	"github.com/locklab-dev/locklab/lock/stages/redlock"
	"github.com/locklab-dev/locklab/lock/stages/reentrant"
	"github.com/locklab-dev/locklab/lock/stages/renewal"
	"github.com/locklab-dev/locklab/lock/stages/seconds"
	"github.com/locklab-dev/locklab/lock/stages/setnx"
	"github.com/locklab-dev/locklab/lock/stages/spin"
	"github.com/locklab-dev/locklab/lock/stages/timerid"
	"github.com/locklab-dev/locklab/lock/stages/token"
)

type stage struct {
	name    string // also its folder
	newLock stages.Constructor
	sale    string // the sale that it runs with, unless a version names another
	nodes   int
	ttl     time.Duration // the TTL that `check` uses, if not the default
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
	{name: "recursive", newLock: recursive.New, sale: "plain"},
	{name: "spin", newLock: spin.New, sale: "plain"},
	{name: "cancel", newLock: cancel.New, sale: "plain"},
	{name: "fencing", newLock: fencing.New, sale: "fenced"},
	{name: "redlock", newLock: redlock.New, sale: "plain", nodes: 5},
	{name: "idempotent", newLock: idempotent.New, sale: "plain"},
	{name: "seconds", newLock: seconds.New, sale: "plain", ttl: 500 * time.Millisecond},
	{name: "capped", newLock: capped.New, sale: "plain"},
}

// sales are keyed by the name of their file.
var sales = map[string]shop.Sale{
	"plain":        shop.Plain,
	"nested":       shop.Nested,
	"fenced":       shop.Fenced,
	"early-unlock": shop.Transactional,
	"late-unlock":  shop.LateUnlock,
	"script":       shop.Script,
}

// builtIn has the versions that are part of this program, by name. It never changes.
var builtIn = sync.OnceValue(func() map[string]*Version {
	all := map[string]*Version{}
	for _, stage := range allStages {
		usual := Setting{Nodes: stage.nodes, ttl: stage.ttl}.withSale(stage.sale)
		register(all, stage.name, Compiled(stage.newLock), stageFiles(stages.Source, stage.name, "lock.go"), usual)
	}
	// This sale needs no lock, so it goes by its own name.
	all["script"] = all["nolock+script"]
	all["script"].Name = "script"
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
