package cli_test

import (
	"context"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/locklab-dev/locklab/internal/cli"
	"github.com/locklab-dev/locklab/internal/testkit"
)

// byHand is a program that a person started.
type byHand struct {
	opened   chan string
	keyboard *io.PipeWriter
	status   chan int
	screen   strings.Builder // read it only once the program has ended
}

func startByHand(ctx context.Context, args ...string) *byHand {
	keys, keyboard := io.Pipe()
	p := &byHand{opened: make(chan string, 1), keyboard: keyboard, status: make(chan int, 1)}
	window := &cli.Window{Keyboard: keys, OpenBrowser: func(address string) error {
		p.opened <- address
		return nil
	}}
	go func() {
		defer keys.Close()
		p.status <- (cli.Program{Window: window}).Main(ctx, args, &p.screen, &p.screen)
	}()
	return p
}

func TestADoubleClickOpensTheBrowserAndASecondOneOpensTheSameServer(t *testing.T) {
	t.Setenv("LOCKLAB_ADDR", "127.0.0.1:0")
	t.Setenv("LOCKLAB_DATA", t.TempDir())
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	first := startByHand(ctx)
	home := <-first.opened
	response, err := http.Head(home + "/teach")
	testkit.Must(t, err)
	response.Body.Close()

	second := startByHand(ctx)
	if opened, status := <-second.opened, <-second.status; opened != home || status != 0 {
		t.Errorf("the second opened %s and exited with %d, while the first is at %s", opened, status, home)
	}
	interrupt()
	if status := <-first.status; status != 0 || response.StatusCode != http.StatusOK {
		t.Errorf("the first answered %s, and exited with %d", response.Status, status)
	}
	wantAll(t, first.screen.String(), home, "Keep this window open", "请不要关闭这个窗口")
}

func TestAnErrorStaysUntilEnterUnlessThereAreArguments(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	testkit.Must(t, err)
	defer taken.Close()
	t.Setenv("LOCKLAB_ADDR", taken.Addr().String())
	t.Setenv("LOCKLAB_DATA", t.TempDir())
	for args, waits := range map[string]bool{"": true, "serve": false} {
		p := startByHand(t.Context(), strings.Fields(args)...)
		_, unread := io.WriteString(p.keyboard, "\r\n")
		if status := <-p.status; status != 2 || (unread == nil) != waits || len(p.opened) > 0 {
			t.Errorf("with %q it exited with %d, and pressing Enter gave %v", args, status, unread)
		}
		wantAll(t, p.screen.String(), taken.Addr().String())
	}
}
