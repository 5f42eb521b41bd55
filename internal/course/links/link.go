// Package links has the value that says which run is shown, and at which step, and its text.
// It plays nothing. docs/formats.md describes the text.
package links

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/i18n/explain"
)

// linkFormat is the format that links are written in. docs/formats.md describes it.
const linkFormat = "1"

// Mode is whether the student follows the lesson or attacks the lock.
type Mode string

// The modes.
const (
	Guided  Mode = "guided"
	BreakIt Mode = "break"
)

// Link is everything needed to show one step of one run.
type Link struct {
	Lesson *course.Lesson
	// Scenario is where the run came from, or nil. It supplies only texts: every
	// number is in the link itself.
	Scenario     *course.Scenario
	Buggy, Fixed *versions.Version
	// Yours is a student's lock whose source the link carries, or nil.
	Yours *versions.Version
	// Against is the side that Yours is compared with. If it is empty, Buggy is compared with Fixed.
	Against Side
	sim.Params
	Moves []sim.Move
	Side  Side
	Mode  Mode
	// Pause is a time that gets a step of its own, so that this side can be
	// shown at a moment when only the other side does something.
	Pause time.Duration
	// Accused is the line that the student last pointed to in a mystery, or nil.
	Accused *course.Suspect
	// Challenge is the one being attempted, or nil. Claimed says that its lock holds.
	Challenge *course.Challenge
	Claimed   bool
	// Exercise is the one that Yours was written for, or nil. It only offers the way back.
	Exercise *course.Exercise
	// Source is the hash that the student's own stage had when the link was made.
	Source string
	Step   int
	// Call is the command on show inside the step's script, from 1. It is 0 while the script is closed.
	Call int
}

// Start returns the link to the first step of a scenario.
func Start(lesson *course.Lesson, scenario *course.Scenario) Link {
	return Link{
		Lesson: lesson, Scenario: scenario, Buggy: lesson.Version(scenario.Buggy), Fixed: lesson.Version(scenario.Fixed),
		Params: scenario.Params(), Moves: scenario.Moves(), Side: Buggy, Mode: Guided,
	}
}

// Scripted reports whether a move is the scenario's, and not the student's.
func (l Link) Scripted(move sim.Move) bool {
	return l.Scenario != nil && slices.Contains(l.Scenario.Moves(), move) || slices.Contains(l.Tour(), move)
}

// AsWritten reports whether the run is exactly its scenario.
func (l Link) AsWritten() bool {
	return l.Scenario != nil && l.Equal(l.Scenario.Params()) && slices.Equal(l.Moves, l.Scenario.Moves()) &&
		l.Buggy.Name == l.Scenario.Buggy && l.Fixed.Name == l.Scenario.Fixed
}

// String encodes the whole run. The step comes last, so that a link that
// was cut short is noticed.
func (l Link) String() string {
	var link strings.Builder
	fmt.Fprintf(&link, "/lessons/%s?v=%s", l.Lesson.ID, linkFormat)
	if l.Scenario != nil {
		fmt.Fprintf(&link, "&scenario=%s", l.Scenario.ID)
	}
	fmt.Fprintf(&link, "&buggy=%s&fixed=%s%s", url.QueryEscape(l.Buggy.Name), url.QueryEscape(l.Fixed.Name), l.Conditions())
	if l.Source != "" {
		fmt.Fprintf(&link, "&source=%s", url.QueryEscape(l.Source))
	}
	if l.Yours != nil {
		fmt.Fprintf(&link, "&like=%s&yours=%s", url.QueryEscape(l.Yours.Like().Name), l.Yours.Editable().Pack())
		if probe := l.Yours.Probe(); probe != "" {
			fmt.Fprintf(&link, "&probe=%s", probe)
		}
	}
	if l.Against != "" {
		fmt.Fprintf(&link, "&against=%s", l.Against)
	}
	if l.Exercise != nil {
		fmt.Fprintf(&link, "&exercise=%s", l.Exercise.ID)
	}
	if l.Challenge != nil {
		fmt.Fprintf(&link, "&challenge=%s", l.Challenge.ID)
	}
	if l.Claimed {
		link.WriteString("&holds=yes")
	}
	if l.Accused != nil && !l.ShowsFixed() { // showing the fix implies the guilty one
		fmt.Fprintf(&link, "&accused=%s", l.Accused.ID)
	}
	if l.Pause > 0 {
		fmt.Fprintf(&link, "&pause=%s", millis(l.Pause))
	}
	if l.Call > 0 {
		fmt.Fprintf(&link, "&call=%d", l.Call)
	}
	fmt.Fprintf(&link, "&side=%s&mode=%s&step=%d", l.Side, l.Mode, l.Step)
	return link.String()
}

// Conditions encodes what both versions face: the parameters and the moves.
func (l Link) Conditions() string {
	var query strings.Builder
	fmt.Fprintf(&query, "&stock=%d&ttl=%s&retry=%s&renew=%s", shop.StockIn(l.Data), millis(l.TTL), millis(l.Retry), millis(l.RenewEvery))
	if l.Replica {
		query.WriteString("&replica=yes")
	}
	if l.Threads != 0 {
		fmt.Fprintf(&query, "&threads=%d", l.Threads)
	}
	for _, c := range l.Clients {
		fmt.Fprintf(&query, "&client=%s.%s.%d", millis(c.Arrive), millis(c.Work), c.Sales)
		if c.Input != "" {
			query.WriteString("." + c.Input)
		}
	}
	for _, m := range l.Moves {
		fmt.Fprintf(&query, "&move=%s.%s.%s_%s.%s.%d.%s.%d", m.Kind, m.Target, millis(m.Duration),
			m.Place.Thread, m.Place.Landmark, m.Place.Occurrence, millis(m.Place.Delay), m.Place.Commands)
		if m.Text != "" {
			query.WriteString("_" + url.QueryEscape(m.Text))
		}
	}
	return query.String()
}

// Validate reports numbers or moves that no run may have, and a challenge whose rules were changed.
func (l Link) Validate() error {
	return explain.Translate(cmp.Or(shop.CheckStock(l.Data), l.Check(), l.CheckMoves(l.Moves), l.checkChallenge()))
}

func millis(d time.Duration) string { return strconv.FormatInt(d.Milliseconds(), 10) }

// SameRun reports whether two links differ at most in their step and mode.
func (l Link) SameRun(other Link) bool {
	l.Step, l.Call, l.Mode, l.Pause, l.Accused = other.Step, other.Call, other.Mode, other.Pause, other.Accused
	return l.String() == other.String()
}

// RunName is equal for two links that play one version through the same numbers and moves.
func (l Link) RunName() string {
	version := l.Version(l.Single())
	return version.Name + l.Conditions()
}

// Afresh returns the start of a run of the version on show, with no moves and the given numbers.
func (l Link) Afresh(params sim.Params) Link {
	l.Side, l.Mode, l.Params = l.Single(), Guided, params
	l.Scenario, l.Challenge, l.Claimed, l.Moves, l.Pause, l.Step, l.Call = nil, nil, false, nil, 0, 0, 0
	return l
}

// ValidMoves leaves out the moves that name a service which the link does not have.
func (l Link) ValidMoves(moves []sim.Move) []sim.Move {
	return slices.DeleteFunc(slices.Clone(moves), func(m sim.Move) bool { return l.CheckMoves([]sim.Move{m}) != nil })
}
