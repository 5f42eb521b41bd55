package course

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/engine/replay"
	"github.com/locklab-dev/locklab/internal/engine/search"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/i18n/explain"
)

// Challenge asks the student to break one verdict with a budget of faults.
type Challenge struct {
	ID     string
	Number int `yaml:"-"`
	Title  i18n.Text
	Brief  i18n.Text // the goal, in a sentence
	Idea   i18n.Text // the first hint. It must not tell whether the lock holds
	Moral  i18n.Text // shown once it is won

	Version string
	Fixed   string // what the winning attack is then replayed against
	Clients int    // 2 unless given
	// Stagger is the time between two arrivals.
	Stagger time.Duration
	Breaks  sim.Verdict
	Faults  []sim.ActionKind
	Budget  int
	// Par is the number of steps in the search's shortest win, or 0 if it finds
	// that the lock holds. A test works it out again.
	Par int
}

// Challenge returns the challenge with the given id.
func (c *Course) Challenge(id string) (*Challenge, error) {
	return find(c.Challenges, id, func(c *Challenge) string { return c.ID }, "error.challenge")
}

// Params returns the challenge's numbers.
func (c *Challenge) Params() sim.Params {
	params := c.together()
	for i := range params.Clients {
		params.Clients[i].Arrive = time.Duration(i) * c.Stagger
	}
	return params
}

func (c *Challenge) together() sim.Params {
	version, _ := versions.Find(c.Version) // checked when the course loaded
	return search.WithReplicaFor(c.Faults, version.Params(cmp.Or(c.Clients, 2)))
}

// Allows reports whether a run with some numbers is an attempt. Stored wins have
// their services arriving together, whatever the challenge's Stagger, and still count.
func (c *Challenge) Allows(params sim.Params) bool {
	return params.Equal(c.Params()) || params.Equal(c.together())
}

// faultOf maps each event that counts as a fault to the move that causes it.
var faultOf = map[sim.Kind]sim.ActionKind{
	sim.Crashed: sim.Crash, sim.Restarted: sim.Restart, sim.Frozen: sim.Freeze, sim.Slowed: sim.Slow,
	sim.Hung: sim.Hang, sim.ReplyDoomed: sim.LostReply, sim.Typed: sim.Type,
	sim.Paused: sim.Pause, sim.NeverRan: sim.Error, sim.TimedOut: sim.Error, sim.MessageLost: sim.Error,
	sim.FailedOver: sim.Failover, sim.NodeDied: sim.Failover, sim.NodeRestarted: sim.NodeRestart,
	sim.ClockJumped: sim.ClockJump, sim.NodeCutOff: sim.Outage,
}

// Score is a run's result in a challenge, so far.
type Score struct {
	Spent int // the number of faults
	// Foul is the first fault that the budget does not cover, if there is one.
	Foul sim.ActionKind
	// WonAt is the step at which the verdict broke with no foul, or 0.
	WonAt int
}

// Score judges a run of the challenge's version up to a step. It goes by what
// happened, so a Wait over a runnable thread costs a freeze.
func (c *Challenge) Score(run *replay.Run, step int) Score {
	var score Score
	for i := 0; i <= step && score.Foul == ""; i++ {
		for _, e := range run.Frames[i].Events {
			if fault, ok := faultOf[e.Kind]; ok {
				if score.Spent++; score.Spent > c.Budget || !slices.Contains(c.Faults, fault) {
					score.Foul = fault
				}
			}
		}
		if score.WonAt == 0 && score.Foul == "" && run.Frames[i].Broken.Has(c.Breaks) {
			score.WonAt = i
		}
	}
	return score
}

func checkChallenges(challenges []*Challenge) error {
	err := checkIDs(challenges, func(c *Challenge) string { return c.ID })
	for i := 0; err == nil && i < len(challenges); i++ {
		challenges[i].Number = i + 1
		err = inItem(i, labelled("challenge "+challenges[i].ID, challenges[i].check()))
	}
	return err
}

func (c *Challenge) check() error {
	version, noVersion := versions.Find(c.Version)
	_, noFixed := versions.Find(c.Fixed)
	switch {
	case noVersion != nil || noFixed != nil:
		return cmp.Or(noVersion, noFixed)
	case !version.Verdicts().Has(c.Breaks):
		return fmt.Errorf("breaks must be one of %v", version.Verdicts())
	case len(search.Ordered(c.Faults)) != len(c.Faults):
		return fmt.Errorf("faults must be among %v", sim.SearchFaults)
	case c.Budget < 0 || c.Budget > search.MaxFaults || (c.Budget == 0) != (len(c.Faults) == 0):
		return errors.New("faults and budget go together")
	}
	return cmp.Or(explain.Translate(c.Params().Check()), checkTexts(nil, map[string]i18n.Text{"title": c.Title, "brief": c.Brief, "idea": c.Idea, "moral": c.Moral}))
}
