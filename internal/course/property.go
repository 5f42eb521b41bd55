package course

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/locklab-dev/locklab/internal/course/rules"
	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/engine/search"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/i18n"
)

const propertiesFile = "judge/properties.yaml"

// Group is what it means that a lock lacks a property.
type Group string

// The groups, in the order of a report.
const (
	Bug     Group = "bug"     // a better lock on one Redis would not do this
	Missing Group = "missing" // it does not set out to do this
	Limit   Group = "limit"   // no lease on one Redis can do this
)

// Groups has them all.
var Groups = []Group{Bug, Missing, Limit}

// Feature is something that a lock may set out to do. It is the id of the Missing property that says so if it does not.
type Feature string

// The features.
const (
	Renewal Feature = "renewal"
	ReEntry Feature = "re-entry"
	Fencing Feature = "fencing"
)

// Blame says which line of a run a finding points to, unless a command broke the verdict by itself.
type Blame string

// The choices.
const (
	BlameFault   Blame = "fault"   // the command that the fault struck
	BlameEntry   Blame = "entry"   // the last command of the Lock that went wrong
	BlameTake    Blame = "take"    // the command that set the key
	BlameRelease Blame = "release" // the latest command of an Unlock
	BlameTimer   Blame = "timer"   // the latest place of a background thread
)

// Property is one thing that a lock is judged by: a few searches and runs, and what to say if one fails.
type Property struct {
	ID     string
	Group  Group  // Bug, unless given
	Lesson string // the id of the one that teaches it
	// Needs keeps it out of the report on a lock that does not set out to do those things.
	Needs []Feature
	// After and ApartFrom name earlier properties, so that one cause is one finding. A bug in one of After
	// keeps this out of the report. One in ApartFrom only excuses the verdicts that it may have broken.
	After     []string
	ApartFrom []string `yaml:"apart-from"`
	// ExercisesOnly keeps it out of every report.
	ExercisesOnly bool `yaml:"exercises-only"`
	Blame         Blame
	// Finding is said if the first of Verdicts breaks, or one that follows from it. Advice is the fix.
	Finding, Advice i18n.Text
	// Hint gives the fix as code, to a student who misses it among an exercise's Withstands.
	Hint   i18n.Text
	Trials `yaml:",inline"`
}

// Trials are the searches and runs of a property.
type Trials struct {
	Verdicts []sim.Verdict // that must hold: the four, unless given
	Searches []Search
	Runs     []Run
}

// Search is every order of commands, with at most one fault. Its times are for a TTL of 3 s.
type Search struct {
	Sale                    string // plain, unless given
	Clients, Threads, Sales int    // 2, 1 and 1, unless given
	Work                    time.Duration
	Stagger                 time.Duration // between arrivals
	Faults                  []sim.ActionKind
	// DuringSale keeps the fault between a service's Lock and its Unlock.
	DuringSale bool          `yaml:"during-sale"`
	Verdicts   []sim.Verdict // the property's, unless given
	// Sometimes is one of rules.Witnesses. If no run shows it, the search has not tried what it is for.
	Sometimes sim.Verdict
}

// Run is a scenario in which each service that no fault strikes must make all its sales.
// The verdicts alone would pass a lock that turns everyone away.
//
// That suits an exercise, which sets the numbers. A lock from elsewhere may give up as
// it likes, so a report plays only the runs that have Answers, TTLWithin or RenewalStops, and asks only for those.
type Run struct {
	Sale     string
	Clients  []Client
	Faults   []Fault
	Verdicts []sim.Verdict // the property's, unless given
	By       time.Duration // if set, the time by which those sales are made
	// MostCommands, if set, is how many may be sent in all. Without By, the run then asks only that the lock wastes none.
	MostCommands int `yaml:"most-commands"`

	Answers   []Answer
	TTLWithin []time.Duration `yaml:"ttl-within"` // the least and the most that the key may be given
	// RenewalStops asks that no thread goes on renewing for ever once the sales are over.
	RenewalStops bool `yaml:"renewal-stops"`
}

// Answer is what a call to tryLock must return, and when.
type Answer struct {
	Thread    string
	Gets      bool
	After, By time.Duration
}

// Scenario returns the run's arrivals and faults.
func (r Run) Scenario() *Scenario {
	s := &Scenario{Clients: r.Clients, Faults: r.Faults}
	s.Replica = slices.ContainsFunc(r.Faults, func(f Fault) bool { return f.Do == sim.Failover })
	return s
}

// Property returns the one with an id, or nil.
func (c *Course) Property(id string) *Property {
	if i := slices.IndexFunc(c.Properties, func(p *Property) bool { return p.ID == id }); i >= 0 {
		return c.Properties[i]
	}
	return nil
}

