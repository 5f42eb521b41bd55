package judge

import (
	"slices"
	"strconv"
	"time"

	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/course/transcript"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/student/source"
)

// Reason is why a goal was not met: a sim.Verdict, a DefectKind, or one of these.
type Reason string

// The reasons that are neither a verdict nor a defect.
const (
	TurnedAway Reason = "turned-away" // a sale that no fault struck returned an error
	Late       Reason = "late"
	Unfinished Reason = "unfinished"
	Floods     Reason = "floods"    // the run was cut off for its number of commands
	Undecided  Reason = "undecided" // the search reached a limit that is the same on every machine
)

// Failure is how a lock missed a goal.
type Failure struct {
	Reason Reason
	// Run shows it. It is nil if the search ended with no run to show.
	Run *Counterexample
	// Problem is set for a lock that fails even alone, and has the place in its source.
	Problem *source.Problem

	service, text string
	by            time.Duration
	showsNumbers  bool // the run's numbers are not those of the searches, and may be the cause
}

// Cause says what broke, in a sentence.
func (f *Failure) Cause(lang i18n.Lang) string {
	if f.Problem != nil {
		return f.Problem.Message.In(lang)
	}
	key := "exercise.broke." + string(f.Reason)
	if f.Run == nil {
		return lang.Say(key)
	}
	run := f.Run.Story.Run
	frame := &run.Frames[f.Run.Link.Step]
	return lang.Say(key,
		"who", lang.List(f.culprits(frame)), "error", transcript.OneLine(f.text),
		"sent", strconv.Itoa(frame.Sent), "time", lang.Duration(frame.Time), "by", lang.Duration(f.by),
		"start", strconv.Itoa(shop.StockIn(run.Data)), "sold", strconv.Itoa(frame.Sold), "stock", shop.StockText(frame.Data()),
	)
}

// culprits names the services that a failure is about.
func (f *Failure) culprits(frame *sim.Frame) (names []string) {
	deletion := frame.Event(sim.DeletedOther)
	for _, s := range frame.Workers {
		switch {
		case s.Name == f.service,
			f.Reason == Reason(sim.Exclusion) && s.Believes,
			f.Reason == Reason(sim.Progress) && s.Waiting,
			f.Reason == Reason(sim.Ownership) && deletion != nil && sim.WorkerOf(deletion.Thread) == s.Name:
			names = append(names, s.Name)
		}
	}
	return names
}

// Conditions says what it took, in a sentence for the faults and one for unusual numbers.
func (f *Failure) Conditions(lang i18n.Lang) (sentences []string) {
	if f.Run == nil || f.Problem != nil {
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
	if link := f.Run.Link; f.showsNumbers {
		sentences = append(sentences, lang.Say("exercise.numbers", "ttl", lang.Duration(link.TTL), "work", lang.Duration(link.Clients[0].Work)))
	}
	return sentences
}
