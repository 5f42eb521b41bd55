// Package play turns links into runs, and a student's clicks into new links.
package play

import (
	"context"
	"fmt"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/locklab-dev/locklab/internal/admit"
	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/judge"
	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/engine/replay"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/i18n/explain"
)

// Player plays the course's runs on one Redis. It is safe for concurrent use.
type Player struct {
	Course *course.Course
	Redis  keyspace.Server
	Queue  *admit.Queue
	// Compiler builds the locks that are given as source.
	Compiler versions.Compiler
	Judge    *judge.Judge

	cache   *keyspace.Cache
	witness keyspace.Redis // confirms each step that a person reaches
	tracks  *admit.Shared[*track]
}

// Replay is one version played through a link's arrivals and moves.
type Replay struct {
	course.Story
	Questions []course.Asked
}

// NewPlayer returns a player with the default memory, whose results do not depend on the machine's speed. It runs no Java.
func NewPlayer(c *course.Course, redis keyspace.Server) *Player {
	return NewPlayerWithin(c, redis, admit.New(admit.Default).Unhurried(), nil)
}

// NewPlayerWithin returns a player whose replays, searches and caches stay within a queue's budget.
// With a nil jdk it runs no Java.
func NewPlayerWithin(c *course.Course, redis keyspace.Server, q *admit.Queue, jdk *versions.JDK) *Player {
	cache, witness := keyspace.NewCacheOfSize(redis, q.Room(admit.Replies)/2), keyspace.Redis(redis)
	if redis.Address() == "" { // nobody can watch the embedded one, so it need not be asked the same thing twice
		witness = keyspace.NewExactCache(redis, q.Room(admit.Replies)/2)
	}
	p := &Player{
		Course: c, Redis: redis, Queue: q, Compiler: versions.NewCompiler(jdk, q.Room(admit.Programs)),
		cache: cache, witness: witness,
		tracks: admit.NewShared(q, admit.Runs, (*track).size),
	}
	p.Judge = judge.New(p.story, cache, p.Compiler, q)
	return p
}

// Open starts a session at a link's step.
func (p *Player) Open(ctx context.Context, link links.Link) (*Session, error) {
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
	s := &Session{Link: link, Replay: track.replays[0], player: p, track: track, trackKey: track.key, confirmed: map[int]bool{link.Step: true}}
	// The step is whole without the inside of its script, so a link to one that will not open shows it closed.
	if link.Call <= 0 || s.enterScript(ctx, link.Call) != nil {
		s.stepInScript(0)
	}
	return s, nil
}

// load returns what a link shows. A track that is in the cache comes at once, and
// any other when the queue has room to replay it.
func (p *Player) load(ctx context.Context, link links.Link) (*track, error) {
	kind, key := admit.Replay, trackKey(link)
	if link.AsWritten() && link.Pause == 0 && link.Yours == nil {
		kind = admit.Lesson
	}
	t, err := p.tracks.Get(ctx, kind, key, func(ctx context.Context, _ *atomic.Int64) (*track, error) {
		t, err := p.recordTrack(ctx, link)
		if err != nil {
			return nil, err
		}
		t.key, t.difference = key, t.findDifference()
		return t, p.Queue.Fits(admit.Runs, t.size())
	})
	return t, explain.Translate(err)
}

func (p *Player) story(ctx context.Context, link links.Link) (course.Story, error) {
	t, err := p.load(ctx, link)
	if err != nil {
		return course.Story{}, err
	}
	return t.replays[0].Story, nil
}

// trackKey is equal for two links that go through the same steps.
func trackKey(l links.Link) string {
	sides := [2]links.Side{l.Side, l.Side}
	if l.Side == links.Compare {
		sides = l.Pair()
	}
	return fmt.Sprintln(l.Lesson.ID, sides, l.Version(sides[0]).Name, l.Version(sides[1]).Name, l.Conditions(), l.Pause)
}

func (p *Player) recordTrack(ctx context.Context, link links.Link) (*track, error) {
	if link.Side == links.Compare {
		return p.recordBoth(ctx, link)
	}
	run, err := p.record(ctx, link, link.Side, []time.Duration{link.Pause})
	if err != nil {
		return nil, err
	}
	return &track{sides: []links.Side{link.Side}, replays: []*Replay{p.newReplay(link, link.Side, run)}}, nil
}

func (p *Player) record(ctx context.Context, link links.Link, side links.Side, pauses []time.Duration) (*replay.Run, error) {
	return replay.Record(ctx, p.cache, link.Version(side).SetupWith(p.Compiler, link.Params), link.Moves, pauses)
}

func (p *Player) newReplay(link links.Link, side links.Side, run *replay.Run) *Replay {
	story := course.Story{Course: p.Course, Lesson: link.Lesson, Version: link.Version(side), Run: run}
	return &Replay{Story: story, Questions: story.Questions()}
}
