package goeval_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/locklab-dev/locklab/internal/student/goeval"
	"github.com/locklab-dev/locklab/internal/testkit"
)

// threadFiles are in testdata/threads.
var threadFiles = []string{"channels", "sync", "time", "context"}

// everyOutcome plays a program with every choice of threads and of cases, and returns all that it can print.
func everyOutcome(t *testing.T, program *goeval.Program, workers int) []string {
	t.Helper()
	seen, config := map[string]bool{}, oneWorker(0)
	config.Workers = workers
	for pending := [][]int{nil}; len(pending) > 0; {
		planned, made := pending[len(pending)-1], []int(nil)
		pending = pending[:len(pending)-1]
		got := playAs(t.Context(), program, config, func(ways int) (way int) {
			if len(made) < len(planned) {
				way = planned[len(made)]
			} else {
				for other := 1; other < ways; other++ {
					pending = append(pending, append(slices.Clip(made), other))
				}
			}
			made = append(made, way)
			return way
		})
		testkit.Must(t, got.err)
		seen[strings.Join(got.printed, "\n")+got.panicked] = true
	}
	return slices.Sorted(maps.Keys(seen))
}

func TestGoroutinesGiveTheOutcomesThatGoRunGives(t *testing.T) {
	output, err := exec.CommandContext(t.Context(), "go", "run", "./testdata/threads").CombinedOutput()
	var compiled map[string][]string
	if err != nil || json.NewDecoder(bytes.NewReader(output)).Decode(&compiled) != nil {
		t.Fatalf("go run: %v\n%s", err, output)
	}
	for _, file := range threadFiles {
		text := read(t, "testdata/threads/"+file+".go")
		for _, match := range regexp.MustCompile(`(?m)^func ([A-Z]\w*)`).FindAllStringSubmatch(text, -1) {
			t.Run(match[1], func(t *testing.T) {
				program, err := compile(asLock(text, "println("+match[1]+"())"))
				testkit.Must(t, err)
				if got, want := everyOutcome(t, program, 1), compiled[match[1]]; !slices.Equal(got, want) {
					t.Errorf("\nevaluated: %q\n   go run: %q", got, want)
				}
			})
		}
	}
}

func TestWorkersShareAPackageThatIsInitialisedOnce(t *testing.T) {
	program, err := compile(asLock(`package main
import "time"
var inits, locks int
func init() { inits++; time.Sleep(time.Second); locks = 10 }`, "locks++; println(inits, locks)"))
	testkit.Must(t, err)
	if got := everyOutcome(t, program, 2); !slices.Equal(got, []string{"1 11\n1 12"}) {
		t.Errorf("got %q", got)
	}
}

func TestWhatEndsAGoProgramEndsTheService(t *testing.T) {
	for body, want := range map[string]string{
		"go func() { panic(`far away`) }() // here":                                  "far away",
		"defer func() { recover() }()\nl.Mutex.Unlock() // here":                     "fatal error: sync: unlock of unlocked mutex",
		"defer func() { recover() }()\nnew(sync.RWMutex).Unlock() // here":           "fatal error: sync: Unlock of unlocked RWMutex",
		"defer func() { recover() }()\nnew(sync.RWMutex).RLocker().Unlock() // here": "fatal error: sync: RUnlock of unlocked RWMutex",
	} {
		text := lockWith(t, body, "")
		if got := run(t.Context(), text); got.panicked != fmt.Sprintf("%s (yours/lock.go:%d)", want, markedLine(text)) {
			t.Errorf("%s: got %+v", body, got)
		}
	}
}
