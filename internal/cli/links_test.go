package cli_test

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/locklab-dev/locklab/internal/testkit"
)

// The samples are never rewritten: a link must open the same run for good.
func TestStoredLinksPlayTheRunsThatTheyAlwaysDid(t *testing.T) {
	type run struct {
		Link        string
		Broken      []string
		Stock, Sold int
		Steps       []struct {
			MS, Times int
			Thread    string
			Command   []string
			Reply     json.RawMessage
		}
	}
	samples, err := os.ReadFile("testdata/links-format-1.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(samples)) {
		var want, got run
		if err := json.Unmarshal([]byte(line), &want); err != nil {
			t.Fatal(err)
		}
		if err := json.Unmarshal([]byte(succeed(t, "run", want.Link, "--json")), &got); err != nil {
			t.Fatal(err)
		}
		if got.Link = want.Link; !reflect.DeepEqual(got, want) {
			t.Errorf("%s now plays\n%+v\nand not\n%+v", want.Link, got, want)
		}
	}
}

// Each line of the sample is what the release 2518462 made of a link: a counterexample of its
// matrix, a run of a student's lock, or random moves on a random version.
func TestReleasedLinksSendTheSameCommandsAndBreakTheSameVerdicts(t *testing.T) {
	type outcome struct {
		Link, Commands, Ending string
		Broken                 []string
		Stock, Sold            int
	}
	samples, err := os.ReadFile("testdata/links-2518462.jsonl")
	testkit.Must(t, err)
	for i, line := range slices.Collect(strings.Lines(string(samples))) {
		if i%testkit.Pick(5, 1) != 0 {
			continue
		}
		var want outcome
		var got struct {
			outcome
			Steps []struct {
				MS, Times    int
				Thread, Node string
				Command      []string
			}
		}
		testkit.Must(t, json.Unmarshal([]byte(line), &want))
		testkit.Must(t, json.Unmarshal([]byte(succeed(t, "run", want.Link, "--json")), &got))
		commands := sha256.New()
		for _, step := range got.Steps {
			fmt.Fprintln(commands, step.MS, step.Thread, step.Node, step.Times, strings.Join(step.Command, " "))
		}
		if got.Link, got.Commands = want.Link, fmt.Sprintf("%.8x", commands.Sum(nil)); !reflect.DeepEqual(got.outcome, want) {
			t.Errorf("a link now plays\n%+v\nand not\n%+v", got.outcome, want)
		}
	}
}
