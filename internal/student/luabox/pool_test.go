package luabox

import (
	"os"
	"testing"

	"github.com/locklab-dev/locklab/internal/notjudged"
	"github.com/locklab-dev/locklab/internal/testkit"
)

func TestAChildThatDiesOrCannotStartLeavesTheScriptNotJudged(t *testing.T) {
	for name, start := range map[string]func() (*worker, error){
		"dies": func() (*worker, error) {
			w, err := startWorker()
			testkit.Must(t, err)
			w.process.Kill()
			return w, nil
		},
		"cannot start": func() (*worker, error) { return nil, os.ErrNotExist },
	} {
		children := newPool()
		cache, call := newStepCache(children), scriptCall{Source: "return 1"}
		children.start = start
		if _, err := cache.next(t.Context(), call); !notjudged.Is(err) {
			t.Errorf("a child that %s: got %v", name, err)
		}
		children.start = startWorker
		if next, err := cache.next(t.Context(), call); err != nil || next.Reply != ":1\r\n" {
			t.Fatalf("after a child that %s: got %+v and %v", name, next, err)
		}
		children.idle[0].process.Stop()
	}
}
