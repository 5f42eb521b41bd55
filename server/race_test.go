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
