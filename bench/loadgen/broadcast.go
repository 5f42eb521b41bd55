package main

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/course/play"
)

// lecture is a run with 200 steps, so that every round can press Next.
const lecture = "/lessons/renewal?scenario=long-work&side=fixed"

// broadcast times each of the instructor's steps to the last follower, and then
// the same bytes from a server that does nothing else.
func (c *class) broadcast(ctx context.Context) error {
	bare := &server{role: baselineRole}
	if err := bare.start(); err != nil {
		return err
	}
	defer bare.stop()
	baselinePages := make([]page, c.Students)
	err := inParallel(c.Students, func(i int) (err error) {
		baselinePages[i], err = newBrowser(bare, i).open(ctx, "/follow")
		return err
	})
	if err != nil {
		return err
	}
	baselineSender, err := newBrowser(bare, 0).open(ctx, "/send")
	if err != nil {
		return err
	}
	instructor, err := c.beginLecture(ctx, lecture)
	if err != nil {
		return err
	}

	var ours, theirs []time.Duration
	for round := range c.Rounds {
		took, messages, err := c.timeStep(ctx, instructor, round+1)
		if err != nil {
			return err
		}
		ours = append(ours, took)
		if err := c.loadBaseline(ctx, baselineSender, messages); err != nil {
			return err
		}
		if took, _, err = timeToAll(ctx, baselinePages, func() error { return baselineSender.Write(ctx, nil) }); err != nil {
			return err
		}
		theirs = append(theirs, took)
	}
	c.report("step to all followers", "%s", summarize(ours))
	c.report("bare broadcast", "%s", summarize(theirs))
	c.report("median against bare", "%.2f×", ratio(percentile(ours, 50), percentile(theirs, 50)))
	return nil
}

func (c *class) beginLecture(ctx context.Context, address string) (page, error) {
	link, err := links.Parse(c.course, address)
	if err != nil {
		return page{}, err
	}
	if err := c.instructor.instruct(ctx, "shown", address); err != nil {
		return page{}, err
	}
	if err := inParallel(c.Students, func(i int) error { return c.pages[i].await(ctx, `id="state"`) }); err != nil {
		return page{}, err
	}
	return c.instructor.openLesson(ctx, link)
}

// timeStep has the instructor press Next, which must bring every follower to a step.
func (c *class) timeStep(ctx context.Context, instructor page, step int) (time.Duration, [][]byte, error) {
	took, messages, err := timeToAll(ctx, c.pages, func() error {
		_, err := instructor.click(ctx, play.Request{Op: "next"})
		return err
	})
	if err == nil {
		err = checkStep(messages, step)
	}
	return took, messages, err
}

// timeToAll returns how long after the trigger the last page had a message, and each one's message.
func timeToAll(ctx context.Context, pages []page, trigger func() error) (time.Duration, [][]byte, error) {
	const heartbeatBytes = 200 // at most; a step is never so short
	messages, arrivals := make([][]byte, len(pages)), make([]time.Time, len(pages))
	var start time.Time
	err := inParallel(len(pages)+1, func(i int) (err error) {
		if i == len(pages) {
			time.Sleep(100 * time.Millisecond) // until every page is waiting
			start = time.Now()
			return trigger()
		}
		for err == nil && len(messages[i]) <= heartbeatBytes {
			messages[i], err = pages[i].Read(ctx)
		}
		arrivals[i] = time.Now()
		return err
	})
	return slices.MaxFunc(arrivals, time.Time.Compare).Sub(start), messages, err
}

// checkStep checks that everyone got the step. Unpacking is not timed, since real
// phones would all do it at the same time, on their own processors.
func checkStep(messages [][]byte, step int) error {
	for i, message := range messages {
		if u, err := unpack(message); err != nil {
			return err
		} else if !u.has(fmt.Sprintf(`data-step="%d"`, step)) {
			return fmt.Errorf("follower %d was not sent step %d", i, step)
		}
	}
	return nil
}
