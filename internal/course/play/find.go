package play

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/judge"
	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/engine/search"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/i18n/explain"
)

// pollWait is how long a request waits for a search. Most end within it.
const pollWait = 150 * time.Millisecond

// Search is a session's latest search.
type Search struct {
	From links.Link // the run and step that it starts at
	search.Query
	Seen   int
	Result *search.Result // nil while it runs
	Defect *judge.Defect  // how a student's lock fails even alone, or nil

	job *judge.Search
	// about is the run that it was asked for in, or that it opened. It is dropped when another is shown.
	about string
}

// leaveSearch ends the session's search, unless others wait for it too.
func (s *Session) leaveSearch() {
	if s.Search != nil {
		s.Search.job.Leave()
		s.Search = nil
	}
}

// dropStaleSearch ends a search whose answer would be taken for that of the run on show.
func (s *Session) dropStaleSearch() {
	if s.Search != nil && s.Search.about != s.Link.RunName() {
		s.leaveSearch()
	}
}

// find searches the version on show: from the step on show, or else from the
// start, with every service able to run at once.
func (s *Session) find(ctx context.Context, fromHere bool, kinds string, maxFaults int) error {
	faults, err := search.ParseFaults(kinds)
	if err != nil {
		return explain.Translate(err)
	}
	if maxFaults < 0 || maxFaults > search.MaxFaults || s.Link.Challenge != nil {
		return i18n.NewError("error.request")
	}
	from := s.Link
	if from.Side == links.Compare {
		if fromHere {
			return i18n.NewError("error.comparing")
		}
		from.Side = from.Single()
	}
	if !fromHere {
		from.Params = search.WithReplicaFor(faults, from.Params)
		from.Moves, from.Pause, from.Step, from.Clients = nil, 0, 0, slices.Clone(from.Clients)
		for i := range from.Clients {
			from.Clients[i].Arrive = 0
		}
	}
	defect, err := s.player.Judge.Defect(ctx, from)
	if err != nil {
		return err
	}
	return s.startSearch(from, search.Query{Faults: faults, MaxFaults: maxFaults}, defect)
}

func (s *Session) startSearch(from links.Link, q search.Query, defect *judge.Defect) error {
	job, err := s.player.Judge.Start(from, q, defect)
	if err != nil {
		return err
	}
	s.leaveSearch()
	if defect != nil {
		defect.Story = course.Story{} // an idle page must hold no run
	}
	s.Search = &Search{From: from, Query: job.Query, Defect: defect, job: job, about: s.Link.RunName()}
	return s.poll()
}

func (s *Session) poll() error {
	if s.Search == nil {
		return nil
	}
	now := *s.Search // a copy, since a screen may hold the last one
	waiting, stop := context.WithTimeout(context.Background(), pollWait)
	defer stop()
	result, err := now.job.Result(waiting)
	if now.Seen = now.job.Seen(); !errors.Is(err, context.DeadlineExceeded) {
		if err != nil {
			s.leaveSearch()
			return err
		}
		now.Result = &result
	}
	s.Search = &now
	return nil
}

// openFound shows the run that breaks a verdict, at the step where the search began.
func (s *Session) openFound(ctx context.Context, verdict sim.Verdict) error {
	if s.Search == nil || s.Search.Result == nil || s.Link.Challenge != nil || s.Search.Result.Findings[verdict].Status != search.Broken {
		return i18n.NewError("error.request")
	}
	link := s.Search.From
	link.Scenario, link.Mode, link.Moves = nil, links.Guided, s.Search.Result.Findings[verdict].Moves
	if err := link.Validate(); err != nil {
		return err
	}
	if err := s.open(ctx, link, link.Step); err != nil {
		return err
	}
	s.Search.about = link.RunName() // so that its other runs can be opened too
	return nil
}
