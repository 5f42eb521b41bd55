package course_test

import (
	"path"
	"testing"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/engine/replay"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/coursetest"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
)

// fixture plays the built-in course on one Redis.
type fixture struct {
	*course.Course
	redis   keyspace.Redis
	backend string
}

// played has the scenarios that each kind of Redis has run, by backend/lesson/scenario.
// A run never changes, so the tests share it. None of them runs in parallel.
var played = map[string]pair{}

// pair is one scenario as written, played in both versions.
type pair struct {
	name         string // lesson/scenario
	scenario     *course.Scenario
	buggy, fixed course.Story
}

func (p pair) both() []course.Story { return []course.Story{p.buggy, p.fixed} }

func embeddedFixture(t *testing.T) fixture {
	t.Helper()
	return fixture{coursetest.Load(t), keyspace.NewCache(redistest.Embedded(t)), "miniredis"}
}

func onEachBackend(t *testing.T, test func(*testing.T, fixture)) {
	t.Helper()
	redistest.EachBackend(t, func(t *testing.T, redis keyspace.Server) {
		test(t, fixture{coursetest.Load(t), keyspace.NewCache(redis), path.Base(t.Name())})
	})
}

func (fx fixture) play(t *testing.T, lesson *course.Lesson, version string, params sim.Params, moves []sim.Move) course.Story {
	t.Helper()
	v, err := versions.Find(version)
	testkit.Must(t, err)
	run, err := replay.Record(t.Context(), fx.redis, v.Setup(params), moves, nil)
	testkit.Must(t, err)
	return course.Story{Course: fx.Course, Lesson: lesson, Version: v, Run: run}
}

func (fx fixture) playPair(t *testing.T, lesson *course.Lesson, s *course.Scenario) pair {
	t.Helper()
	name := lesson.ID + "/" + s.ID
	key := fx.backend + "/" + name
	if _, known := played[key]; !known {
		played[key] = pair{
			name: name, scenario: s,
			buggy: fx.play(t, lesson, s.Buggy, s.Params(), s.Moves()),
			fixed: fx.play(t, lesson, s.Fixed, s.Params(), s.Moves()),
		}
	}
	return played[key]
}

func (fx fixture) playNamed(t *testing.T, lessonID, scenarioID string) pair {
	t.Helper()
	lesson, err := fx.Lesson(lessonID)
	testkit.Must(t, err)
	scenario, err := lesson.Scenario(scenarioID)
	testkit.Must(t, err)
	return fx.playPair(t, lesson, scenario)
}

func (fx fixture) playLesson(t *testing.T, lesson *course.Lesson) []pair {
	t.Helper()
	var pairs []pair
	for _, scenario := range lesson.Scenarios {
		pairs = append(pairs, fx.playPair(t, lesson, scenario))
	}
	return pairs
}

func (fx fixture) playAll(t *testing.T) []pair {
	t.Helper()
	var pairs []pair
	for _, lesson := range fx.Lessons {
		pairs = append(pairs, fx.playLesson(t, lesson)...)
	}
	return pairs
}
