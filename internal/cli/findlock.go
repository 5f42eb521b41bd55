package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/locklab-dev/locklab/internal/course/judge"
	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/student/shape"
	"github.com/locklab-dev/locklab/internal/student/source"
)

// shapeFlags say how to call a lock from a project.
type shapeFlags struct {
	Lock   string `placeholder:"NAME" help:"The function or Type.Method that takes the lock, if there is a doubt."`
	Unlock string `placeholder:"NAME" help:"The one that releases it."`
	Entry  string `placeholder:"NAME" help:"A function that is the whole sale, with its lock inline."`
	Stock  string `placeholder:"KEY" help:"The key that --entry sells from, if its name does not say so."`
}

// lockToCheck is a version, or a lock that was found at a path.
type lockToCheck struct {
	*versions.Version
	name  string
	found judge.Found
}

// findLock returns the version that an argument names, or the lock at that path.
// A version comes first, so a folder called lua is written ./lua.
func findLock(env environment, player *play.Player, argument, like string, flags shapeFlags) (lockToCheck, error) {
	version, err := env.course.Registry.Find(argument)
	if version != nil || !isPath(argument) {
		switch {
		case err != nil:
			return lockToCheck{}, err
		case like != "":
			return lockToCheck{}, fmt.Errorf("--like is for a path, and %s is a version; for a folder of that name, write ./%[1]s", argument)
		case flags != shapeFlags{}:
			return lockToCheck{}, fmt.Errorf("--lock, --unlock, --entry and --stock are for a path, and %s is a version; for a folder of that name, write ./%[1]s", argument)
		}
		return lockToCheck{Version: version, name: version.Name}, nil
	}
	model, err := env.course.Registry.Find(cmp.Or(like, env.course.Workbench.Buggy))
	if err != nil {
		return lockToCheck{}, fmt.Errorf("--like: %w", err)
	}
	project, err := source.OpenProject(argument)
	if errors.Is(err, fs.ErrNotExist) {
		return lockToCheck{}, fmt.Errorf("there is no file or folder %q", argument)
	} else if err != nil {
		return lockToCheck{}, err
	}
	found, err := player.Judge.Find(env.ctx, player.Course, project, shape.Wishes(flags))
	if err != nil {
		return lockToCheck{}, err
	}
	return lockToCheck{versions.FromSource(found.Source, model), argument, found}, nil
}

// isPath tells a mistyped path from a mistyped version, so that each gets its own message.
func isPath(argument string) bool {
	_, err := os.Stat(argument)
	return err == nil || strings.ContainsAny(argument, `./\`)
}
