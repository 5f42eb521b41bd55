package play

import (
	"context"
	"slices"
	"strconv"

	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/engine/console"
	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/engine/replay"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/i18n/explain"
)

// linkHeadroom is kept free in a link for its host, and for what a flip or a knob may add.
const linkHeadroom = 512

// Session is one person's place in a run. Its Link can rebuild all of it. A
// method that fails leaves the session as it was.
type Session struct {
	Link   links.Link
	Replay *Replay // the first of the pair, while two are showing
	Search *Search // nil until the student asks for one
	// Calls are the commands inside the step's script, while that is open.
	Calls []keyspace.Call

	player    *Player
	track     *track // nil while the session is idle
	trackKey  string
	confirmed map[int]bool // the steps of the track that have been sent to Redis
	flipped   *links.Link  // the link before the last request, if that was a Flip
}

// Idle lets go of the session's runs, so that an open page costs next to nothing
// while nobody clicks. Until Wake succeeds, only Link and Close may be used.
func (s *Session) Idle() { s.Replay, s.track = nil, nil }

// Wake gets back the runs of an idle session: from the player's cache, or else by
// replaying its link.
func (s *Session) Wake(ctx context.Context) error {
	if s.track != nil {
		return nil
	}
	track, cached := s.player.tracks.Find(s.trackKey)
	if !cached {
		var err error
		if track, err = s.player.load(ctx, s.Link); err != nil {
			return err
		}
	}
	s.Replay, s.track = track.replays[0], track
	return nil
}

// Close gives up the session's search.
func (s *Session) Close() { s.leaveSearch() }

// Fork returns a session at the same link, as if it had just been opened there. Only one of the two may be in use at a time.
func (s *Session) Fork() *Session {
	fork := *s
	fork.Search, fork.flipped = nil, nil
	return &fork
}

// DropPause goes to the same moment of the run that has no pause, if that run has a step then.
func (s *Session) DropPause(ctx context.Context) error {
	link := s.Link
	if link.Pause == 0 {
		return nil
	}
	link.Pause = 0
	track, err := s.player.load(ctx, link)
	if err != nil {
		return err
	}
	var found bool
	if link.Step, found = track.find(s.Views()[0]); !found {
		return nil
	}
	if err := s.show(ctx, link, track); err != nil || link.Call == 0 {
		return err
	}
	return s.enterScript(ctx, link.Call)
}

// RunKey is equal for two sessions that go through the same steps of the same runs.
func (s *Session) RunKey() string { return s.trackKey }

// Views returns what is showing: one version, or the link's Pair.
func (s *Session) Views() []View { return s.track.views(s.Link.Step) }

// Frame returns Replay's frame at the step that is showing.
func (s *Session) Frame() *sim.Frame { return s.Views()[0].Frame() }

// LastStep returns the number of the run's final step.
func (s *Session) LastStep() int { return s.track.length() - 1 }

// Seek goes to a step, or to the nearer end of the run.
func (s *Session) Seek(ctx context.Context, step int) error {
	link := s.Link
	link.Step = min(max(step, 0), s.LastStep())
	return s.show(ctx, link, s.track)
}

// SetMode changes between following the lesson and attacking the lock.
func (s *Session) SetMode(mode links.Mode) error {
	if mode != links.Guided && mode != links.BreakIt {
		return i18n.NewError("error.request")
	}
	s.Link.Mode = mode
	return nil
}

// Reset goes to the start, with the scenario's faults and none of the student's moves.
func (s *Session) Reset(ctx context.Context) error {
	link := s.Link
	link.Moves, link.Pause, link.Step = nil, 0, 0
	link.Claimed, link.Source = false, link.CurrentSource()
	if link.Scenario != nil {
		link.Moves = link.ValidMoves(link.Scenario.Moves())
	}
	s.leaveSearch()
	clear(s.confirmed) // so that MONITOR shows the run again
	return s.open(ctx, link, 0)
}

// Flip shows another side at the same virtual time.
func (s *Session) Flip(ctx context.Context, side links.Side) error { return s.flip(ctx, side, "") }

// flip takes Link.Against as well, which matters only for Compare.
func (s *Session) flip(ctx context.Context, side, against links.Side) error {
	from := s.Link
	link := from
	if link.Side = side; side == links.Compare {
		link.Against = against
	}
	canCompare := against == "" || from.Yours != nil && (against == links.Buggy || against == links.Fixed)
	if !slices.Contains(from.Sides(), side) || !canCompare {
		return i18n.NewError("error.request")
	}
	if side == from.Side && link.Against == from.Against {
		return nil
	}
	var err error
	if back := s.flipped; back != nil && back.Side == side && back.Against == link.Against {
		link.Pause = back.Pause
		err = s.open(ctx, link, back.Step)
	} else {
		err = s.openAtSameTime(ctx, link)
	}
	if err == nil {
		s.flipped = &from
	}
	return err
}

