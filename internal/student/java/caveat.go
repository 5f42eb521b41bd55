package java

import (
	"slices"
	"strings"

	"github.com/locklab-dev/locklab/internal/student/source"
)

// Caveats returns the lines at which the program's runs so far have relied on something that
// its own project may have otherwise: a version of Spring, or a template's serializer.
func (p *Program) Caveats() source.Problems {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.caveats)
}

// LeavesOpen reports whether a caveat is about a serializer. The lock is then right or wrong by
// code that we have not seen, so finding no bug in it is no verdict.
func LeavesOpen(caveat *source.Problem) bool {
	return strings.HasPrefix(caveat.Message.Key, "java.caveat.number-as-")
}

func (p *Program) addCaveat(caveat *source.Problem) {
	p.mu.Lock()
	defer p.mu.Unlock()
	known := func(other *source.Problem) bool {
		return other.Place() == caveat.Place() && other.Message.Key == caveat.Message.Key
	}
	if len(p.caveats) < maxProblems && !slices.ContainsFunc(p.caveats, known) {
		p.caveats = append(p.caveats, caveat)
	}
}
