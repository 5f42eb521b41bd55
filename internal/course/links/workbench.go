package links

import (
	"cmp"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/i18n"
)

// Workbench returns a link to a run that belongs to no lesson.
func Workbench(c *course.Course, version *versions.Version, params sim.Params) Link {
	if version.Stage == versions.Yours {
		return Workbench(c, version.Like(), params).WithYours(version)
	}
	return Link{
		Lesson: c.Workbench, Buggy: version, Fixed: c.FixOf(version), Source: version.Edition(),
		Params: params, Side: Buggy, Mode: Guided,
	}
}

// Stale reports whether the student's own source has changed since the link was made.
func (l Link) Stale() bool { return l.Source != l.CurrentSource() }

// CurrentSource returns what Source would be, if the link were made now.
func (l Link) CurrentSource() string { return cmp.Or(l.Buggy.Edition(), l.Fixed.Edition()) }

// Attempt returns the link to the start of a challenge.
func Attempt(c *course.Course, challenge *course.Challenge) Link {
	link := Workbench(c, c.Workbench.Version(challenge.Version), challenge.Params())
	link.Fixed = c.Workbench.Version(challenge.Fixed)
	link.Challenge, link.Mode = challenge, BreakIt
	return link
}

// checkChallenge refuses a link that names a challenge but changes its version or numbers.
func (l Link) checkChallenge() error {
	if c := l.Challenge; c != nil && (l.Buggy.Name != c.Version || l.Yours != nil || !c.Allows(l.Params)) {
		return i18n.NewError("error.challenge-rules")
	}
	return nil
}
