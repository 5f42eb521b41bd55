package cli_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/locklab-dev/locklab/internal/testkit"
)

func TestRunSavesAStepAsAPicture(t *testing.T) {
	file := filepath.Join(t.TempDir(), "step.svg")
	for _, c := range []struct{ args, printed, drawn []string }{
		{[]string{"/lessons/token?step=2"}, []string{"Saved step 2 of", file}, []string{"Buggy", "step 2 of"}},
		{[]string{"/lessons/token?step=0", "--lang", "zh"}, []string{"Saved step 0 of"}, []string{"还什么都没有发生"}},
		{[]string{"token"}, nil, []string{`class="banner"`}},
		{[]string{"token", "--fixed"}, nil, []string{"Fixed"}},
	} {
		wantAll(t, succeed(t, append([]string{"run", "--svg", file}, c.args...)...), c.printed...)
		picture, err := os.ReadFile(file)
		testkit.Must(t, err)
		wantAll(t, string(picture), c.drawn...)
	}
	wantAll(t, refuse(t, "run", "token", "--svg", filepath.Join(file, "inside.svg")), "--svg", "inside.svg")
	wantAll(t, refuse(t, "run", "token", "--svg", file, "--json"), "--json")
}