func (c *Course) checkProperties() error {
	err := checkIDs(c.Properties, func(p *Property) string { return p.ID })
	for i, p := range c.Properties {
		err = cmp.Or(err, inItem(i, p.check(c.Properties[:i])))
	}
	return err
}

// checkPropertyLessons comes last, since exercises need the properties while the lessons are being read.
func (c *Course) checkPropertyLessons() error {
	for _, p := range c.Properties {
		if _, err := c.Lesson(p.Lesson); err != nil {
			return fmt.Errorf("property %s: %w", p.ID, err)
		}
	}
	return nil
}

// check also fills in the defaults.
func (p *Property) check(earlier []*Property) error {
	p.Group, p.Blame = cmp.Or(p.Group, Bug), cmp.Or(p.Blame, BlameFault)
	texts := map[string]i18n.Text{"finding": p.Finding}
	if p.Group == Bug {
		texts["advice"] = p.Advice
	}
	if p.Hint != nil {
		texts["hint"] = p.Hint
	}
	var ids []string
	for _, other := range earlier {
		ids = append(ids, other.ID)
	}
	return cmp.Or(
		checkTexts(nil, texts), p.Trials.check(),
		checkAmong("group", Groups, p.Group), checkAmong("after", ids, p.After...), checkAmong("apart-from", ids, p.ApartFrom...),
		checkAmong("needs", []Feature{Renewal, ReEntry, Fencing}, p.Needs...),
		checkAmong("blame", []Blame{BlameFault, BlameEntry, BlameTake, BlameRelease, BlameTimer}, p.Blame),
	)
}

func checkAmong[T comparable](field string, known []T, values ...T) error {
	for i, value := range values {
		if !slices.Contains(known, value) {
			return withinItem(field, i, field, fmt.Errorf("%q is not one of %v", fmt.Sprint(value), known))
		}
	}
	return nil
}

func (t *Trials) check() error {
	if len(t.Searches)+len(t.Runs) == 0 {
		return inField("searches", errors.New("no searches"))
	}
	err := checkVerdicts(&t.Verdicts, shop.Verdicts)
	for i := range t.Searches {
		err = cmp.Or(err, inField("searches", inItem(i, t.Searches[i].check(t.Verdicts))))
	}
	for i := range t.Runs {
		err = cmp.Or(err, inField("runs", inItem(i, t.Runs[i].check(t.Verdicts))))
	}
	return err
}

func (s *Search) check(verdicts []sim.Verdict) error {
	s.Clients, s.Threads, s.Sales = cmp.Or(s.Clients, 2), cmp.Or(s.Threads, 1), cmp.Or(s.Sales, 1)
	for _, count := range []struct {
		field   string
		n, most int
	}{{"clients", s.Clients, sim.MaxClients}, {"threads", s.Threads, sim.MaxThreads}, {"sales", s.Sales, sim.MaxSales}} {
		if count.n < 1 || count.n > count.most {
			return within(count.field, fmt.Errorf("must be from 1 to %d", count.most))
		}
	}
	if len(search.Ordered(s.Faults)) != len(s.Faults) {
		return within("faults", fmt.Errorf("must be among %v, each named once", sim.SearchFaults))
	}
	return cmp.Or(checkSale(&s.Sale), checkVerdicts(&s.Verdicts, verdicts), checkAmong("sometimes", append(rules.Witnesses.List(), ""), s.Sometimes))
}

func (r *Run) check(verdicts []sim.Verdict) error {
	if len(r.TTLWithin) != 0 && len(r.TTLWithin) != 2 {
		return within("ttl-within", errors.New("must be the least and the most"))
	}
	sale := checkAmong("sale", versions.Probes, versions.Probe(r.Sale))
	if len(r.Answers) == 0 {
		sale = checkSale(&r.Sale)
	}
	return cmp.Or(sale, checkVerdicts(&r.Verdicts, verdicts), r.Scenario().checkRun())
}

func checkVerdicts(verdicts *[]sim.Verdict, usual []sim.Verdict) error {
	if len(*verdicts) == 0 {
		*verdicts = usual
	}
	return checkAmong("verdicts", slices.Concat(shop.Verdicts, rules.Verdicts), *verdicts...)
}

func checkSale(sale *string) error {
	if *sale = cmp.Or(*sale, "plain"); !slices.Contains(versions.Sales(), *sale) {
		return within("sale", fmt.Errorf("%q is not one of %v", *sale, versions.Sales()))
	}
	return nil
}
