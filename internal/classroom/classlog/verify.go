package classlog

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"syscall"

	"go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"github.com/locklab-dev/locklab/internal/child"
)

// errDamaged marks a file that is not a whole database.
var errDamaged = errors.New("damaged")

// verify reads a whole database without changing it. bbolt trusts its file: a bad page can make
// it fault or fill the memory, even in its own check. So a child process meets the file first.
func verify(path string) error {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0 {
		return nil // bbolt starts a new database there
	}
	if err != nil {
		return err
	}
	// This reads only the two pages that have a checksum, and keeps other servers out meanwhile.
	db, err := bbolt.Open(path, 0, &bbolt.Options{ReadOnly: true, Timeout: lockTimeout})
	if _, system := errors.AsType[syscall.Errno](err); system || errors.Is(err, bolterrors.ErrTimeout) {
		return err
	}
	if err != nil {
		return fmt.Errorf("%w: %w", errDamaged, err)
	}
	defer db.Close()
	return db.View(func(tx *bbolt.Tx) error {
		if tx.Size() > info.Size() {
			return fmt.Errorf("%w: it has %d bytes of %d", errDamaged, info.Size(), tx.Size())
		}
		return checkInChild(path)
	})
}

// checkInChild does not blame the file for a child that could not start, or was killed.
func checkInChild(path string) error {
	var complaint strings.Builder
	checker, err := child.Start(checkerRole, child.Options{Args: []string{path}, Stderr: &complaint})
	if err != nil {
		return err
	}
	greeting, _ := io.ReadAll(checker.Output) // a failure shows in how the child ended
	ending := checker.Wait()
	cause, _, _ := strings.Cut(complaint.String(), "\n") // a crash goes on with its stacks
	switch {
	case ending.Success():
		return nil
	case string(greeting) == checkBegun && ending.ExitCode() == child.StatusFailed:
		return fmt.Errorf("%w: %.200s", errDamaged, cause)
	}
	return fmt.Errorf("the check of %s did not finish (%s) %s", path, ending, cause)
}
