package play

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/engine/budget"
	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/engine/memo"
	"github.com/locklab-dev/locklab/internal/engine/replay"
	"github.com/locklab-dev/locklab/internal/engine/search"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/i18n/explain"
	"github.com/locklab-dev/locklab/internal/notjudged"
)

// ErrBusy means that the server has no room for another request just now.
var ErrBusy = notjudged.Because("error.busy")

// IsBusy reports whether an error says only that the server had no room, so that
// the same request may succeed later.
func IsBusy(err error) bool {
	refusal, ok := errors.AsType[*i18n.Error](err)
	return ok && (refusal.Key == ErrBusy.Cause.Key || refusal.Key == "error.busy-large")
}

// Player plays the course's runs on one Redis. It is safe for concurrent use.
type Player struct {
	Course *course.Course
	Redis  keyspace.Server
	Budget *budget.Budget

	cache    *keyspace.Cache
	witness  keyspace.Redis // confirms each step that a person reaches
	searches *search.Pool
	tracks   *memo.Cache[string, *track]
}

// Replay is one version played through a link's arrivals and moves.
type Replay struct {
	course.Story
	Questions []course.Asked
}

// NewPlayer returns a player with the default memory, whose results do not depend on the machine's speed.
func NewPlayer(c *course.Course, redis keyspace.Server) *Player {
	return NewPlayerWithin(c, redis, budget.New(budget.Default).Unhurried())
}

// NewPlayerWithin returns a player whose replays, searches and caches stay within a budget.
func NewPlayerWithin(c *course.Course, redis keyspace.Server, b *budget.Budget) *Player {
	cache, witness := keyspace.NewCacheOfSize(redis, b.Caches.Replies/2), keyspace.Redis(redis)
	if redis.Address() == "" { // nobody can watch the embedded one, so it need not be asked the same thing twice
		witness = keyspace.NewExactCache(redis, b.Caches.Replies/2)
	}
	return &Player{
		Course: c, Redis: redis, Budget: b, cache: cache, witness: witness, searches: search.NewPool(cache, b),
		tracks: memo.Weighted(b.Caches.Runs, func(_ string, t *track) int { return t.size() }),
	}
}

// Open starts a session at a link's step.
func (p *Player) Open(ctx context.Context, link Link) (*Session, error) {
	track, err := p.load(ctx, link)
	if err != nil {
		return nil, err
	}
	if link.Stale() {
		link.Step = min(link.Step, track.length()-1)
	}
	if last := track.length() - 1; link.Step > last {
		return nil, i18n.NewError("error.step", "step", strconv.Itoa(link.Step), "last", strconv.Itoa(last))
	}
	return &Session{Link: link, Replay: track.replays[0], player: p, track: track, trackKey: track.key, confirmed: map[int]bool{link.Step: true}}, nil
}

// load returns what a link shows. A track that is in the cache comes at once, and
// any other when the budget has room to replay it.
func (p *Player) load(ctx context.Context, link Link) (*track, error) {
	key := link.trackKey()
	for {
		t, err := p.tracks.Get(key, func() (*track, error) { return p.replayInTurn(ctx, link) })
		// A shared replay is cancelled if the caller who began it leaves. Then try again.
		if !errors.Is(err, context.Canceled) || ctx.Err() != nil {
			return t, explain.Translate(err)
		}
	}
}

func (p *Player) replayInTurn(ctx context.Context, link Link) (t *track, err error) {
	queue := p.Budget.Replays
	if link.AsWritten() && link.Pause == 0 && link.Yours == nil {
		queue = p.Budget.Lessons
	}
	err = queue.Do(ctx, func(ctx context.Context) (err error) {
		t, err = p.recordTrack(ctx, link)
		return err
	})
	if err != nil {
		return nil, err
	}
	t.key, t.difference = link.trackKey(), t.findDifference()
	if room := p.Budget.Caches.Runs; t.size() > room {
		return nil, &budget.LimitError{Bytes: room} // or it would be replayed at every click
	}
	return t, nil
}

// trackKey is equal for two links that go through the same steps.
func (l Link) trackKey() string {
	sides := [2]Side{l.Side, l.Side}
	if l.Side == Compare {
		sides = l.Pair()
	}
	return fmt.Sprintln(l.Lesson.ID, sides, l.Version(sides[0]).Name, l.Version(sides[1]).Name, l.conditions(), l.Pause)
}

func (p *Player) recordTrack(ctx context.Context, link Link) (*track, error) {
	if link.Side == Compare {
		return p.recordBoth(ctx, link)
	}
	run, err := p.record(ctx, link, link.Side, []time.Duration{link.Pause})
	if err != nil {
		return nil, err
	}
	return &track{sides: []Side{link.Side}, replays: []*Replay{p.newReplay(link, link.Side, run)}}, nil
}

func (p *Player) record(ctx context.Context, link Link, side Side, pauses []time.Duration) (*replay.Run, error) {
	return replay.Record(ctx, p.cache, link.Version(side).Setup(link.Params), link.Moves, pauses)
}

func (p *Player) newReplay(link Link, side Side, run *replay.Run) *Replay {
	story := course.Story{Course: p.Course, Lesson: link.Lesson, Version: link.Version(side), Run: run}
	return &Replay{Story: story, Questions: story.Questions()}
}
