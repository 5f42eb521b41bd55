package play

import (
	"cmp"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/engine/sim"
)

// WorkbenchLink returns a link to a run that belongs to no lesson.
func WorkbenchLink(c *course.Course, version *versions.Version, params sim.Params) Link {
	if version.Stage == versions.Yours {
		return WorkbenchLink(c, version.Like(), params).WithYours(version)
	}
	return Link{
		Lesson: c.Workbench, Buggy: version, Fixed: c.FixOf(version), Source: version.Edition(),
		Params: params, Side: Buggy, Mode: Guided,
	}
}

// Stale reports whether the student's own source has changed since the link was made.
func (l Link) Stale() bool { return l.Source != l.currentSource() }

func (l Link) currentSource() string { return cmp.Or(l.Buggy.Edition(), l.Fixed.Edition()) }
