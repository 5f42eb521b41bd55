package judge

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/rules"
	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/course/transcript"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/engine/process"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/student/source"
)

// Reason is why a goal was not met: a sim.Verdict, a DefectKind, or one of those in this file, calls.go and waste.go.
type Reason string

// The reasons that are neither a verdict nor a defect.
const (
	TurnedAway Reason = "turned-away" // a sale that no fault struck returned an error
	Late       Reason = "late"
	Unfinished Reason = "unfinished"
	Floods     Reason = "floods"    // it sends far more commands than a lock with a pause between tries
	Undecided  Reason = "undecided" // the search reached a limit that is the same on every machine
)

// Failure is how a lock lacks a property.
type Failure struct {
	Property *course.Property
	Reason   Reason
	// Run shows it. It is nil if the search ended with no run to show.
	Run *Counterexample
	// Problem is set for a lock that fails even alone, and has the place in its source.
	Problem *source.Problem

	at            process.Line // to blame, if the check itself knows that
	cause         string       // the id of the known mistake that its run shows, if any
	service, text string
	by            time.Duration
	showsNumbers  bool // the run's numbers are not those of the searches, and may be the cause
}

func (d *Defect) failure() *Failure {
	if d == nil {
		return nil
	}
	return &Failure{Reason: Reason(d.Kind), Run: &d.Counterexample, Problem: d.Problem}
}

func (f *Failure) of(p *course.Property) *Failure {
	if f != nil {
		f.Property = p
	}
	return f
}

// Place returns the file and line that the failure is put down to. The line is 0 if none is known.
func (f *Failure) Place() (file string, line int) {
	switch {
	case f.Problem != nil:
		return f.Problem.File, f.Problem.Line
	case f.Run == nil:
		return "", 0
	}
	at := f.at
	if at.Number == 0 {
		at = blame(*f.Run, f.Reason, f.Property.Blame)
	}
	return sourceName(at.File), at.Number
}

// sourceName undoes the folder that a version puts a source's files in.
func sourceName(file string) string {
	if name, own := strings.CutPrefix(file, versions.Yours+"/"); own {
		return name
	}
	return path.Base(file)
}

// follows lists, for a verdict that is broken, those that the same cause may well break too.
var follows = map[Reason][]sim.Verdict{
	Reason(sim.Exclusion):    {sim.Exclusion, sim.Ownership, shop.AddsUp},
	Reason(shop.AddsUp):      {sim.Exclusion, sim.Ownership, shop.AddsUp},
	Reason(sim.Ownership):    {sim.Ownership},
	Reason(sim.Progress):     {sim.Progress},
	Reason(rules.NotShutOut): {sim.Progress},
}

// explains reports whether the failure's cause may be why a verdict breaks.
func (f *Failure) explains(v sim.Verdict) bool {
	return follows[f.Reason] == nil || slices.Contains(follows[f.Reason], v)
}

// IsTypical reports whether the failure is the one that its property's words were written for.
func (f *Failure) IsTypical() bool {
	p := f.Property
	switch {
	case p.Finding == nil, f.Run == nil, f.Reason == Reason(rules.NoPanic):
		return false
	case f.Problem != nil:
		return p.Group == course.Missing
	}
	return f.explains(p.Verdicts[0]) || p.Verdicts[0] == sim.Exclusion
}

// Cause says what broke, in a sentence.
func (f *Failure) Cause(lang i18n.Lang) string {
	if f.Problem != nil {
		return f.Problem.Message.In(lang)
	}
	key := string(f.Reason)
	if !strings.Contains(key, ".") {
		key = "exercise.broke." + key
	}
	if f.Run == nil {
		return lang.Say(key)
	}
	run := f.Run.Story.Run
	frame := &run.Frames[f.Run.Link.Step]
	return lang.Say(key,
		"who", lang.List(f.culprits(frame)), "error", transcript.OneLine(cmp.Or(f.text, errorIn(frame))), "seconds", i18n.Seconds(f.by),
		"sent", strconv.Itoa(frame.Sent), "time", lang.Duration(frame.Time), "by", lang.Duration(f.by),
		"start", strconv.Itoa(shop.StockIn(run.Data)), "sold", strconv.Itoa(frame.Sold), "stock", shop.StockText(frame.Data()),
	)
}

// culprits names the workers that a failure is about.
func (f *Failure) culprits(frame *sim.Frame) (names []string) {
	did := func(worker string, kinds ...sim.Kind) bool {
		return slices.ContainsFunc(frame.Events, func(e sim.Event) bool { return sim.WorkerOf(e.Thread) == worker && slices.Contains(kinds, e.Kind) })
	}
	for _, s := range frame.Workers {
		switch {
		case s.Name == f.service,
			f.Reason == Reason(sim.Exclusion) && s.Believes,
			f.Reason == Reason(sim.Progress) && (s.Waiting || s.Status == sim.Awaiting),
			(f.Reason == Reason(sim.Ownership) || f.Reason == Reason(rules.SparesHolder)) && did(s.Name, sim.DeletedOther),
			f.Reason == Reason(rules.OwnRenewal) && did(s.Name, sim.Renewed),
			(f.Reason == Reason(rules.LastingRenewal) || f.Reason == Reason(rules.LeaseKept)) && s.Believes,
			f.Reason == Reason(rules.RisingTokens) && did(s.Name, sim.Locked),
			slices.Contains([]sim.Verdict{rules.NotShutOut, rules.NoPanic, rules.Unsubscribes}, sim.Verdict(f.Reason)) && did(s.Name, sim.Finished, sim.Panicked):
			names = append(names, s.Name)
		}
	}
	return names
}

// Conditions says what it took, in a sentence for the faults and one for unusual numbers.
func (f *Failure) Conditions(lang i18n.Lang) (sentences []string) {
	if f.Run == nil || f.Problem != nil || strings.Contains(string(f.Reason), ".") {
		return nil
	}
	var faults []string
	for _, move := range f.Run.Story.Run.MovesUpTo(f.Run.Link.Step) {
		if slices.Contains(sim.SearchFaults, move.Kind.Fault()) {
			faults = append(faults, transcript.Action(move.Action, lang))
		}
	}
	if sentences = []string{lang.Say("exercise.no-fault")}; len(faults) > 0 {
		sentences[0] = lang.Say("exercise.fault", "faults", lang.List(faults))
	}
	if f.Run.Link.Workers() > 1 {
		sentences = append(sentences, lang.Say("exercise.threads"))
	}
	if link := f.Run.Link; f.showsNumbers {
		sentences = append(sentences, lang.Say("exercise.numbers", "ttl", lang.Duration(link.TTL), "work", lang.Duration(link.Clients[0].Work)))
	}
	return sentences
}
