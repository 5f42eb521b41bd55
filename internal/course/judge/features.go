package judge

import (
	"context"
	"slices"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/engine/sim"
)

// features finds out what the lock sets out to do, from what it does alone. Whether it succeeds is for the properties.
func (s *subject) features(ctx context.Context) (map[course.Feature]bool, error) {
	long := s.params(course.Search{Clients: 1, Sales: 1, Work: 7 * usualLease / 3})
	story, err := s.judge.replay(ctx, s.link("plain", long))
	if err != nil {
		return nil, err
	}
	has := map[course.Feature]bool{}
	var sends, sleeps, told bool
	for _, frame := range story.Run.Frames {
		holder := frame.Workers[0]
		has[course.Fencing] = has[course.Fencing] || holder.Token != 0
		sends = sends || frame.Event(sim.Renewed) != nil || frame.Event(sim.NotRenewed) != nil
		sleeps = sleeps || holder.Believes && slices.ContainsFunc(holder.Timers, func(t sim.Thread) bool { return t.Left > 0 })
		told = told || holder.Told
	}
	// A timer that sends nothing is a watchdog that fails, unless it is there to tell the holder that its time is up.
	has[course.Renewal] = sends || sleeps && !told

	nested, err := s.judge.Defect(ctx, s.link("nested", long))
	has[course.ReEntry] = nested == nil || !slices.Contains([]DefectKind{WaitsForItself, LockHangs, LockFails}, nested.Kind)
	return has, err
}

// onItsNodes gives a lock five nodes if it uses more than the first, as Redlock does.
func (j *Judge) onItsNodes(ctx context.Context, link links.Link) (links.Link, error) {
	several := link.WithYours(versions.FromSource(link.Yours.Editable(), link.Lesson.Version("redlock")))
	story, err := j.replay(ctx, several.Afresh(several.Yours.Params(1)))
	if err != nil {
		return link, err
	}
	for _, frame := range story.Run.Frames {
		if slices.ContainsFunc(frame.Events, func(e sim.Event) bool { return e.Command != nil && e.Node == frame.LockNodes()[1].Name }) {
			return several, nil
		}
	}
	if link.Yours.Nodes > 1 {
		return link.WithYours(versions.FromSource(link.Yours.Editable(), link.Lesson.Version("lua"))), nil
	}
	return link, nil
}
