package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/student/source"
)

// findLock returns the version that an argument names, or the lock at that path, and
// what to call it. A version comes first, so a folder called lua is written ./lua.
func findLock(env environment, argument, like string) (version *versions.Version, name string, err error) {
	version, err = env.course.Registry.Find(argument)
	if version != nil || !isPath(argument) {
		switch {
		case err != nil:
			return nil, "", err
		case like != "":
			return nil, "", fmt.Errorf("--like is for a path, and %s is a version; for a folder of that name, write ./%[1]s", argument)
		}
		return version, version.Name, nil
	}
	model, err := env.course.Registry.Find(cmp.Or(like, env.course.Workbench.Buggy))
	if err != nil {
		return nil, "", fmt.Errorf("--like: %w", err)
	}
	src, err := source.ReadPath(argument)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, "", fmt.Errorf("there is no file or folder %q", argument)
	} else if err != nil {
		return nil, "", err
	}
	return versions.FromSource(src, model), argument, nil
}

// isPath tells a mistyped path from a mistyped version, so that each gets its own message.
func isPath(argument string) bool {
	_, err := os.Stat(argument)
	return err == nil || strings.ContainsAny(argument, `./\`)
}
