package judge

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/engine/process"
	"github.com/locklab-dev/locklab/internal/engine/search"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/notjudged"
	"github.com/locklab-dev/locklab/internal/student/java"
	"github.com/locklab-dev/locklab/internal/student/source"
)

// atOnce is how many properties of one report are tried side by side.
const atOnce = 2

// Report says what is wrong with a lock.
type Report struct {
	Findings []Finding // group by group
	// NotJudged has why some property has no answer, if one has none and no bug was found.
	NotJudged error
	// Tried has the properties that the lock was asked for. None is, if it fails even alone.
	Tried []*course.Property
	// Caveats has the lines at which the runs relied on something that the lock's project may have otherwise.
	Caveats source.Problems
	Lease   time.Duration
	Nodes   int
	States  int

	wholeSale bool
}

// Finding is one thing that a report has to say.
type Finding struct {
	ID     string
	Group  course.Group
	Lesson *course.Lesson // that teaches it, or nil
	*Failure
}

// AloneID is the id of the finding on a lock that fails with no rival and no fault.
const AloneID = "alone"

// Report judges the lock that a link has as Yours. Its runs stay in that link's lesson. It
// calls onProgress, which may be nil, with the number of properties that are done, one call at a time.
func (j *Judge) Report(ctx context.Context, c *course.Course, link links.Link, onProgress func(done, all int)) (Report, error) {
	return j.ReportOn(ctx, c, link, slices.DeleteFunc(slices.Clone(c.Properties), func(p *course.Property) bool { return p.ExercisesOnly }), onProgress)
}

// ReportOn is Report for some of the properties.
func (j *Judge) ReportOn(ctx context.Context, c *course.Course, link links.Link, properties []*course.Property, onProgress func(done, all int)) (Report, error) {
	s, err := j.newSubject(ctx, link)
	if err != nil {
		return Report{}, err
	}
	src := link.Yours.Editable()
	report := Report{Lease: s.numbers.Lease, Nodes: s.from.Yours.Nodes, wholeSale: src.IsWholeSale()}
	if report.Caveats, err = j.compiler.Caveats(ctx, s.from.Yours); err != nil {
		return Report{}, err
	}
	defect, err := j.Defect(ctx, s.link("plain", s.numbers.Params))
	if err != nil || defect != nil {
		report.Findings = []Finding{{ID: AloneID, Group: course.Bug, Failure: defect.failure().of(&course.Property{Group: course.Bug})}}
		if err == nil {
			report.withdraw(errInAdapter, inAdapter)
		}
		return report, err
	}
	var has map[course.Feature]bool
	if s.numbers.Lease == sim.MaxDuration { // no run could outlast it, and to wait for that is very dear
		properties = slices.DeleteFunc(slices.Clone(properties), func(p *course.Property) bool {
			return !slices.ContainsFunc(p.Runs, func(run course.Run) bool { return len(run.TTLWithin) > 0 })
		})
	} else if has, err = s.features(ctx); err != nil {
		return Report{}, err
	}
	report.Tried = slices.DeleteFunc(propertiesFor(src, properties), func(p *course.Property) bool {
		return has[course.Feature(p.ID)] || slices.ContainsFunc(p.Needs, func(f course.Feature) bool { return !has[f] })
	})
	for _, o := range s.tryAll(ctx, report.Tried, onProgress) {
		if err := report.add(c, o); err != nil {
			return Report{}, err
		}
	}
	if err := s.addMisuses(ctx, &report); err != nil {
		return Report{}, err
	}
	report.withdraw(errInAdapter, inAdapter)
	if report.NotJudged = cmp.Or(report.LeftOpen(), report.NotJudged); report.Count(course.Bug) > 0 {
		report.NotJudged = nil // a bug is the likely reason, and no pass is being claimed
	}
	slices.SortStableFunc(report.Findings, func(a, b Finding) int {
		return slices.Index(course.Groups, a.Group) - slices.Index(course.Groups, b.Group)
	})
	report.States = int(s.states.Load())
	return report, nil
}

