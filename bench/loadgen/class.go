package main

import (
	"context"
	"encoding/csv"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/locklab-dev/locklab/internal/classroom"
	"github.com/locklab-dev/locklab/internal/course/links"
)

const (
	followPath = "/class/live?place=following"
	votingTime = 2 * time.Second
)

// class is an instructor and the students who follow.
type class struct {
	*generator
	instructor *browser
	students   []*browser
	pages      []page // each student's
}

func (g *generator) class(ctx context.Context, s *server) error {
	c, err := g.startClass(ctx, s, g.Students)
	if err != nil {
		return err
	}
	for _, part := range []func(context.Context) error{c.broadcast, c.vote} {
		if err := part(ctx); err != nil {
			return err
		}
	}
	g.report("server's peak memory", "%s", s.peakMemory())
	if err := s.crash(); err != nil {
		return err
	}
	if err := c.reconnect(ctx); err != nil {
		return err
	}
	return c.countVotes(ctx)
}

// startClass returns once all the students have joined, and are following.
func (g *generator) startClass(ctx context.Context, s *server, students int) (*class, error) {
	c := &class{g, newBrowser(s, 0), make([]*browser, students), make([]page, students)}
	return c, c.join(ctx)
}

func (c *class) join(ctx context.Context) error {
	if err := c.instructor.post(ctx, "/teach", nil); err != nil {
		return err
	}
	home, err := url.Parse(c.instructor.server.url)
	if err != nil {
		return err
	}
	code := classroom.Pass(c.instructor.client.Jar.Cookies(home)[0].Value).Code()
	return inParallel(len(c.students), func(i int) (err error) {
		c.students[i] = newBrowser(c.instructor.server, i)
		if err = c.students[i].post(ctx, "/join", url.Values{"code": {code}, "name": {fmt.Sprint("Student ", i)}}); err == nil {
			c.pages[i], err = c.students[i].open(ctx, followPath)
		}
		return err
	})
}

func (b *browser) instruct(ctx context.Context, kind, value string) error {
	return b.post(ctx, "/teach/class/do", url.Values{"kind": {kind}, "value": {value}})
}

// openPoll puts the first lesson's first question to a vote, which the instructor's page counts.
func (c *class) openPoll(ctx context.Context) error {
	if err := c.instructor.instruct(ctx, "shown", "/lessons/setnx?step=1"); err != nil {
		return err
	}
	if err := c.instructor.instruct(ctx, "poll-opened", ""); err != nil {
		return err
	}
	instructorPage, err := c.instructor.open(ctx, "/teach/class/live?place=lesson")
	if err != nil {
		return err
	}
	go instructorPage.drain(ctx)
	return inParallel(len(c.pages), func(i int) error { return c.pages[i].await(ctx, "data-vote") })
}

func (b *browser) vote(ctx context.Context) error {
	return b.post(ctx, "/class/vote", url.Values{"poll": {"1"}, "choice": {"walks-in"}})
}

func (c *class) vote(ctx context.Context) error {
	if err := c.openPoll(ctx); err != nil {
		return err
	}
	times, start := make([]time.Duration, c.Students), time.Now()
	err := inParallel(c.Students, func(i int) error {
		due := start.Add(votingTime * time.Duration(i) / time.Duration(c.Students))
		time.Sleep(time.Until(due))
		if err := c.students[i].vote(ctx); err != nil {
			return err
		}
		if err := c.pages[i].Write(ctx, nil); err != nil { // as the page does, to be shown its vote
			return err
		}
		err := c.pages[i].await(ctx, `id="voted"`)
		times[i] = time.Since(due)
		return err
	})
	if err == nil {
		c.report("vote to its receipt", "%s", summarize(times))
	}
	return err
}

// reconnect brings everyone back to a server with nothing cached, each with the class and a run of their own.
func (c *class) reconnect(ctx context.Context) error {
	runs := make([]links.Link, c.Students)
	for i := range runs {
		runs[i] = c.ownRun(i)
	}
	start := time.Now()
	err := inParallel(2*c.Students, func(i int) (err error) {
		if student := c.students[i/2]; i%2 == 0 {
			_, err = student.open(ctx, followPath)
		} else {
			_, err = student.openLesson(ctx, runs[i/2])
		}
		return err
	})
	if err == nil {
		c.report("back after SIGKILL", "%d students in %s, with two sockets each", c.Students, millis(time.Since(start)))
	}
	return err
}

func (c *class) countVotes(ctx context.Context) error {
	sheet, err := c.instructor.send(ctx, http.MethodGet, "/teach/class/results.csv", nil)
	if err != nil {
		return err
	}
	rows, err := csv.NewReader(strings.NewReader(sheet)).ReadAll()
	if err != nil {
		return err
	}
	stored := 0
	for _, row := range rows[1:] {
		if row[2] != "" {
			stored++
		}
	}
	c.report("votes that survived", "%d of %d", stored, c.Students)
	return nil
}
