package stages_test

import (
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/lock/stages"
)

// Each stage has its own copy of a script, so that its folder is complete. A copy
// that drifted would show up in a lesson's diff as if it were part of the fix.
func TestCopiesOfAScriptAreEqual(t *testing.T) {
	groups := []struct{ script, stages string }{
		{"acquire.lua", "reentrant timerid renewal cancel capped readers"},
		{"acquire.lua", "wake"},
		{"acquire.lua", "queue"},
		{"acquire.lua", "fair"},
		{"acquire.lua", "readwrite"},
		{"acquire.lua", "seconds"},
		{"acquire.lua", "fencing"},
		{"acquire.lua", "idempotent"},
		{"renew.lua", "timerid renewal cancel capped fencing idempotent readers"},
		{"renew.lua", "hopeful careful"},
		{"renew.lua", "readwrite"},
		{"release.lua", "lua redlock hopeful careful queue fair"},
		{"release.lua", "listen wake"},
		{"release.lua", "readwrite"},
		{"release.lua", "reentrant seconds timerid renewal cancel capped fencing readers"},
		{"release.lua", "idempotent"},
	}
	read := func(name string) string {
		text, err := fs.ReadFile(stages.Source, name)
		testkit.Must(t, err)
		return string(text)
	}
	var listed []string
	for _, group := range groups {
		names := strings.Fields(group.stages)
		original := names[0] + "/" + group.script
		for _, stage := range names {
			name := stage + "/" + group.script
			listed = append(listed, name)
			if read(name) != read(original) {
				t.Errorf("%s differs from %s", name, original)
			}
		}
	}

	all, err := fs.Glob(stages.Source, "*/*.lua")
	testkit.Must(t, err)
	for _, name := range all {
		if !slices.Contains(listed, name) && !strings.HasPrefix(name, "mine/") {
			t.Errorf("%s is in none of this test's groups", name)
		}
	}
}
