package play

import (
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/i18n"
)

// Request is one click, as the page sends it.
type Request struct {
	Op     string `json:"op"`
	Name   string `json:"name,omitempty"`   // a side, a mode, an action or a knob
	Target string `json:"target,omitempty"` // for Compare, the side to set beside Yours
	Text   string `json:"text,omitempty"`   // as typed: seconds, or a console line
	Number int    `json:"number,omitempty"` // a step, the index of a move, a thread's way on, or a tick's milliseconds
}

// ShowsFixed reports whether the request would bring the fixed version on screen.
func (r Request) ShowsFixed() bool {
	return (r.Op == "side" || r.Op == "watch") && links.Link{Side: links.Side(r.Name), Against: links.Side(r.Target)}.ShowsFixed()
}

// Do carries out a request.
func (s *Session) Do(ctx context.Context, r Request) error {
	if r.ShowsFixed() && s.Link.Unsolved() {
		return i18n.NewError("error.unsolved")
	}
	defer s.dropStaleSearch()
	if by := map[string]int{"next": 1, "ahead": 1, "back": -1}[r.Op]; by != 0 && s.Link.Call > 0 {
		s.stepInScript(s.Link.Call + by)
		return nil
	}
	switch r.Op {
	case "enter":
		return s.enterScript(ctx, 1)
	case "leave":
		s.stepInScript(0)
		return nil
	case "next":
		return s.Seek(ctx, s.Link.Step+1)
	case "ahead":
		return s.ahead(ctx)
	case "back":
		return s.back(ctx)
	case "seek":
		return s.Seek(ctx, r.Number)
	case "reset":
		return s.Reset(ctx)
	case "side":
		return s.flip(ctx, links.Side(r.Name), links.Side(r.Target))
	case "watch":
		return s.watch(ctx, links.Side(r.Name))
	case "mode":
		return s.switchMode(ctx, links.Mode(r.Name))
	case "move":
		return s.makeMove(ctx, r)
	case "pass":
		span, err := ParseSeconds(r.Text)
		if err != nil {
			return err
		}
		return s.LetTimePass(ctx, span)
	case "tick":
		return s.tick(ctx, time.Duration(r.Number)*time.Millisecond)
	case "accuse":
		return s.accuse(r.Name)
	case "find":
		return s.find(ctx, r.Name == "here", r.Text, r.Number)
	case "poll":
		return s.poll()
	case "cancel":
		s.leaveSearch()
		return nil
	case "found":
		return s.openFound(ctx, sim.Verdict(r.Name))
	case "hint":
		return s.hint(ctx)
	case "claim":
		return s.claim()
	case "drop":
		return s.RemoveMove(ctx, r.Number)
	case "knob":
		return s.SetKnob(ctx, Knob(r.Name), r.Target, r.Text)
	}
	return i18n.NewError("error.request")
}

// ahead goes to the next moment that matters. It takes each step on the way, so that MONITOR shows them all.
func (s *Session) ahead(ctx context.Context) error {
	from, to := *s, s.Link.Step+1
	if s.Link.Side != links.Compare {
		to = s.Replay.NextMoment(s.Link.Step, s.Replay.Questions)
	}
	for step := min(s.Link.Step+1, to); step <= to; step++ {
		if err := s.Seek(ctx, step); err != nil {
			*s = from
			return err
		}
	}
	return nil
}

// back goes to the step before. In a console lesson it also forgets a line of the
// student's own, so that the lesson goes on as if it had not been typed.
func (s *Session) back(ctx context.Context) error {
	link := s.Link
	if !link.Lesson.Console || link.Side == links.Compare || link.Step == 0 {
		return s.Seek(ctx, link.Step-1)
	}
	if i := slices.Index(s.Replay.Run.MoveSteps, link.Step); i >= 0 && !link.Scripted(link.Moves[i]) {
		link.Moves = slices.Delete(slices.Clone(link.Moves), i, i+1)
	}
	return s.open(ctx, link, link.Step-1)
}

// watch shows one version from its start.
func (s *Session) watch(ctx context.Context, side links.Side) error {
	if side == links.Compare || !slices.Contains(s.Link.Sides(), side) {
		return i18n.NewError("error.request")
	}
	link := s.Link
	link.Side, link.Pause = side, 0
	return s.open(ctx, link, 0)
}

// switchMode changes mode. Moves are made in one version, so Break it leaves Compare.
func (s *Session) switchMode(ctx context.Context, mode links.Mode) error {
	if mode == links.BreakIt && s.Link.Side == links.Compare {
		if err := s.Flip(ctx, s.Link.Single()); err != nil {
			return err
		}
	}
	return s.SetMode(mode)
}

func (s *Session) makeMove(ctx context.Context, r Request) error {
	action := sim.Action{Kind: sim.ActionKind(r.Name), Target: r.Target}
	if sim.Shapes[action.Kind].Timed {
		var err error
		if action.Duration, err = ParseSeconds(r.Text); err != nil {
			return err
		}
	}
	if sim.Shapes[action.Kind].Worded {
		action.Text = r.Text
	}
	if action.Kind == sim.Step && r.Number > 1 {
		action.Text = strconv.Itoa(r.Number)
	}
	return s.Move(ctx, action)
}
