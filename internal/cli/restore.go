package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/locklab-dev/locklab/internal/classroom/backup"
)

// defaultOrigin is where a server with no flags is.
const defaultOrigin = "http://127.0.0.1:8080"

type restoreCommand struct {
	backupFlags
	publicURLFlag
}

// Run reads the backup twice, so that nothing is restored from one that was cut short.
func (c restoreCommand) Run(env environment) error {
	public, err := c.publicURL()
	if err != nil {
		return err
	}
	origin := defaultOrigin
	if public != nil {
		origin = public.String()
	}
	return withRereadable(c.File, func(file *io.SectionReader) error {
		if err := c.checkFile(file); err != nil {
			return err
		}
		if _, err := file.Seek(0, io.SeekStart); err != nil {
			return err
		}
		return c.withStore(env, func(store backup.Store) error {
			if err := c.checkRedis(env); err != nil {
				return err
			}
			return c.restore(env, file, store, origin)
		})
	})
}

func (c restoreCommand) checkFile(file io.Reader) error {
	classes, err := backup.List(file)
	if err != nil {
		return fmt.Errorf("%s: %w", c.File, err)
	}
	for _, code := range c.codes() {
		if !slices.ContainsFunc(classes, func(class backup.Summary) bool { return class.Code == code }) {
			return fmt.Errorf("%s has no class %s", c.File, code)
		}
	}
	return nil
}

// checkRedis holds a --class-store to the same terms as a server does.
func (c restoreCommand) checkRedis(env environment) error {
	if c.ClassStore == "" {
		return nil
	}
	store, err := c.open()
	if err != nil {
		return err
	}
	defer store.Close()
	return c.checkWritable(env, store)
}

func (c restoreCommand) restore(env environment, file io.Reader, store backup.Store, origin string) (status error) {
	linked := false
	err := backup.EachClass(file, func(class backup.Class) error {
		if len(c.Class) > 0 && !slices.Contains(c.codes(), class.Code) {
			return nil
		}
		if err := env.ctx.Err(); err != nil {
			return err
		}
		outcome, pass, err := class.Restore(env.ctx, store)
		switch {
		case err != nil:
			return fmt.Errorf("class %s: %w", class.Code, err)
		case outcome == backup.Differs:
			fmt.Fprintf(env.stderr, "%s: not restored, since another copy of it is here. To replace that, delete it on the class's page first\n", class.Code)
			status = exit(1)
			return nil
		case outcome == backup.Restored:
			fmt.Fprintf(env.stdout, "%s: restored to %s, with %d events\n", class.Code, c.place(), class.Events)
		default:
			fmt.Fprintf(env.stdout, "%s: already here, with all that the backup has\n", class.Code)
		}
		fmt.Fprintf(env.stdout, "  Private link, for its instructor only: %s/teach#%s\n", origin, pass)
		linked = true
		return nil
	})
	if linked && c.PublicURL == "" {
		fmt.Fprintf(env.stderr, "If the server is not at %s, put its address in the link.\n", origin)
	}
	if err != nil {
		return err
	}
	return status
}

// withRereadable calls use with a file's content, or standard input's for "-". What comes through a pipe is copied to the disk first.
func withRereadable(path string, use func(*io.SectionReader) error) (err error) {
	file := os.Stdin
	if path != "-" {
		if file, err = os.Open(path); err != nil {
			return err
		}
		defer file.Close()
	}
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		return use(io.NewSectionReader(file, 0, info.Size()))
	}
	copied, err := os.CreateTemp("", "locklab-restore-")
	if err != nil {
		return err
	}
	defer os.Remove(copied.Name())
	size, err := io.Copy(copied, file)
	if err == nil {
		err = use(io.NewSectionReader(copied, 0, size))
	}
	return errors.Join(err, copied.Close())
}