func (j *Judge) newSubject(ctx context.Context, link links.Link) (*subject, error) {
	if err := j.compiler.Build(ctx, link.Yours); err != nil {
		return nil, err
	}
	link, err := j.onItsNodes(ctx, link)
	if err != nil {
		return nil, err
	}
	s := &subject{judge: j, from: link}
	s.numbers, err = j.NumbersFor(ctx, s.link("plain", link.Params))
	return s, err
}

// outcome is what came of trying one property.
type outcome struct {
	property *course.Property
	failure  *Failure
	err      error
	done     chan struct{}
}

// tryAll tries each property once those that it comes after are done.
func (s *subject) tryAll(ctx context.Context, properties []*course.Property, onProgress func(done, all int)) []*outcome {
	var outcomes []*outcome
	var running sync.WaitGroup
	var progress sync.Mutex
	turns, done := make(chan struct{}, atOnce), 0
	for _, p := range properties {
		o := &outcome{property: p, done: make(chan struct{})}
		before := slices.DeleteFunc(slices.Clone(outcomes), func(other *outcome) bool {
			return !slices.Contains(p.After, other.property.ID) && !slices.Contains(p.ApartFrom, other.property.ID)
		})
		outcomes = append(outcomes, o)
		running.Go(func() {
			defer close(o.done)
			defer process.CatchPanic(&o.err)
			for _, other := range before {
				<-other.done
			}
			turns <- struct{}{}
			defer func() { <-turns }()
			excused := func(v sim.Verdict) bool {
				return slices.ContainsFunc(before, func(other *outcome) bool { return other.failure != nil && other.failure.explains(v) })
			}
			if !slices.ContainsFunc(before, func(other *outcome) bool { return other.failure != nil && slices.Contains(p.After, other.property.ID) }) {
				o.failure, o.err = s.try(ctx, p, excused)
			}
			progress.Lock()
			defer progress.Unlock()
			if done++; onProgress != nil {
				onProgress(done, len(properties))
			}
		})
	}
	running.Wait()
	return outcomes
}

var (
	errUndecided    = notjudged.Because("not-judged.undecided")
	errOwnerUnclear = notjudged.Because("shape.owner-unclear")
)

// ownerIsUnclear reports whether a key counts as another's only because a waiter wrote to it, as
// one that sends INCR does. Nobody has lost a lease in such a run, and nobody else has got in.
func (f *Failure) ownerIsUnclear() bool {
	if f.Reason != Reason(sim.Ownership) {
		return false
	}
	frames := f.Run.Story.Run.Frames[:f.Run.Link.Step+1]
	deleted := frames[len(frames)-1].Event(sim.DeletedOther)
	if deleted == nil || frames[len(frames)-2].Worker(deleted.Thread).Phase != process.Unlocking {
		return false
	}
	for _, frame := range slices.Backward(frames) {
		if frame.Event(sim.Expired) != nil {
			return false
		}
		if locked := frame.Event(sim.Locked); locked != nil {
			return locked.Thread == deleted.Thread
		}
	}
	return false
}

// add returns an error only if there can be no report.
func (r *Report) add(c *course.Course, o *outcome) error {
	p, f := o.property, o.failure
	if f != nil && f.Reason == Undecided {
		f, o.err = nil, errUndecided
	}
	if f != nil && f.ownerIsUnclear() {
		f, o.err = nil, errOwnerUnclear
	}
	switch {
	case o.err != nil && !notjudged.Is(o.err):
		return o.err
	case notjudged.Is(o.err):
		if p.Group == course.Bug {
			r.NotJudged = cmp.Or(r.NotJudged, o.err)
		}
	case f == nil:
	case f.Reason == NotOffered:
		r.Findings = append(r.Findings, Finding{p.ID, course.Missing, nil, f})
	case f.IsTypical():
		id, lessonID := p.ID, p.Lesson
		if known, at := diagnose(f); known != nil {
			id, lessonID, f.at, f.cause = known.id, known.lesson, at, known.id
		}
		lesson, _ := c.Lesson(lessonID) // a property's is checked when the course loads, and a cause's by a test
		if !slices.ContainsFunc(r.Findings, func(other Finding) bool { return other.ID == id }) {
			r.Findings = append(r.Findings, Finding{id, p.Group, lesson, f})
		}
	case p.Group == course.Bug && !slices.ContainsFunc(r.Findings, func(other Finding) bool { return other.sameCause(f) }):
		r.Findings = append(r.Findings, Finding{p.ID, p.Group, nil, f})
	}
	return nil
}