// Move makes a move from the step that is showing. It replaces the student's
// own later moves, as typing after an undo does. The scenario's faults stay.
func (s *Session) Move(ctx context.Context, action sim.Action) error {
	link := s.Link
	if link.Side == links.Compare {
		return i18n.NewError("error.comparing")
	}
	if action.Kind == sim.Type {
		command, err := console.Parse(action.Text)
		if err != nil {
			return explain.Translate(err)
		}
		action.Text = console.Line(command)
	}
	// If the scenario makes this very move next, step on to it, or it would be made twice.
	if stepped, err := s.stepOnToScripted(ctx, action); stepped || err != nil {
		return err
	}
	link.Moves = s.Replay.Run.Branch(link.Step, action, link.Scripted)
	if err := link.Validate(); err != nil {
		return err
	}
	if len(link.String()) > links.MaxLength-linkHeadroom {
		return i18n.NewError("error.link-full", "max", strconv.Itoa(links.MaxLength))
	}
	if !s.Frame().Can(action) {
		return i18n.NewError("error.impossible."+string(action.Kind), "target", action.Target)
	}
	if link.Step == s.LastStep() && s.Replay.Run.Ending == replay.CutOff {
		return i18n.NewError("error.cut-off")
	}
	if link.Pause > s.Frame().Time {
		link.Pause = 0
	}
	track, err := s.player.load(ctx, link)
	if err != nil {
		return err
	}
	link.Step = min(link.Step+1, track.length()-1)
	if skipped := track.views(link.Step)[0].Frame().Event(sim.Skipped); skipped != nil && skipped.Refusal != nil {
		return explain.Translate(skipped.Refusal)
	}
	if err := checkBudget(link, track.replays[0].Run); err != nil {
		return err
	}
	return s.show(ctx, link, track)
}

// stepOnToScripted takes one step if the scenario makes the action there, once the
// student's own later moves are dropped. It reports whether it did.
func (s *Session) stepOnToScripted(ctx context.Context, action sim.Action) (bool, error) {
	link, track := s.Link, s.track
	scripted := func(m sim.Move) bool { return links.SameAction(m.Action, action) && link.Scripted(m) }
	if !slices.ContainsFunc(link.Moves, scripted) {
		return false, nil
	}
	if kept := s.Replay.Run.MovesKept(link.Step, link.Scripted); len(kept) < len(link.Moves) {
		link.Moves = kept
		var err error
		if track, err = s.player.load(ctx, link); err != nil {
			return false, err
		}
	}
	link.Step++
	if i := slices.Index(track.replays[0].Run.MoveSteps, link.Step); i < 0 || !scripted(link.Moves[i]) {
		return false, nil
	}
	return true, s.show(ctx, link, track)
}

// RemoveMove takes a move out of the run, and stays at the same virtual time.
func (s *Session) RemoveMove(ctx context.Context, move int) error {
	link := s.Link
	if move < 0 || move >= len(link.Moves) {
		return i18n.NewError("error.request")
	}
	link.Moves = slices.Delete(slices.Clone(link.Moves), move, move+1)
	return s.openAtSameTime(ctx, link)
}

// openAtSameTime goes to another run, at the virtual time that is showing. If
// nothing happens then in that run, it is played again with a pause there.
func (s *Session) openAtSameTime(ctx context.Context, link links.Link) error {
	views := s.Views()
	from := views[max(slices.IndexFunc(views, func(v View) bool { return v.Side == link.Side }), 0)]
	link.Pause = 0
	for {
		track, err := s.player.load(ctx, link)
		if err != nil {
			return err
		}
		step, found := track.find(from)
		// A run that was cut off at a limit does not reach the time even with a pause.
		if found || link.Pause > 0 {
			link.Step = step
			return s.show(ctx, link, track)
		}
		link.Pause = from.Frame().Time
	}
}

// open goes to a step of another run, or to its end if it is shorter.
func (s *Session) open(ctx context.Context, link links.Link, step int) error {
	track, err := s.player.load(ctx, link)
	if err != nil {
		return err
	}
	link.Step = min(step, track.length()-1)
	return s.show(ctx, link, track)
}

// show moves to a step. The first time, its command goes to Redis itself and
// not to the cache, so that MONITOR shows what the student does.
func (s *Session) show(ctx context.Context, link links.Link, track *track) error {
	s.player.Queue.NoteClick()
	confirmed := s.confirmed
	if track.key != s.trackKey {
		confirmed = map[int]bool{}
	}
	if !confirmed[link.Step] {
		for _, view := range track.views(link.Step) {
			if view.Version.Own() {
				continue // its commands may go only to its own Redis
			}
			if err := view.Run.Confirm(ctx, s.player.witness, view.Step); err != nil {
				return err
			}
		}
	}
	confirmed[link.Step] = true
	s.Link, s.confirmed, s.flipped = link, confirmed, nil
	s.stepInScript(0)
	s.Replay, s.track, s.trackKey = track.replays[0], track, track.key
	return nil
}
