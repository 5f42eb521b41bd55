package judge

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/course/transcript"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/engine/process"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/student/shape"
	"github.com/locklab-dev/locklab/internal/student/source"
)

// A guess at a unit is right if it gives a lease within these. A wrong one is a thousand times off.
const (
	shortestLikelyLease = 100 * time.Millisecond
	longestLikelyLease  = 45 * time.Minute
)

// Found is the way in which a project's lock is called.
type Found struct {
	shape.Way
	// Others are the other functions that may take a lock.
	Others []string
	// passedOver is why a likelier one is not judged, or nil.
	passedOver *attempt
}

// attempt is what came of playing a way alone.
type attempt struct {
	shape.Way
	// problem is nil if it works. It is the lock's own fault if ownFault is set.
	problem  *source.Problem
	ownFault bool
	// takesNothing is set if it writes no key, as a function that only makes a lock does.
	takesNothing bool
}

// Find picks the way to call a project's lock. Where there is none, or a doubt, its error is source.Problems.
func (j *Judge) Find(ctx context.Context, c *course.Course, project source.Project, wishes shape.Wishes) (Found, error) {
	ways, err := j.compiler.Ways(ctx, project, wishes)
	if err != nil {
		return Found{}, err
	}
	if ways[0].Err == nil && !ways[0].Source.Adapted() {
		return Found{Way: ways[0]}, nil
	}
	var working, failed []attempt
	for _, way := range ways {
		if len(working) > 0 && (way.Rank > working[0].Rank || slices.ContainsFunc(working, func(a attempt) bool { return a.Names == way.Names && a.File == way.File })) {
			continue
		}
		switch tried, err := j.attempt(ctx, c, way); {
		case err != nil:
			return Found{}, err
		case tried.problem == nil:
			working = append(working, tried)
		default:
			failed = append(failed, tried)
		}
	}
	if len(working) > 1 {
		return Found{}, doubt(working)
	}
	if i := slices.IndexFunc(failed, func(a attempt) bool { return a.ownFault }); len(working) == 0 && i >= 0 {
		working = failed[i:] // the report says how it fails alone
	}
	if len(working) == 0 {
		return Found{}, source.Problems{failed[0].problem}
	}
	return newFound(working[0].Way, ways, failed), nil
}

func newFound(picked shape.Way, ways []shape.Way, failed []attempt) Found {
	found := Found{Way: picked}
	for _, a := range slices.Clone(failed) {
		if a.takesNothing {
			ways = slices.DeleteFunc(ways, func(way shape.Way) bool { return way.Names.Lock == a.Names.Lock })
			failed = slices.DeleteFunc(failed, func(other attempt) bool { return other.Names.Lock == a.Names.Lock })
		}
	}
	for _, way := range ways {
		if name := way.Names.Lock; name != picked.Names.Lock && name != "" && !way.Private && !slices.Contains(found.Others, name) && picked.Names.Entry == "" {
			found.Others = append(found.Others, name)
		}
	}
	if i := slices.IndexFunc(failed, func(a attempt) bool { return a.Names.Lock != picked.Names.Lock && a.Rank < picked.Rank }); i >= 0 {
		found.passedOver = &failed[i]
	}
	return found
}

func doubt(working []attempt) error {
	var choices []string
	for _, way := range working {
		choice := way.Names.String()
		if way.File != working[0].File || way.File != working[1].File {
			choice += " (" + way.File + ")"
		}
		choices = append(choices, choice)
	}
	return source.Problems{source.At("", 0, 0, "shape.doubt", "choices", strings.Join(choices, "; "))}
}

// attempt returns an error only for what is the machine's doing.
func (j *Judge) attempt(ctx context.Context, c *course.Course, way shape.Way) (attempt, error) {
	tried, err := attempt{Way: way}, way.Err
	if err == nil {
		err = j.playAlone(ctx, c, &tried)
	}
	problems, inSource := errors.AsType[source.Problems](err)
	if !inSource {
		return tried, err
	}
	switch tried.problem = problems[0]; {
	case !source.IsAdapter(tried.problem.File):
	case tried.problem.Message.Key == source.CompilerKey:
		tried.problem = tried.failsAlone("", 0, tried.problem.Message)
	default:
		tried.problem = &source.Problem{Message: tried.problem.Message}
	}
	return tried, nil
}

// tryOnce finds a take that says no though the lock is free. The adapter would ask it again for ever, which is dear to play.
func (j *Judge) tryOnce(ctx context.Context, link links.Link, a *attempt) error {
	params := link.Yours.Params(1)
	params.Retry = sim.MaxDuration
	if err := j.compiler.Build(ctx, link.Yours); err != nil {
		return err
	}
	story, err := j.replay(ctx, link.Afresh(params))
	if err != nil {
		return err
	}
	for i := range story.Run.Frames {
		frame := &story.Run.Frames[i]
		if frame.Time < params.Retry && cmp.Or(frame.Event(sim.Locked), frame.Event(sim.Finished), frame.Event(sim.Panicked)) != nil {
			return nil
		}
	}
	cause := i18n.NewError("shape.alone.never")
	if refusal := watchAlone(story).refusal; refusal != "" {
		cause = i18n.NewError("shape.alone.redis", "error", transcript.OneLine(refusal))
	} else if a.Source.IsWholeSale() {
		cause = i18n.NewError("shape.alone.no-stock")
	}
	var at process.Line
	if acts := actsIn(story, len(story.Run.Frames)-1); len(acts) > 0 {
		at = acts[0].lines[0]
	}
	a.problem = a.failsAlone(strings.TrimPrefix(at.File, versions.Yours+"/"), at.Number, cause)
	return nil
}

