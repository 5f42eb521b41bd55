package cli

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/locklab-dev/locklab/internal/classroom/backup"
	"github.com/locklab-dev/locklab/internal/classroom/classlog"
)

// storeFlags say where classes are kept.
type storeFlags struct {
	Data       string `placeholder:"DIR" help:"The folder that classes are kept in (default: locklab in your config folder)."`
	ClassStore string `placeholder:"URL" help:"A Redis to keep classes in, in place of --data. Any number of servers can share it."`

	AcceptDataLoss bool `help:"Use a --class-store even if its settings could lose what it has stored, or cannot be read."`
}

func (f storeFlags) folder() string {
	config, _ := os.UserConfigDir() // without one, the working folder is used
	return cmp.Or(f.Data, filepath.Join(config, "locklab"))
}

// place names the store in a message. A Redis's address may hold a password.
func (f storeFlags) place() string {
	if f.ClassStore != "" {
		return "the --class-store Redis"
	}
	return f.folder()
}

func (f storeFlags) open() (classlog.Store, error) {
	if f.ClassStore != "" {
		return classlog.InRedis(f.ClassStore)
	}
	return classlog.InFolder(f.folder()), nil
}

// checkWritable returns why a store cannot take writes, or cannot be trusted to keep them.
func (f storeFlags) checkWritable(env environment, store classlog.Store) error {
	if err := store.Check(env.ctx); err != nil {
		return err
	}
	risks := store.Risks(env.ctx)
	if len(risks) > 0 && !f.AcceptDataLoss {
		return fmt.Errorf("%s could lose work that students were told is stored:\n  - %s\n"+
			"Change that with CONFIG SET, and in its redis.conf so that it lasts. Or take the risk with --accept-data-loss", f.place(), strings.Join(risks, "\n  - "))
	}
	for _, risk := range risks {
		fmt.Fprintln(env.stderr, "locklab: warning: --class-store:", risk)
	}
	return nil
}

// prepare readies a server's store, and returns what undoes that. A Redis that is unfit
// is an error. An unusable folder is only a warning, since the lessons work without classes.
func (f storeFlags) prepare(env environment, store classlog.Store) (undo func(), err error) {
	undo, err = func() {}, f.checkWritable(env, store)
	if f.ClassStore != "" {
		return undo, err
	}
	if err != nil {
		fmt.Fprintln(env.stderr, "locklab:", err)
		return undo, nil
	}
	stop, err := backup.Offer(f.folder(), store)
	if err != nil {
		fmt.Fprintln(env.stderr, "locklab: a backup will need this server to be stopped:", err)
		return undo, nil
	}
	return stop, nil
}
