package loadlab

import (
	"slices"
	"strings"

	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/engine/process"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/lock/stages"
)

// final is the stage name that selects package lock.
const final = "final"

// code is what a shop runs.
type code struct {
	name     string
	newLock  stages.Constructor // nil for package lock
	sale     process.Sale
	lockless bool
}

// IsFinal reports whether a version's lock is package lock.
func IsFinal(version string) bool {
	stage, _, _ := strings.Cut(version, "+")
	return stage == final
}

// Versions lists the versions that the page offers. Any other STAGE+SALE runs too.
func Versions() []string {
	names := append(versions.Stages(), "optimistic", "script", final, final+"+fenced")
	return slices.DeleteFunc(names, func(name string) bool { return !CanRun(name) })
}

// CanRun reports whether a load can run the version.
func CanRun(version string) bool {
	_, err := findCode(version)
	return err == nil
}

func findCode(name string) (code, error) {
	lookUp := name
	if IsFinal(name) {
		lookUp = "nolock" + strings.TrimPrefix(name, final) // only for its sale
	}
	version, err := versions.Find(lookUp)
	switch stage, _, _ := strings.Cut(name, "+"); {
	case stage == versions.Student:
		return code{}, i18n.NewError("load.error.isolated", "name", name)
	case err != nil:
		known := strings.Join(append(versions.Stages(), final), ", ")
		return code{}, i18n.NewError("error.version", "name", name, "known", known)
	case version.Nodes > 1:
		return code{}, i18n.NewError("load.error.nodes", "name", name)
	case IsFinal(name):
		return code{name: name, sale: version.Sale}, nil
	}
	newLock := stages.Constructor(version.Lock.(versions.Compiled)) // as every built-in lock is
	return code{version.Name, newLock, version.Sale, version.Stage == "nolock"}, nil
}
