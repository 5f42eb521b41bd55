// Each other file here has functions that start goroutines, and return what they saw. This command
// runs each many times, and prints all that it has returned. The evaluator must find just the same
// by trying every choice.
package main

import (
	"encoding/json"
	"maps"
	"os"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
)

const runs = 300

func main() {
	testing.Main(func(_, _ string) (bool, error) { return true, nil }, []testing.InternalTest{{Name: "All", F: all}}, nil, nil)
}

func all(t *testing.T) {
	outcomes := map[string][]string{}
	for _, program := range slices.Concat(channelsPrograms, syncPrograms, timePrograms, contextPrograms) {
		name := strings.TrimPrefix(runtime.FuncForPC(reflect.ValueOf(program).Pointer()).Name(), "main.")
		seen := map[string]bool{}
		for range runs {
			synctest.Test(t, func(*testing.T) { seen[program()] = true }) // on a virtual clock
		}
		outcomes[name] = slices.Sorted(maps.Keys(seen))
	}
	if err := json.NewEncoder(os.Stdout).Encode(outcomes); err != nil {
		t.Fatal(err)
	}
}
