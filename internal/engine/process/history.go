package process

import (
	"slices"
	"time"

	"github.com/locklab-dev/locklab/internal/engine/digest"
)

// longestLoop is how many steps back a repeat is looked for. A longer loop is
// never folded, so a search that meets one runs to its limits and says unknown.
const longestLoop = 256

// history is what one thread has been told, with its failed tries left out.
// It is a value: a state's histories are copied from its parent's.
type history struct {
	replies  digest.Sum
	origin   digest.Sum // for a background thread, the worker's replies when it started the first of the chain
	readings []time.Duration
	sleeps   int        // blocks count too
	worked   bool       // since its last aborted transaction
	blocked  bool       // it had no way on when it parked
	visits   *visit     // the latest first
	request  digest.Sum // the one that it is parked at
	held     *Thread    // the request that it will make after a pause that was put in for it
}

// visit is a request that a thread has made, and its history at that point.
type visit struct {
	request, replies digest.Sum
	readings         []time.Duration
	sleeps           int
	earlier          *visit
}

// follow returns the state after s, in which the host has reported a
// snapshot after resuming one thread. It does not set Digest.
func (s *State) follow(answer Answer, snapshot Snapshot) *State {
	resumed, h := &s.Threads[answer.Position], s.histories[answer.Position]
	h.hear(resumed, answer)
	to := &State{Snapshot: snapshot, histories: make([]history, len(snapshot.Threads)), forgetBefore: s.forgetBefore, parent: s}
	for i := range to.Workers {
		to.Workers[i].Waiting, to.Workers[i].Retrying = s.Workers[i].Waiting, s.Workers[i].Retrying
	}
	origin := h.origin
	if s.IsWorker(resumed.ID) {
		origin = h.replies
		was, is := &s.Workers[resumed.ID], &to.Workers[resumed.ID]
		waitEnded := resumed.Wants == Sleep || resumed.Blocked() && answer.TimedOut
		is.Retrying = was.Phase == Locking && (waitEnded || was.Retrying && resumed.Wants != Reply)
		if is.Phase != was.Phase || is.Calls() != was.Calls() {
			is.Waiting, is.Retrying, h.visits = false, false, nil
		}
	}
	for i := range to.Threads {
		t := &to.Threads[i]
		switch was := s.Position(t.ID); {
		case was == answer.Position:
			h.park(t)
			to.histories[i] = h
		case was >= 0:
			// The thread has not moved, but the one that did may have opened or closed its way.
			ways, behind := t.Ways, t.Behind
			if *t, to.histories[i] = s.Threads[was], s.histories[was]; to.histories[i].held == nil {
				t.Ways, t.Behind = ways, behind
			}
		default:
			to.histories[i] = history{replies: origin, origin: origin, request: t.request()}
		}
		if to.IsWorker(t.ID) && to.Workers[t.ID].Phase == Locking && (t.Wants == Sleep || t.Blocked()) {
			to.Workers[t.ID].Waiting = true
		}
	}
	to.shape = to.outline()
	return to
}

// outline works out a state's shape.
func (s *State) outline() digest.Sum {
	sum := digest.Sum(len(s.Subscribers)).Text(s.Panic)
	for i := range s.Workers {
		w := &s.Workers[i]
		sum = sum.Int(int64(w.Sales)).Int(int64(w.Holds)).Bool(w.Waiting)
	}
	for i := range s.histories {
		sum = s.Threads[i].terms(sum.With(s.histories[i].replies).With(s.histories[i].request))
	}
	return sum
}

// hear adds the answer to the request that the thread was parked at.
func (h *history) hear(t *Thread, answer Answer) {
	switch t.Wants {
	case Reply:
		h.replies = answer.digest(h.replies.With(h.request))
		// Work that an abort throws away has taken time, so starting again is no busy wait.
		if h.worked && answer.Reply == "*-1\r\n" {
			h.sleeps, h.worked = h.sleeps+1, false
		}
	case Block, Message:
		if h.replies = answer.digest(h.replies.With(h.request)); h.blocked {
			h.sleeps++
		}
	case Reading:
		if !t.ForAlarm {
			h.readings = append(slices.Clip(h.readings), answer.Now)
		}
	case Sleep:
		h.sleeps, h.held = h.sleeps+1, nil
	case Work:
		h.worked = true
	case Start:
	}
}

// park notes the thread's next request. Coming back to a request after a sleep
// is a retry, and the history goes back to what it was on the first try. Coming
// back with no sleep would stop the clock, so the thread is paused first.
func (h *history) park(t *Thread) {
	h.request, h.blocked = t.request(), t.Blocked()
	if t.Wants == Sleep || t.Wants == Work {
		return
	}
	if h.blocked {
		h.returnTo(h.firstVisit())
		return
	}
	switch first := h.firstVisit(); {
	case first == nil, first.sleeps < h.sleeps:
		h.returnTo(first)
	// One line may read the clock before each of several commands, and that is no busy wait.
	case t.Wants != Reading || h.visits.request == h.request:
		request := *t
		*t = Thread{ID: t.ID, For: t.For, Wants: Sleep, Delay: RoundTrip, Stack: t.Stack}
		h.held, h.request = &request, t.request()
	default:
		h.returnTo(nil)
	}
}

// returnTo notes a visit to the present request, which takes the place of an earlier one, if any, and of all since.
func (h *history) returnTo(first *visit) {
	if first != nil {
		h.replies, h.readings, h.visits = first.replies, first.readings, first.earlier
	}
	h.visits = &visit{h.request, h.replies, h.readings, h.sleeps, h.visits}
}

// firstVisit returns the earliest recent visit to the present request, or nil.
func (h *history) firstVisit() (first *visit) {
	for v, back := h.visits, 0; v != nil && back < longestLoop; v, back = v.earlier, back+1 {
		if v.request == h.request {
			first = v
		}
	}
	return first
}
