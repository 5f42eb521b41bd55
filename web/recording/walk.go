package recording

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/i18n"
)

// stop is one screen of a run, and what each of its buttons does. The maps' keys are from nameOf.
type stop struct {
	session *play.Session
	// leads has a place, or the link to a screen that only a server can show.
	leads    map[string]string
	refusals map[string]*i18n.Error
	// undoes has, for a button, the one that leads back here if it is pressed next.
	undoes map[string]string
	// scrubber has the place that each position of the scrubber leads to.
	scrubber *[]place
}

// nameOf names a request as recorded-channel.js does.
func nameOf(r play.Request) string {
	return strings.TrimSpace(strings.Join([]string{r.Op, r.Name, r.Target, r.Text}, " "))
}

// reach bounds a walk.
type reach struct {
	oneSide bool
	screens int // the most that there may be, or 0 for any number
}

var errTooManyScreens = errors.New("the run has too many screens")

// walker presses every button of a run's screens, on real sessions.
type walker struct {
	reach
	run       string // its first screen's link
	stops     []*stop
	found     map[place]bool
	scrubbers map[place]*[]place // by the place of their step 0
}

// walk returns the screens of one run that can be reached from some of them, in the order of the run's clock.
func walk(ctx context.Context, within reach, from ...*play.Session) ([]*stop, error) {
	w := walker{reach: within, run: startOf(from[0].Link).String(), found: map[place]bool{}, scrubbers: map[place]*[]place{}}
	for _, session := range from {
		w.add(session)
	}
	for i := 0; i < len(w.stops); i++ { //nolint:intrange // the list grows as it is walked
		if w.screens > 0 && len(w.stops) > w.screens {
			return nil, errTooManyScreens
		}
		if err := cmp.Or(ctx.Err(), w.scrub(ctx, w.stops[i]), w.pressButtons(ctx, w.stops[i])); err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(w.stops, func(a, b *stop) int {
		return cmp.Or(cmp.Compare(a.session.Frame().Time, b.session.Frame().Time), a.session.Link.Step-b.session.Link.Step)
	})
	return w.stops, nil
}

func (w *walker) add(session *play.Session) place {
	at := placeOf(session.Link)
	if !w.found[at] {
		w.found[at] = true
		w.stops = append(w.stops, &stop{session: session, leads: map[string]string{}, refusals: map[string]*i18n.Error{}, undoes: map[string]string{}})
	}
	return at
}

func (w *walker) scrub(ctx context.Context, s *stop) error {
	first := s.session.Link
	first.Step, first.Call = 0, 0
	if s.scrubber = w.scrubbers[placeOf(first)]; s.scrubber != nil {
		return nil
	}
	s.scrubber = new([]place)
	w.scrubbers[placeOf(first)] = s.scrubber
	for step := range s.session.LastStep() + 1 {
		after, err := press(ctx, s.session, play.Request{Op: "seek", Number: step})
		if err != nil {
			return err
		}
		*s.scrubber = append(*s.scrubber, w.add(after))
	}
	return nil
}

// refusals are the errors that are a session's answer to a button. Any other is a failure to record.
var refusals = []string{"error.unsolved", "error.empty-script"}

func (w *walker) pressButtons(ctx context.Context, s *stop) error {
	for _, request := range w.buttons(s.session) {
		after, err := press(ctx, s.session, request)
		switch refusal, _ := errors.AsType[*i18n.Error](err); {
		case refusal != nil && slices.Contains(refusals, refusal.Key):
			s.refusals[nameOf(request)] = refusal
		case err != nil:
			return fmt.Errorf("%s at step %d: %w", nameOf(request), s.session.Link.Step, err)
		case after.Link.Mode == links.Guided && startOf(after.Link).String() == w.run:
			s.leads[nameOf(request)] = string(w.add(after.Fork()))
			s.noteUndo(ctx, request, after)
		default:
			s.leads[nameOf(request)] = after.Link.String()
		}
	}
	return nil
}

// noteUndo tries flipping straight back, which a session answers from its memory and not from its link.
func (s *stop) noteUndo(ctx context.Context, request play.Request, after *play.Session) {
	from := s.session.Link
	back := sideButton(from, from.Side)
	if request.Op == "side" && request != back && after.Do(ctx, back) == nil && placeOf(after.Link) == placeOf(from) {
		s.undoes[nameOf(request)] = nameOf(back)
	}
}

// press returns the session after a request. A server keeps a pause for the rest of the run, but a
// recording drops it once its step is left, or each pause would need a copy of all the run's screens.
func press(ctx context.Context, session *play.Session, request play.Request) (*play.Session, error) {
	after := session.Fork()
	// An endless run goes on a little past a pause. To flip from there would make a later pause, and so on without end.
	for request.Op == "side" && request.Name != string(after.Link.Side) && after.Link.Pause > 0 && after.Frame().Time > after.Link.Pause {
		if err := after.Seek(ctx, after.Link.Step-1); err != nil {
			return nil, err
		}
	}
	if err := after.Do(ctx, request); err != nil {
		return nil, err
	}
	return after, after.DropPause(ctx)
}

// buttons returns the requests of the guided page, but for the scrubber's.
func (w *walker) buttons(session *play.Session) []play.Request {
	link := session.Link
	requests := []play.Request{{Op: "next"}, {Op: "ahead"}, {Op: "back"}, {Op: "reset"}, {Op: "mode", Name: string(links.BreakIt)}}
	if session.Script() != nil {
		requests = append(requests, play.Request{Op: "enter"}, play.Request{Op: "leave"})
	}
	if session.AtLineUp() {
		requests = append(requests, play.Request{Op: "accuse"})
		for _, suspect := range link.Lesson.Mystery.Suspects {
			requests = append(requests, play.Request{Op: "accuse", Name: suspect.ID})
		}
	}
	return slices.Concat(requests, w.sideButtons(session), tourLines(session))
}

func (w *walker) sideButtons(session *play.Session) (requests []play.Request) {
	link := session.Link
	for _, side := range link.Sides() {
		if side == link.Side || !w.oneSide {
			requests = append(requests, sideButton(link, side))
		}
	}
	if w.oneSide {
		return requests
	}
	if link.Step == session.LastStep() {
		requests = append(requests, play.Request{Op: "watch", Name: string(links.Fixed)})
	}
	if link.Yours != nil {
		for _, against := range []links.Side{links.Buggy, links.Fixed} {
			requests = append(requests, play.Request{Op: "side", Name: string(links.Compare), Target: string(against)})
		}
	}
	return requests
}

func sideButton(link links.Link, side links.Side) play.Request {
	if side == links.Compare {
		return play.Request{Op: "side", Name: string(side), Target: string(link.Against)}
	}
	return play.Request{Op: "side", Name: string(side)}
}

// tourLines types the command that a console lesson asks for next, as it is shown and in lower case.
func tourLines(session *play.Session) (requests []play.Request) {
	link, run := session.Link, session.Replay.Run
	i := slices.Index(run.MoveSteps, link.Step+1)
	if i < 0 || !link.Lesson.Console || link.Side == links.Compare || run.Moves[i].Kind != sim.Type || !link.Scripted(run.Moves[i]) {
		return nil
	}
	for _, text := range []string{run.Moves[i].Text, strings.ToLower(run.Moves[i].Text)} {
		requests = append(requests, play.Request{Op: "move", Name: string(sim.Type), Text: text})
	}
	return requests
}
