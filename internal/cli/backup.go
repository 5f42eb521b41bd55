package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/locklab-dev/locklab/internal/classroom"
	"github.com/locklab-dev/locklab/internal/classroom/backup"
	"github.com/locklab-dev/locklab/internal/classroom/classlog"
)

// backupFlags are those of both backup and restore.
type backupFlags struct {
	File  string   `arg:"" help:"The backup file, or - for standard output or input."`
	Class []string `placeholder:"CODE" help:"Only the classes with these codes."`
	storeFlags
}

func (f backupFlags) codes() (codes []string) {
	for _, typed := range f.Class {
		codes = append(codes, classroom.CleanCode(typed))
	}
	slices.Sort(codes)
	return slices.Compact(codes)
}

// withStore calls use with the store, or with a way to it through the server that has it open.
func (f backupFlags) withStore(env environment, use func(backup.Store) error) error {
	if f.Data != "" && f.ClassStore != "" {
		return errors.New("--data and --class-store are both set, perhaps as LOCKLAB_DATA or LOCKLAB_CLASS_STORE. Give only the one that you mean")
	}
	// A mistyped folder would become a new store, which no server looks at.
	if _, err := os.Stat(f.Data); f.Data != "" && err != nil {
		return fmt.Errorf("%w. Give the server's own --data, and for a new server make the folder first", err)
	}
	store, err := f.open()
	if err != nil {
		return err
	}
	defer store.Close()
	// Check would refuse a store that is full, which is when a backup is most wanted.
	if _, err := store.Codes(env.ctx); !errors.Is(err, classlog.ErrBusy) {
		return use(store)
	}
	remote, err := backup.Reach(f.folder())
	if err != nil {
		return err
	}
	return use(remote)
}

type backupCommand struct {
	backupFlags
	// It is never read from the environment, where it would stay on for every later backup.
	DropClasses bool `env:"-" help:"Replace an earlier backup even if it has classes, or work in them, that this one lacks."`
}

func (c backupCommand) Run(env environment) error {
	return c.withStore(env, func(store backup.Store) error {
		saved, err := c.save(env, store)
		for i := 0; i < len(saved) && err == nil; i++ {
			fmt.Fprintf(env.stderr, "%s: saved from %s, with %d events\n", saved[i].Code, c.place(), saved[i].Events)
		}
		return err
	})
}

func (c backupCommand) save(env environment, store backup.Store) ([]backup.Summary, error) {
	codes, err := c.chosen(env, store)
	if err != nil {
		return nil, err
	}
	if c.File == "-" {
		return backup.Write(env.ctx, env.stdout, store, codes)
	}
	if err := c.checkReplaceable(env, store, codes); err != nil {
		return nil, err
	}
	return backup.Save(env.ctx, c.File, store, codes)
}

// chosen returns the codes of the classes to save.
func (c backupCommand) chosen(env environment, store backup.Store) ([]string, error) {
	stored, err := store.Codes(env.ctx)
	switch {
	case err != nil:
		return nil, err
	case len(stored) == 0: // more likely the wrong store
		return nil, fmt.Errorf("there are no classes in %s, so nothing was written. Give the server's own --data or --class-store", c.place())
	case len(c.Class) == 0:
		return stored, nil
	}
	for _, code := range c.codes() {
		if !slices.Contains(stored, code) {
			return nil, fmt.Errorf("class %s: %w", code, classlog.ErrNoLog)
		}
	}
	return c.codes(), nil
}

// checkReplaceable refuses to write over a file that has anything which the new backup will not.
func (c backupCommand) checkReplaceable(env environment, store backup.Store, codes []string) error {
	const advice = "Choose another name, or replace it anyway with --drop-classes"
	earlier, err := listEarlier(c.File)
	switch {
	case errors.Is(err, backup.ErrNotBackup):
		return fmt.Errorf("%s exists and is not a backup, so choose another name", c.File)
	case c.DropClasses:
		return nil
	case err != nil:
		return fmt.Errorf("%s may have classes that this backup lacks: %w. %s", c.File, err, advice)
	}
	var losses []string
	for _, class := range earlier {
		if !slices.Contains(codes, class.Code) {
			losses = append(losses, fmt.Sprintf("class %s, which this backup would leave out", class.Code))
		} else if kept, err := class.IsIn(env.ctx, store); err != nil {
			return err
		} else if !kept {
			losses = append(losses, fmt.Sprintf("work in class %s that is not in %s", class.Code, c.place()))
		}
	}
	if len(losses) > 0 {
		return fmt.Errorf("nothing was written, since %s has:\n  - %s\n%s", c.File, strings.Join(losses, "\n  - "), advice)
	}
	return nil
}

// listEarlier returns the classes in a file, which need not exist.
func listEarlier(path string) ([]backup.Summary, error) {
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil || !info.Mode().IsRegular():
		return nil, backup.ErrNotBackup
	case info.Size() == 0:
		return nil, nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return backup.List(file)
}
