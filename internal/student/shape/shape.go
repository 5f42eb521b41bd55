// Package shape says how to call a lock that was not written for Lock Lab. A finder for each
// language reads a project, and offers ways. A way is the person's own code and one more file, the
// adapter, so it is a source like any other. The judge then tries each alone, and picks one.
package shape

import (
	"strings"

	"github.com/locklab-dev/locklab/internal/student/source"
)

// Wishes settle a doubt. A name is that of a function or a method, or Type.Method.
type Wishes struct {
	Lock, Unlock string
	// Entry is a whole sale, with its lock inline. Stock is the key that it sells from.
	Entry, Stock string
}

// String writes the wishes as flags.
func (w Wishes) String() string {
	var flags []string
	for _, flag := range [][2]string{{"lock", w.Lock}, {"unlock", w.Unlock}, {"entry", w.Entry}, {"stock", w.Stock}} {
		if flag[1] != "" {
			flags = append(flags, "--"+flag[0]+" "+flag[1])
		}
	}
	return strings.Join(flags, " ")
}

// Way is one way to call a lock.
type Way struct {
	// Names are the wishes that would pick this way alone.
	Names Wishes
	// File is the path, within the project, of the one that has the take.
	File string
	// Take and Release are the adapter's calls, as a line of code each. An entry has only Take.
	Take, Release string
	// Rank is lower for likelier names. Two ways that work, with one rank and different Names, are a doubt. Those
	// with the same Names are guesses at the arguments. One is right if the key stays the same and the lease is a likely one.
	Rank int
	// Private is set for a take that only its own package or class can call.
	Private bool
	// Sure is set if the name or type of every argument said what it is for.
	// Only then is it the lock's fault if it fails alone, or meets a nil.
	Sure bool
	// Source has no adapter if the lock has Lock Lab's own shape. It is unset if Err, which is source.Problems, is set.
	Source source.Source
	Err    error
}

// MostWays is how many a finder offers, so that trying them all stays quick.
const MostWays = 12
