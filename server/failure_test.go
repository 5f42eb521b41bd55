package server_test

import (
	"context"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/locklab-dev/locklab/internal/classroom/classlog"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
	"github.com/locklab-dev/locklab/internal/testkit/servertest"
	"github.com/locklab-dev/locklab/server"
)

// trappedStore panics while it is armed.
type trappedStore struct {
	classlog.Store
	armed atomic.Bool
}

func (s *trappedStore) Append(ctx context.Context, code string, data []byte) error {
	if s.armed.Load() {
		panic("the trap")
	}
	return s.Store.Append(ctx, code, data)
}

func TestAPanicEndsOnlyItsOwnSocketOrRequest(t *testing.T) {
	var store trappedStore
	var log strings.Builder
	c := startClass(t, func(config *server.Config) {
		store.Store, config.Classes = config.Classes, &store
		config.Log = slog.New(slog.NewTextHandler(&log, nil))
	})
	bystander, _ := c.visitor().DialLesson("/lessons/atomic")
	lesson, _ := c.instructor.DialLesson("/lessons/atomic")

	store.armed.Store(true)
	wantProblem(t, lesson.Ask(next), english("error.internal"))
	lesson.WantClosed()
	c.instructor.Post("/teach/class/do", "kind", "called-back").Want(http.StatusInternalServerError, english("error.internal"))
	wantStep(t, bystander.Ask(next), "1")

	store.armed.Store(false)
	c.instructor.OpenPoll()
	c.site.Stop()
	if strings.Count(log.String(), "the trap") != 2 || !strings.Contains(log.String(), "failure_test.go") {
		t.Errorf("want both panics and a stack in the log:\n%s", &log)
	}
}

func TestALostClassStoreAcknowledgesNoVote(t *testing.T) {
	redis := redistest.Start(t)
	c := startClass(t, func(config *server.Config) {
		var err error
		if config.Classes, err = classlog.InRedis(redis.Addr); err != nil {
			t.Fatal(err)
		}
	})
	student := c.join("Ann")
	c.instructor.OpenPoll()
	student.Get("/healthz").Want(http.StatusOK, "ok")

	redis.Stop()
	student.Vote(servertest.RightChoice).Want(http.StatusServiceUnavailable)
	student.Get("/healthz").Want(http.StatusServiceUnavailable, "classes cannot be stored")
	lesson, _ := student.DialLesson("/lessons/atomic")
	wantStep(t, lesson.Ask(next), "1")
}

func TestHealthSaysWhenThereHaveNeverBeenClasses(t *testing.T) {
	notAFolder := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(notAFolder, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	site := startSite(t, func(config *server.Config) { config.Classes = classlog.InFolder(notAFolder) })
	site.Visit().Get("/healthz").Want(http.StatusOK, "lessons only")
}
