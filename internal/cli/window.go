package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/locklab-dev/locklab/internal/classroom/classlog"
	"github.com/locklab-dev/locklab/internal/i18n"
)

// Window is the terminal of a person who started the program by hand, as a double-click does.
// It closes when the program ends.
type Window struct {
	Keyboard    io.Reader
	OpenBrowser func(address string) error
}

// sayInEveryLanguage is for a reader whose language nothing has told us yet.
func sayInEveryLanguage(out io.Writer, key string, pairs ...string) {
	fmt.Fprintln(out)
	for _, lang := range i18n.Languages() {
		fmt.Fprintln(out, lang.Say(key, pairs...))
	}
}

// hold keeps the window open until what it says has been read.
func (w *Window) hold(ctx context.Context, out io.Writer) {
	sayInEveryLanguage(out, "start.press-enter")
	pressed := make(chan struct{})
	go func() {
		defer close(pressed)
		bufio.NewScanner(w.Keyboard).Scan()
	}()
	select {
	case <-pressed:
	case <-ctx.Done():
	}
}

// addressFile, in the data folder, has the address of the server that is using the folder.
const addressFile = "server-address"

// noteAddress lets a second double-click find this server. It returns what undoes that.
func (f storeFlags) noteAddress(ctx context.Context, store classlog.Store, address string) (undo func()) {
	path := filepath.Join(f.folder(), addressFile)
	// Without the file, a second server starts, and says why it has no classes.
	if f.ClassStore != "" || store.Check(ctx) != nil || os.WriteFile(path, []byte(address), 0o600) != nil {
		return func() {}
	}
	return func() { _ = os.Remove(path) } // one that is left is not read while the folder is free
}

// runningAt returns the address of the server that has the data folder, or "".
func (f storeFlags) runningAt(ctx context.Context, store classlog.Store) string {
	if !errors.Is(store.Check(ctx), classlog.ErrBusy) {
		return ""
	}
	address, _ := os.ReadFile(filepath.Join(f.folder(), addressFile))
	return string(address)
}
