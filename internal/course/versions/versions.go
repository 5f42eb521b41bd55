// Package versions has the locks that can be run, each under each sale: the
// built-in ones, and those that are given as source.
package versions

import (
	"time"

	"github.com/locklab-dev/locklab/internal/engine/process"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/lock/stages"
)

// Version is a stage with a sale: a name, its files, and a way to make a host that runs them.
type Version struct {
	// Name is STAGE with its usual sale, and otherwise STAGE+SALE.
	Name  string
	Stage string
	// Files are in the order of their roles.
	Files []File
	Lock  Lock
	Setting
}

// Lock is the way to a host for a version's lock. It is Compiled, or else source that runs in a sandbox.
type Lock interface {
	provideHost(setup *sim.Setup, v *Version, compiler Compiler)
}

// Compiled is a lock that is part of this program.
type Compiled stages.Constructor

// Setting is what a lock runs in. It is what a version lends to a student's lock that is like it.
type Setting struct {
	SaleName string // what follows the plus sign in STAGE+SALE
	Sale     process.Sale
	Nodes    int           // that the lock is taken on, if more than one
	ttl      time.Duration // that it is checked with, if not the default
	clients  int           // that it is checked with, if more than two
	fair     bool          // it is judged on the order in which waiters get in, too
}

func (s Setting) withSale(name string) Setting {
	s.SaleName, s.Sale = name, sales[name].Run
	return s
}

func newVersion(name, stage string, lock Lock, lockFiles []File, setting Setting) *Version {
	return &Version{name, stage, withSale(lockFiles, setting.SaleName), lock, setting}
}

// register puts a stage into a table of versions, once with each sale.
func register(all map[string]*Version, stage string, lock Lock, lockFiles []File, usual Setting) {
	for sale := range sales {
		v := newVersion(stage+"+"+sale, stage, lock, lockFiles, usual.withSale(sale))
		if all[v.Name] = v; sale == usual.SaleName {
			v.Name, all[stage] = stage, v
		}
	}
}
