package play

import (
	"context"
	"strconv"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/engine/replay"
	"github.com/locklab-dev/locklab/internal/engine/search"
	"github.com/locklab-dev/locklab/internal/i18n"
)

// Score returns the challenge's score at the step on show. Only Buggy counts.
func (s *Session) Score() course.Score {
	if s.Link.Challenge == nil || s.Link.Side == links.Fixed {
		return course.Score{}
	}
	view := s.Views()[0]
	return s.Link.Challenge.Score(view.Run, view.Step)
}

// Won reports whether the challenge is won: by a run, or by rightly saying that the lock holds.
func (s *Session) Won() bool {
	return s.Score().WonAt > 0 || s.Link.Challenge != nil && s.Link.Claimed && s.Link.Challenge.Par == 0
}

// checkBudget refuses a move that a challenge does not allow.
func checkBudget(l links.Link, run *replay.Run) error {
	if l.Challenge == nil {
		return nil
	}
	switch {
	case l.Side != links.Buggy:
		return i18n.NewError("error.challenge-side")
	case l.Challenge.Score(run, l.Step).Foul == "":
		return nil
	}
	return i18n.NewError("error.challenge-budget", "budget", strconv.Itoa(l.Challenge.Budget))
}

// hint searches for a shortest win from the step on show.
func (s *Session) hint(ctx context.Context) error {
	c := s.Link.Challenge
	if c == nil || s.Link.Side != links.Buggy {
		return i18n.NewError("error.request")
	}
	// The hint may be to press Next, which must then not redo a move that was undone.
	link := s.Link
	link.Moves, link.Claimed = s.Replay.Run.MovesUpTo(link.Step), false
	if err := s.openAtSameTime(ctx, link); err != nil {
		return err
	}
	score := s.Score()
	if score.Foul != "" {
		return i18n.NewError("error.challenge-budget", "budget", strconv.Itoa(c.Budget))
	}
	return s.startSearch(s.Link, search.Query{Faults: c.Faults, MaxFaults: c.Budget - score.Spent, Goal: c.Breaks}, nil)
}

// Hint returns the session's search, if it is a hint for the very step on show.
func (s *Session) Hint() *Search {
	if s.Search == nil || s.Search.Goal == "" || s.Search.From.String() != s.Link.String() {
		return nil
	}
	return s.Search
}

// claim answers a challenge by saying that the lock cannot be broken.
func (s *Session) claim() error {
	if s.Link.Challenge == nil {
		return i18n.NewError("error.request")
	}
	if s.Link.Challenge.Par > 0 {
		return i18n.NewError("error.challenge-claim")
	}
	s.Link.Claimed = true
	return nil
}
