package server_test

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/locklab-dev/locklab/internal/classroom/classlog"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/testkit/servertest"
	"github.com/locklab-dev/locklab/server"
)

// winlessStore fails to store a win while it is failing, which leaves a lock to be sent again.
type winlessStore struct {
	classlog.Store
	failing atomic.Bool
}

func (s *winlessStore) Append(ctx context.Context, code string, data []byte) error {
	if s.failing.Load() && strings.Contains(string(data), `"kind":"won"`) {
		return errors.Join(i18n.NewError("class.error.disk"), classlog.ErrUnavailable)
	}
	return s.Store.Append(ctx, code, data)
}

func TestALockSentInARaceCountsWhenItIsSentAgainAfterTheEnd(t *testing.T) {
	var store winlessStore
	c := startClass(t, func(config *server.Config) { store.Store, config.Classes = config.Classes, &store })
	ann, bob := c.join("Ann"), c.join("Bob")
	c.instructor.Instruct("race-set", "exercise/setnx")
	store.failing.Store(true)
	handIn(ann, "setnx").Want(http.StatusServiceUnavailable)
	c.instructor.Instruct("race-set", "")
	store.failing.Store(false)

	handIn(ann, "setnx").Want(http.StatusOK, english("work.stored"))
	handIn(bob, "setnx").Want(http.StatusNoContent)
	bob.Get("/exercises/setnx").Want(http.StatusOK, english("race.over"))
	c.instructor.Instruct("race-set", "first-race")
	wantWithout(t, c.instructor.Get("/teach/class/results").Want(http.StatusOK, "Ann", english("race.show-lock")), "Bob")
}

// winFirstRace plays the first challenge, and returns the winning link.
func winFirstRace(student *servertest.Visitor, as string) string {
	run, _ := student.DialLesson(student.Get("/challenges/first-race?as=" + as).Header.Get("Location"))
	return winRace(run)
}

// winRace lets B read the stock just before A writes it.
func winRace(run *servertest.Socket) string {
	run.Ask(`{"op":"seek","number":2}`)
	run.Ask(`{"op":"move","name":"step","target":"B"}`)
	return run.Ask(`{"op":"seek","number":6}`).Link()
}

func TestOnlyAStudentsOwnWinInTimeCounts(t *testing.T) {
	c := startClass(t)
	winner, explorer, copier, late := c.join("Ann"), c.join("Bob"), c.join("Cat"), c.join("Dan")
	c.instructor.Instruct("race-set", "first-race")
	won := winFirstRace(winner, "")

	for _, projected := range []string{won, strings.Replace(won, "step=6", "step=5", 1)} {
		c.instructor.Instruct("shown", projected)
		run, _ := explorer.DialLesson(explorer.Get("/class/explore").Header.Get("Location"))
		for _, request := range []string{next, `{"op":"seek","number":0}`, `{"op":"seek","number":6}`} {
			wantWithout(t, run.Ask(request).HTML, `id="victory"`) // which is what a hand-in is made from
		}
	}
	copied, _ := copier.DialLesson(won)
	copied.Ask(`{"op":"back"}`)
	copied.Ask(next)
	c.wantGradebook("1,Ann,6", "2,Bob,", "3,Cat,", "4,Dan,")

	copied.Ask(`{"op":"reset"}`)
	winRace(copied)
	c.press("race-set", "race", "first-race")
	late.Get(winFirstRace(late, "")).Want(http.StatusOK, `data-task="first-race"`)
	c.wantGradebook("1,Ann,6", "2,Bob,", "3,Cat,6", "4,Dan,")

	c.instructor.Instruct("race-set", "first-race")
	winFirstRace(late, "")
	c.wantGradebook("1,Ann,6", "2,Bob,", "3,Cat,6", "4,Dan,6")
}
