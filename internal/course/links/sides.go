package links

import (
	"cmp"

	"github.com/locklab-dev/locklab/internal/course/versions"
)

// Side is which of a link's versions is showing.
type Side string

// The sides.
const (
	Buggy   Side = "buggy"
	Fixed   Side = "fixed"
	Yours   Side = "yours"   // the student's own, in a link that carries one
	Compare Side = "compare" // two of them, on one clock
)

// Version returns the version on one side.
func (l Link) Version(side Side) *versions.Version {
	switch side {
	case Fixed:
		return l.Fixed
	case Yours:
		return l.Yours
	default:
		return l.Buggy
	}
}

// Sides returns the sides that the link can show.
func (l Link) Sides() []Side {
	if l.Yours == nil {
		return []Side{Buggy, Fixed, Compare}
	}
	return []Side{Buggy, Fixed, Yours, Compare}
}

// Pair returns the two sides that Compare and the diff set beside each other.
func (l Link) Pair() [2]Side {
	if l.Against == "" {
		return [2]Side{Buggy, Fixed}
	}
	return [2]Side{l.Against, Yours}
}

// Single returns the side on show, or during Compare the one to go on with alone.
func (l Link) Single() Side {
	switch {
	case l.Side != Compare:
		return l.Side
	case l.Against == "":
		return Buggy
	}
	return Yours
}

// HasFix reports whether Fixed is other code than Buggy. A console lesson, which shows no code, counts as having one.
func (l Link) HasFix() bool { return l.Fixed != l.Buggy || l.Lesson.Console }

// ShowsFixed reports whether the fixed version's run is on screen.
func (l Link) ShowsFixed() bool { return l.Side == Fixed || l.Side == Compare && l.Against != Buggy }

// WithYours returns the start of the same run, played by a student's own lock.
func (l Link) WithYours(yours *versions.Version) Link {
	l.Yours, l.Side, l.Against = yours, Yours, cmp.Or(l.Against, Buggy)
	l.Challenge, l.Claimed, l.Pause, l.Step, l.Call = nil, false, 0, 0, 0
	return l
}

// WithoutFixed returns the nearest link that does not show the fixed version.
func (l Link) WithoutFixed() Link {
	if l.ShowsFixed() {
		l.Side, l.Accused, l.Step, l.Call = Buggy, nil, 0, 0
	}
	if l.Against == Fixed {
		l.Against = Buggy
	}
	return l
}
