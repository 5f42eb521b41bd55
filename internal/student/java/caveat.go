package java

import (
	"slices"
	"strings"

	"github.com/locklab-dev/locklab/internal/student/java/syntax"
	"github.com/locklab-dev/locklab/internal/student/source"
)

// Caveats returns the lines at which the program's runs so far have relied on something that
// its own project may have otherwise: a version of Spring, a template's serializer or a setting.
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

// noteSettings adds a caveat for each field that only the project's configuration could fill.
func (p *Program) noteSettings(tree *syntax.File) {
	for node := range tree.Root.Walk() {
		if literal, name, _, hasDefault := node.Setting(); literal != nil && !hasDefault {
			p.addCaveat(literal.Problem("java.caveat.setting", "text", name))
		}
	}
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
