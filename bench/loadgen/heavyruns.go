package main

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/engine/sim"
)

// endlessRenewal renews a lock until the run is cut off at 5,000 steps.
const endlessRenewal = "/lessons/renewal?v=1&buggy=renewal&fixed=cancel&stock=10&ttl=3000&retry=50&renew=1000" +
	"&client=0.9000000.1&side=buggy&mode=guided&step=0"

// crowdedCompare is about the dearest run that a link can ask for: five services
// retry and renew every millisecond, in both versions.
var crowdedCompare = "/lessons/fencing?v=1&buggy=renewal&fixed=fencing&stock=10&ttl=10000000&retry=1&renew=1" +
	strings.Repeat("&client=0.10000.10", 5) + "&side=compare&mode=guided&step=0"

// largeSearches starts four searches that are too large to finish. The server is
// told that it has eight cores, and must not take that as leave to run them all.
func (g *generator) largeSearches(ctx context.Context, s *server) (heavyLoad, error) {
	link, err := links.Parse(g.course, "/lessons/redlock?scenario=split-vote&side=fixed")
	if err != nil {
		return nil, err
	}
	var faults []string
	for _, fault := range sim.SearchFaults {
		faults = append(faults, string(fault))
	}
	s.env = []string{"GOMAXPROCS=8"}
	return func() (string, error) {
		return g.tally(ctx, 4, func(ctx context.Context, i int) error {
			return newBrowser(s, 0).find(ctx, withMoreStock(link, i), strings.Join(faults, ","), 3)
		})
	}, s.crash()
}

// longRuns asks for 40 of the dearest runs at once, and holds open those that it gets.
func (g *generator) longRuns(ctx context.Context, s *server) (heavyLoad, error) {
	link, err := links.Parse(g.course, crowdedCompare)
	return func() (string, error) {
		return g.tally(ctx, max(g.Students/25, 1), func(ctx context.Context, i int) error {
			return keepTrying(func() error {
				_, err := newBrowser(s, 0).visit(ctx, withMoreStock(link, i))
				return err
			})
		})
	}, err
}

// idlePages opens 50 long runs, which together are larger than the cache, and leaves
// them open. The first page must then still take its next step.
func (g *generator) idlePages(ctx context.Context, s *server) (heavyLoad, error) {
	link, err := links.Parse(g.course, endlessRenewal)
	return func() (string, error) {
		pages := make([]page, max(g.Students/20, 1))
		answers := make(chan error, len(pages))
		for i := range pages {
			if pages[i], err = newBrowser(s, 0).visit(ctx, withMoreStock(link, i)); err != nil {
				return "", err
			}
			go func() { // reading also answers the server's pings
				_, err := pages[i].next(ctx)
				answers <- err
			}()
		}
		start := time.Now()
		err := pages[0].ask(ctx, play.Request{Op: "next"})
		if err == nil {
			err = <-answers
		}
		return fmt.Sprintf("%d open; Next on the oldest took %s", len(pages), millis(time.Since(start))), err
	}, err
}

// longLecture has a class follow an instructor through a Compare of 5,000 steps.
func (g *generator) longLecture(ctx context.Context, s *server) (heavyLoad, error) {
	c, err := g.startClass(ctx, s, g.Students)
	return func() (string, error) {
		instructor, err := c.beginLecture(ctx, strings.Replace(endlessRenewal, "side=buggy", "side=compare", 1))
		if err != nil {
			return "", err
		}
		times := make([]time.Duration, g.Rounds)
		for round := range times {
			if times[round], _, err = c.timeStep(ctx, instructor, round+1); err != nil {
				return "", err
			}
		}
		return fmt.Sprintf("a step to all %d followers: %s", g.Students, summarize(times)), nil
	}, err
}

// withMoreStock returns a run that shares no replay with the link's own.
func withMoreStock(link links.Link, more int) links.Link {
	link.Data = shop.Stocked(shop.StockIn(link.Data) + more)
	return link
}