func (f *Failure) sameCause(other *Failure) bool {
	file, line := f.Place()
	otherFile, otherLine := other.Place()
	return f.Reason == other.Reason && file == otherFile && line == otherLine
}

// LeftOpen returns an error if one of the caveats keeps a search that finds nothing from being a pass.
func (r Report) LeftOpen() error {
	if i := slices.IndexFunc(r.Caveats, java.LeavesOpen); i >= 0 {
		return &notjudged.Error{Cause: i18n.NewError("not-judged.serializer", "place", r.Caveats[i].Place()), Lasting: true}
	}
	return nil
}

// Count returns the number of findings in a group.
func (r Report) Count(group course.Group) (n int) {
	for _, f := range r.Findings {
		if f.Group == group {
			n++
		}
	}
	return n
}

// Status is Broken for a lock with a bug, and Unknown for one with none that was not wholly judged.
func (r Report) Status() search.Status {
	switch {
	case r.Count(course.Bug) > 0:
		return search.Broken
	case r.NotJudged != nil:
		return search.Unknown
	}
	return search.Holds
}

// Headline is the report in a few words.
func (r Report) Headline(lang i18n.Lang) string {
	switch bugs := r.Count(course.Bug); {
	case bugs > 1:
		return lang.Say("report.bugs", "n", strconv.Itoa(bugs))
	case bugs == 1:
		return lang.Say("report.bug")
	case r.NotJudged != nil:
		return lang.Say("report.not-judged")
	}
	return lang.Say("report.no-bug")
}

// Faults returns the kinds of fault that were placed.
func (r Report) Faults() (faults []sim.ActionKind) {
	for _, p := range r.Tried {
		for _, trial := range p.Searches {
			faults = append(faults, trial.Faults...)
		}
	}
	return search.Ordered(faults)
}

// Bounds says what the report covers.
func (r Report) Bounds(lang i18n.Lang) string {
	if len(r.Faults()) == 0 {
		return lang.Say("report.only-alone")
	}
	var kinds []string
	for _, fault := range r.Faults() {
		kinds = append(kinds, lang.Say("fault."+string(fault)))
	}
	key := "report.bounds"
	if r.Nodes > 1 {
		key = "report.bounds-nodes"
	}
	bounds := lang.Say(key, "ttl", lang.Duration(r.Lease), "kinds", lang.List(kinds), "states", strconv.Itoa(r.States), "nodes", strconv.Itoa(r.Nodes), "steps", strconv.Itoa(mostSteps))
	if r.wholeSale {
		bounds += " " + lang.Say("shape.whole")
	}
	return bounds
}

// Message says what was found, in a plain sentence or two.
func (f Finding) Message(lang i18n.Lang) string {
	if f.Lesson == nil {
		return f.Cause(lang)
	}
	if f.cause != "" {
		return lang.Say("cause." + f.cause)
	}
	return f.Property.Finding.In(lang, nil)
}

// Details say what the finding's run shows, and for a bug how to mend it.
func (f Finding) Details(lang i18n.Lang) (sentences []string) {
	if f.Group != course.Bug {
		return nil
	}
	if f.Lesson == nil {
		return f.Conditions(lang)
	}
	advice := f.Property.Advice.In(lang, nil)
	if f.cause != "" {
		advice = lang.Say("cause." + f.cause + ".advice")
	}
	return slices.Concat([]string{f.Cause(lang)}, f.Conditions(lang), []string{advice})
}