func (j *Judge) playAlone(ctx context.Context, c *course.Course, a *attempt) error {
	if err := j.tryOnce(ctx, Workbench(c, a.Source), a); err != nil || a.problem != nil {
		return err
	}
	s, err := j.newSubject(ctx, Workbench(c, a.Source))
	if err != nil {
		return err
	}
	params := s.numbers.For(1)
	params.Clients[0].Sales = 2
	link := s.link("plain", params)
	story, err := j.replay(ctx, link)
	if err != nil {
		return err
	}
	defect, err := j.Defect(ctx, link)
	if err != nil {
		return err
	}
	seen := watchAlone(story)
	switch lease, whole := s.numbers.Lease, a.Source.IsWholeSale(); {
	case !whole && seen.holds > 0 && seen.holdsWithKey == 0:
		a.takesNothing, a.problem = true, a.failsAlone("", 0, i18n.NewError("shape.alone.no-key"))
	case defect != nil:
		a.ownFault = a.Sure && !whole && seen.holdsWithKey > 0
		a.problem = a.failsAlone(defect.Problem.File, defect.Problem.Line, defect.Problem.Message)
	case whole && (story.Run.Last().Sold != 2 || story.Run.Last().Broken.Has(shop.AddsUp)):
		a.problem = a.failsAlone("", 0, i18n.NewError("shape.alone.no-sale"))
	case whole && seen.keys > 1, !whole && seen.holdsWithKey == 1:
		a.problem = a.failsAlone("", 0, i18n.NewError("shape.alone.key-changes"))
	case !a.Sure && (lease < shortestLikelyLease || lease > longestLikelyLease):
		a.problem = a.failsAlone("", 0, i18n.NewError("shape.alone.lease"))
	}
	return nil
}

// seenAlone is what two sales by one service show.
type seenAlone struct {
	holds        int
	holdsWithKey int    // that had the lease, which the first sale names
	keys         int    // that were, at some time, the only one on the lock's node
	refusal      string // the latest error that Redis replied with
}

func watchAlone(story course.Story) (seen seenAlone) {
	var names []string
	for i := range story.Run.Frames {
		frame := &story.Run.Frames[i]
		if frame.Event(sim.Locked) != nil {
			if seen.holds++; frame.Lock().Name != "" {
				seen.holdsWithKey++
			}
		}
		if keys := frame.LockNodes()[0].Keys; len(keys) == 1 && !slices.Contains(names, keys[0].Name) {
			names = append(names, keys[0].Name)
		}
		for _, e := range frame.Events {
			if e.Command != nil && e.Reply.IsError() {
				seen.refusal = strings.TrimSpace(string(e.Reply[1:]))
			}
		}
	}
	seen.keys = len(names)
	return seen
}

// failsAlone says that it is the call that may be wrong, and not the lock.
func (a *attempt) failsAlone(file string, line int, cause *i18n.Error) *source.Problem {
	if source.IsAdapter(file) {
		file, line = "", 0
	}
	problem := source.At(file, line, 0, "shape.fails-alone", "call", strings.TrimSuffix(a.Take+"; "+a.Release, "; "))
	problem.Message = problem.Message.Because(cause)
	return problem
}

// Workbench returns the link from which a lock that belongs to no lesson is judged.
func Workbench(c *course.Course, src source.Source) links.Link {
	return links.Workbench(c, versions.FromSource(src, c.Workbench.Version(c.Workbench.Buggy)), sim.Params{})
}

// Calls says how the lock is called. It is empty for one of Lock Lab's own shape.
func (f Found) Calls(lang i18n.Lang) []string {
	switch {
	case !f.Source.Adapted():
		return nil
	case f.Source.IsWholeSale():
		return []string{lang.Say("shape.entry", "code", f.Take), lang.Say("shape.entry.stock", "key", cmp.Or(f.Names.Stock, "…stock…"))}
	case f.Release == "":
		return []string{lang.Say("shape.take", "code", f.Take), lang.Say("shape.callback")}
	}
	return []string{lang.Say("shape.take", "code", f.Take), lang.Say("shape.release", "code", f.Release)}
}

// Notes says what else could have been called.
func (f Found) Notes(lang i18n.Lang) (notes []string) {
	if f.passedOver != nil {
		notes = append(notes, lang.Say("shape.passed-over", "name", f.passedOver.Names.Lock, "problem", f.passedOver.problem.In(lang)))
	}
	if len(f.Others) > 0 {
		notes = append(notes, lang.Say("shape.others", "names", strings.Join(f.Others, ", ")))
	}
	return notes
}
