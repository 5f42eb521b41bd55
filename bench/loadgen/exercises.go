package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/judge"
	"github.com/locklab-dev/locklab/internal/student/source"
	"github.com/locklab-dev/locklab/server/edit"
)

// bystanderEvery is the pause between the clicks of a student who is only stepping.
const bystanderEvery = 50 * time.Millisecond

// submitLock posts an exercise's solution, changed so that no cache knows its code or its
// Lua, and returns the updates that carry a result or an address.
func (b *browser) submitLock(ctx context.Context, path string, e *course.Exercise, language source.Language, mark string) (got edit.Update, err error) {
	_, solution := e.Versions("")
	files := solution.In(language).Editable().Files()
	for i, file := range files {
		comment := "// "
		if file.Role() == source.Script {
			comment = "-- "
		}
		files[i].Text += comment + mark + "\n"
	}
	body, _ := json.Marshal(files) // strings always encode
	answer, err := b.sendBody(ctx, http.MethodPost, path, "application/json", string(body))
	for line := range strings.Lines(answer) {
		err = errors.Join(err, json.Unmarshal([]byte(line), &got))
	}
	if err == nil && got.Go == "" && got.Result == nil {
		err = fmt.Errorf("the solution of %s was not accepted: %s %v", e.ID, got.Error, got.Problems)
	}
	return got, err
}

// exercises times Run on an idle server, and then a class that presses Check together.
func (g *generator) exercises(ctx context.Context, s *server) error {
	language := source.Go
	if g.Java {
		language = source.Java
	}
	var runs []time.Duration
	for i, e := range g.course.Exercises {
		b, start := newBrowser(s, i), time.Now()
		got, err := b.submitLock(ctx, strings.Replace(judge.ExerciseLink(e, e.Source(source.Go)).String(), "?", "/edit/run?", 1), e, language, "run")
		if err != nil {
			return err
		}
		if _, err := b.send(ctx, http.MethodGet, got.Go, nil); err != nil {
			return err
		}
		runs = append(runs, time.Since(start))
	}
	g.report("Run to its first frame", "%s", summarize(runs))

	bystander := student{side: g.ownRun(0).Side}
	var err error
	if bystander.page, err = newBrowser(s, 0).openLesson(ctx, g.ownRun(0)); err != nil {
		return err
	}
	judged, start := make(chan error, 1), time.Now()
	go func() {
		judged <- inParallel(g.Submissions, func(i int) error {
			e := g.course.Exercises[i%len(g.course.Exercises)]
			_, err := newBrowser(s, i).submitLock(ctx, "/exercises/"+e.ID+"/judge", e, language, fmt.Sprint("student ", i))
			return err
		})
	}()
	for clicks := []time.Duration(nil); ; {
		clicked := time.Now()
		if _, err := bystander.step(ctx, reset); err != nil {
			return err
		}
		clicks = append(clicks, time.Since(clicked))
		select {
		case <-time.After(bystanderEvery):
		case err := <-judged:
			if err == nil {
				g.report("locks judged", "%d in %.1f s", g.Submissions, time.Since(start).Seconds())
				g.report("another's click", "%s", summarize(clicks))
				g.report("server's peak memory", "%s", s.peakMemory())
			}
			return err
		}
	}
}
