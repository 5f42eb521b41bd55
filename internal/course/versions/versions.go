// Package versions is the one registry of stages and sales.
package versions

import (
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/engine/process"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/student/source"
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

// Version is a stage with a sale.
type Version struct {
	// Name is STAGE with its usual sale, and otherwise STAGE+SALE.
	Name  string
	Stage string
	process.Code
	// Files are in the order of their roles.
	Files []File

	// SourceHash is set for the stage called Student, whose links name it and carry no source.
	SourceHash string

	sale string
	ttl  time.Duration
	own  *source.Source
	like *Version

	twin   *Version // a built-in version as it is shown in Java
	runsAs *Version // and the other way round
	isTwin bool     // whether its own source is a twin, being run on a JVM
}

func (v *Version) register(all map[string]*Version, usualSale string) {
	v.Name = v.Stage + "+" + v.sale
	all[v.Name] = v
	if v.sale == usualSale {
		v.Name = v.Stage
		all[v.Name] = v
	}
}

var registry = sync.OnceValue(func() map[string]*Version {
	all := map[string]*Version{}
	for _, stage := range allStages {
		files := slices.Concat(glob(stages.Source, stage.name+"/lock.go", "", LockRole), glob(stages.Source, stage.name+"/*.lua", "", ScriptRole))
		for saleName, sale := range sales {
			v := &Version{
				Stage: stage.name, sale: saleName, ttl: stage.ttl,
				Code:  process.Code{NewLock: stage.newLock, Sale: sale.Run, Nodes: stage.nodes, BuiltIn: true},
				Files: withSale(files, saleName),
			}
			v.register(all, stage.sale)
		}
	}
	// This sale needs no lock, so it goes by its own name.
	all["script"] = all["nolock+script"]
	all["script"].Name = "script"
	for _, v := range all {
		v.twin = twinOf(v)
	}
	return all
})

// Find returns the version with the given name.
func Find(name string) (*Version, error) {
	if v := registry()[name]; v != nil {
		return v, nil
	}
	if v, ok := added.Load(name); ok {
		return v.(*Version), nil
	}
	if own := student.Load(); own != nil && own.versions[name] != nil {
		return own.versions[name], own.err
	}
	return nil, i18n.NewError("error.version", "name", name, "known", strings.Join(knownStages(), ", "))
}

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
