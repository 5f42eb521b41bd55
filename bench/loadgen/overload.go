package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/locklab-dev/locklab/internal/course/shop"
)

// probeEvery is the pause between two ordinary lessons that are opened during a scene.
const probeEvery = 200 * time.Millisecond

// scene is a use of the server that is legal, and heavy enough to bring down a
// careless one. Its sizes are in proportion to --students.
type scene struct {
	name string
	// prepare is not measured, and may restart the server.
	prepare func(*generator, context.Context, *server) (heavyLoad, error)
}

// heavyLoad puts a scene's load on the server, and says what became of it.
type heavyLoad func() (outcome string, err error)

var scenes = []scene{
	{"searches", (*generator).largeSearches},
	{"reload", (*generator).voteAndReload},
	{"long-runs", (*generator).longRuns},
	{"idle-pages", (*generator).idlePages},
	{"long-lecture", (*generator).longLecture},
	{"many-classes", (*generator).manyClasses},
	{"damaged-file", (*generator).damagedFile},
}

func sceneNames() (names []string) {
	for _, s := range scenes {
		names = append(names, s.name)
	}
	return names
}

const sceneRow = "%-13s %12s %15s %10s  %s\n"

// overload plays each scene on a new server, and prints what that did to everyone else.
func (g *generator) overload(ctx context.Context) error {
	fmt.Fprintf(g.out, sceneRow, "scene", "peak memory", "lesson: median", "worst", "the load itself")
	for _, scene := range scenes {
		if len(g.Scenes) > 0 && !slices.Contains(g.Scenes, scene.name) {
			continue
		}
		err := g.withServer(ctx, func(ctx context.Context, s *server) error { return g.play(ctx, s, scene) })
		if err != nil {
			return fmt.Errorf("%s: %w", scene.name, err)
		}
	}
	return nil
}

func (g *generator) play(ctx context.Context, s *server, scene scene) error {
	load, err := scene.prepare(g, ctx, s)
	if err != nil {
		return err
	}
	var outcome string
	var loadErr error
	over := make(chan struct{})
	go func() {
		defer close(over)
		outcome, loadErr = load()
	}()
	times, err := g.probe(ctx, s, over)
	<-over
	if err := errors.Join(loadErr, err); err != nil {
		return err
	}
	fmt.Fprintf(g.out, sceneRow, scene.name, s.peakMemory(), millis(percentile(times, 50)), millis(percentile(times, 100)), outcome)
	return nil
}

// probe times newcomers who open the scenarios in turn, until the load is over and
// once more after that. Every other one has a stock of their own, and so queues with
// runs of unknown cost.
func (g *generator) probe(ctx context.Context, s *server, over <-chan struct{}) (times []time.Duration, err error) {
	scenarios := g.scenarios()
	for i, last := 0, false; !last; i++ {
		select {
		case <-over:
			last = true
		case <-time.After(probeEvery):
		}
		link := scenarios[i%len(scenarios)]
		link.Data = shop.Stocked(shop.StockIn(link.Data) + i%2*i)
		start := time.Now()
		p, err := newBrowser(s, i).visit(ctx, link)
		if err != nil {
			return nil, fmt.Errorf("an ordinary lesson did not open: %w", err)
		}
		times = append(times, time.Since(start))
		p.Close()
	}
	return times, nil
}

// tally has n people each do something heavy, for at most --for. It counts how
// that ended, and takes a refusal in words as a fair end.
func (g *generator) tally(ctx context.Context, n int, do func(ctx context.Context, i int) error) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, g.For)
	defer cancel()
	errs := make([]error, n)
	_ = inParallel(n, func(i int) error { // each error is kept
		if errs[i] = do(ctx, i); errs[i] != nil && ctx.Err() != nil {
			errs[i] = ctx.Err()
		}
		return nil
	})
	var served, waiting, refused int
	var reason string
	for _, err := range errs {
		switch told, worded := errors.AsType[refusal](err); {
		case err == nil:
			served++
		case errors.Is(err, context.DeadlineExceeded):
			waiting++
		case worded:
			refused, reason = refused+1, ": "+told.Message
		default:
			return "", err
		}
	}
	return fmt.Sprintf("%d served, %d still waiting, %d refused%s", served, waiting, refused, reason), nil
}
