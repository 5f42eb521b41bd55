package main

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/locklab-dev/locklab/bench/internal/redisserver"
)

// voteAndReload has the largest class vote at one instant, and each student then reload.
func (g *generator) voteAndReload(ctx context.Context, s *server) (heavyLoad, error) {
	c, err := g.startClass(ctx, s, 2*g.Students)
	if err != nil {
		return nil, err
	}
	return func() (string, error) {
		start := time.Now()
		err := inParallel(len(c.students), func(i int) (err error) {
			if err := c.students[i].vote(ctx); err != nil {
				return err
			}
			c.pages[i].Close()
			if _, err := c.students[i].send(ctx, http.MethodGet, "/class", nil); err != nil {
				return err
			}
			c.pages[i], err = c.students[i].open(ctx, followPath)
			return err
		})
		return fmt.Sprintf("%d voted and were back in %s", len(c.students), millis(time.Since(start))), err
	}, c.openPoll(ctx)
}

// manyClasses keeps 1,000 classes open in one Redis, and times a write to each in turn.
func (g *generator) manyClasses(ctx context.Context, s *server) (heavyLoad, error) {
	const classesAtOnce = 100 // a server starts no more than these without a wait
	redis, err := redisserver.Start(ctx)
	if err != nil {
		return nil, err
	}
	s.classStore, s.args = redis, append(s.args, "--class-store", redis.Addr, "--accept-data-loss")
	instructors := make([]*browser, g.Students)
	for i := range instructors {
		if i%classesAtOnce == 0 {
			if err := s.crash(); err != nil {
				return nil, err
			}
		}
		instructors[i] = newBrowser(s, i)
		if err := instructors[i].post(ctx, "/teach", nil); err != nil {
			return nil, err
		}
	}
	return func() (string, error) {
		err := inParallel(len(instructors), func(i int) error {
			p, err := instructors[i].open(ctx, "/teach/class/live?place=lesson")
			if err == nil {
				go p.drain(ctx)
			}
			return err
		})
		if err != nil {
			return "", err
		}
		times := make([]time.Duration, len(instructors))
		for i, instructor := range instructors {
			start := time.Now()
			if err := instructor.instruct(ctx, "called-back", ""); err != nil {
				return "", err
			}
			times[i] = time.Since(start)
		}
		return fmt.Sprintf("a write, with %d open: %s", len(instructors), summarize(times)), nil
	}, nil
}

// damagedFile restarts the server on a classes.db that has been cut short.
func (g *generator) damagedFile(ctx context.Context, s *server) (heavyLoad, error) {
	if _, err := g.startClass(ctx, s, g.Students); err != nil {
		return nil, err
	}
	s.stop()
	if err := os.Truncate(filepath.Join(s.data, "classes.db"), 16<<10); err != nil {
		return nil, err
	}
	return func() (string, error) {
		health, err := newBrowser(s, 0).send(ctx, http.MethodGet, "/healthz", nil)
		return strings.TrimSpace(health), err
	}, s.start()
}
