package main

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/course/shop"
)

// student steps through a run at a pace of their own.
type student struct {
	page
	side  links.Side
	ended bool
}

// ownRun gives students the course's scenarios in turn. Each gets a different
// stock, so that no two share a replay.
func (g *generator) ownRun(number int) links.Link {
	scenarios := g.scenarios()
	link := scenarios[number%len(scenarios)]
	if !g.Alike {
		link.Data = shop.Stocked(shop.StockIn(link.Data) + number/len(scenarios))
	}
	return link
}

func (g *generator) scenarios() (starts []links.Link) {
	for _, lesson := range g.course.Lessons {
		for _, scenario := range lesson.Scenarios {
			link := links.Start(lesson, scenario)
			link.Side = links.Fixed // so that no mystery hides the code
			starts = append(starts, link)
		}
	}
	return starts
}

// restart is what a student asks for at the end of a run.
type restart func(*student) play.Request

// reset starts the same run again, and its commands go to Redis again.
func reset(*student) play.Request { return play.Request{Op: "reset"} }

// switchSide starts the other version, which must be replayed first.
func switchSide(s *student) play.Request {
	s.side = map[links.Side]links.Side{links.Buggy: links.Fixed, links.Fixed: links.Buggy}[s.side]
	return play.Request{Op: "watch", Name: string(s.side)}
}

func (s *student) step(ctx context.Context, atEnd restart) (update, error) {
	request := play.Request{Op: "next"}
	if s.ended {
		request = atEnd(s)
	}
	u, err := s.click(ctx, request)
	if err == nil && !u.has(`id="state"`) {
		err = errors.New("a click led to no new step")
	}
	s.ended = u.has(" data-end")
	return u, err
}

func (g *generator) steps(ctx context.Context, s *server) error {
	students := make([]student, g.Students)
	err := inParallel(g.Students, func(i int) (err error) {
		link := g.ownRun(i)
		students[i].side = link.Side
		students[i].page, err = newBrowser(s, i).openLesson(ctx, link)
		return err
	})
	if err != nil {
		return err
	}
	idle, err := g.stepEachSecond(ctx, students, reset)
	if err != nil {
		return err
	}
	g.report("click to update", "%s", summarize(idle.all))
	sizes := idle.sizes
	g.report("bytes in a step", "median %d, p99 %d, most %d", percentile(sizes, 50), percentile(sizes, 99), percentile(sizes, 100))
	g.report("server's peak memory", "%s", s.peakMemory())

	stopWork := g.startBackgroundWork(ctx, s)
	busy, err := g.stepEachSecond(ctx, students, reset)
	if err := errors.Join(err, stopWork()); err != nil {
		return err
	}
	g.report("click beside them", "%s", summarize(busy.all))
	g.report("p99 against idle", "%.1f×", ratio(percentile(busy.all, 99), percentile(idle.all, 99)))

	switching, err := g.stepEachSecond(ctx, students, switchSide)
	if err != nil {
		return err
	}
	g.report("click among new runs", "%s", summarize(switching.all))
	g.report("of those, only Next", "%s", summarize(switching.next))
	g.report("p99 against idle", "%.1f×", ratio(percentile(switching.all, 99), percentile(idle.all, 99)))
	g.report("peak memory by then", "%s", s.peakMemory())
	return nil
}

// clicks is what a period of stepping measured.
type clicks struct {
	all, next []time.Duration // next leaves out the clicks that start a run
	sizes     []int
}

// stepEachSecond times each click from when it was due, so a late answer cannot hide the clicks behind it.
func (g *generator) stepEachSecond(ctx context.Context, students []student, atEnd restart) (measured clicks, err error) {
	var mu sync.Mutex
	start := time.Now()
	err = inParallel(len(students), func(i int) error {
		due := start.Add(time.Second * time.Duration(i) / time.Duration(len(students)))
		for ; due.Sub(start) < g.For; due = due.Add(time.Second) {
			time.Sleep(time.Until(due))
			restarts := students[i].ended
			u, err := students[i].step(ctx, atEnd)
			if err != nil {
				return err
			}
			took := time.Since(due)
			mu.Lock()
			measured.all, measured.sizes = append(measured.all, took), append(measured.sizes, u.bytes)
			if !restarts {
				measured.next = append(measured.next, took)
			}
			mu.Unlock()
		}
		return nil
	})
	return measured, err
}
