package narration

import (
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/i18n"
)

// Condition gives, for each fact, the values that it may have: "self|nobody".
type Condition map[string]string

// Never stands for a whole condition, on a choice that no run can make right.
const Never = "never"

var (
	yesOrNo    = []string{"yes", "no"}
	amounts    = []string{"none", "one", "many"}
	relations  = []string{"self", "other", "nobody"}
	phaseNames = []string{"selling", "locking", "unlocking"}
	states     = append([]string{"none", "crashed", "frozen", "hung", "holding", "done"}, phaseNames...)
	ttlStates  = []string{"yes", "no", "no-key"}
	ranks      = []string{"lower", "same", "higher", "none"}
	outcomes   = []string{"holds", "broken"}
)

// vocabulary lists the values of each fact that has only a few. Without it, a
// misspelt value would give a note that never shows, and no error.
var vocabulary = map[string][]string{
	"event": asStrings(ByImportance), "cause": asStrings(ByImportance),
	"verdict": asStrings(shop.AllVerdicts),
	"status":  asStrings(sim.Statuses), "phase": phaseNames, "next-phase": phaseNames,
	"holders": amounts, "waiting": amounts, "rivals": amounts,
	"sleeps": yesOrNo, "by-timer": yesOrNo, "believes": yesOrNo, "believed": yesOrNo, "failed": yesOrNo, "is-last-step": yesOrNo,
	"rejected": yesOrNo, "outlasts": yesOrNo, "outlasted": yesOrNo, "same-thread": yesOrNo,
	"owner-is": relations, "holder-is": relations, "owner-state": states, "holder-state": states,
	"had-ttl": ttlStates, "has-ttl": ttlStates,
	"sent-id": {"worker", "timer", "none"}, "last-renewal": {"renewed", "not-renewed", "none"},
	"was-status": asStrings(sim.Statuses), "delivery": {"once", "twice", "unanswered", "timed-out"},
	"last-loss": append(asStrings(keyLosses), "none"), "token-rank": ranks,
	"told": yesOrNo, "blocked": yesOrNo, "replica": {"none", "promoted", "in-step", "behind"},
	"exclusion": outcomes, "ownership": outcomes, "progress": outcomes, "stock-adds": outcomes, "order": outcomes,
	"changed-keys": yesOrNo, "reads-only": yesOrNo, "stock-moved": yesOrNo,
	"next-up-state": states, "next-up-is": relations, "dead-holders": amounts, "listeners": amounts,
}

// UnmarshalYAML reads a mapping of facts, or the word "never".
func (c *Condition) UnmarshalYAML(node *yaml.Node) error {
	if node.Value == Never {
		*c = Condition{"event": Never}
		return nil
	}
	return node.Decode((*map[string]string)(c))
}

// Holds reports whether every fact of an event has one of its values.
func (c Condition) Holds(v View) bool {
	// Test the kind of event first: it rules out most cases, and some other
	// facts are slow, as they look back through the run.
	if kinds, named := c["event"]; named && !isAmong(string(v.Kind), kinds) {
		return false
	}
	v.lang = i18n.English
	for name, wanted := range c {
		if !isAmong(facts[name](v), wanted) {
			return false
		}
	}
	return true
}

func isAmong(value, alternatives string) bool {
	for alternative := range strings.SplitSeq(alternatives, "|") {
		if alternative == value {
			return true
		}
	}
	return false
}

// CheckFact reports an unknown fact, or a value that it can never have.
func CheckFact(name, value string, registry *versions.Registry) error {
	switch known := vocabulary[name]; {
	case facts[name] == nil:
		return fmt.Errorf("unknown fact %q", name)
	case known != nil && !slices.Contains(known, value):
		return fmt.Errorf("%s is never %q, only %s", name, value, strings.Join(known, ", "))
	case name != "version" && name != "stage":
		return nil
	}
	version, err := registry.Find(value)
	if err == nil && name == "stage" && version.Stage != value {
		return fmt.Errorf("stage is never %q, which is a version of the stage %s", value, version.Stage)
	}
	return err
}

func asStrings[T ~string](values []T) []string {
	out := make([]string, len(values))
	for i, value := range values {
		out[i] = string(value)
	}
	return out
}
