package versions

import (
	"context"

	"github.com/locklab-dev/locklab/internal/student/shape"
	"github.com/locklab-dev/locklab/internal/student/shape/goshape"
	"github.com/locklab-dev/locklab/internal/student/shape/javashape"
	"github.com/locklab-dev/locklab/internal/student/source"
)

// Ways returns the ways to call the lock in a project, the likeliest first. None has been tried.
func (c Compiler) Ways(ctx context.Context, project source.Project, wishes shape.Wishes) ([]shape.Way, error) {
	language, err := project.Language()
	switch {
	case err != nil:
		return nil, err
	case wishes.Entry+wishes.Stock != "" && wishes.Lock+wishes.Unlock != "":
		return nil, source.Problems{source.At("", 0, 0, "shape.entry-or-lock")}
	case language == source.Go:
		return goshape.Ways(project, wishes)
	}
	toolchain, err := c.jdk.Toolchain()
	if err != nil {
		return nil, err
	}
	return javashape.Ways(ctx, toolchain, project, wishes)
}
