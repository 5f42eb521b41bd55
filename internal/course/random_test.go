package course_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/narration"
	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/engine/replay"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/testkit"
)

const movesPerRun = 4

var seedsPerLesson = flag.Uint64("seeds", testkit.Pick[uint64](4, 20), "the number of random runs for each lesson")

// consoleLines are what a student might type to disturb a run.
var consoleLines = []string{
	"DEL lock", "SET lock mine", "HSET lock mine 1", "EXPIRE lock 1", "PERSIST lock",
	"DEL stock", "SET stock 3", `SET stock ""`, "EXPIRE stock 1",
	"DEL lock:token", "SET lock:token many", "SET stock:token 99", "SET other 1 EX 1", "GET lock", "TTL lock",
}

func TestAnyRunCanBeNarrated(t *testing.T) {
	fx := embeddedFixture(t)
	for _, lesson := range fx.Lessons {
		for seed := range *seedsPerLesson {
			t.Run(fmt.Sprint(lesson.ID, "/", seed), func(t *testing.T) {
				random := rand.New(rand.NewPCG(seed, uint64(lesson.Number)))
				scenario := pick(random, lesson.Scenarios...)
				params := randomParams(random, scenario.Params())
				params.Threads = 1 + int(seed%4/3)
				story := fx.play(t, lesson, scenario.Buggy, params, scenario.Moves())
				for range movesPerRun {
					checkWords(t, story)
					story = fx.play(t, lesson, pick(random, scenario.Buggy, scenario.Fixed), params, randomBranch(random, story.Run))
				}
				checkWords(t, story)
			})
		}
	}
}

// A built-in stage's code is run once for retries that are all alike. Here it is run for each.
func TestMergingRetriesChangesNoFrame(t *testing.T) {
	fx := embeddedFixture(t)
	for _, lesson := range fx.Lessons {
		for seed := range *seedsPerLesson {
			random := rand.New(rand.NewPCG(uint64(lesson.Number), seed))
			scenario := pick(random, lesson.Scenarios...)
			version, params := pick(random, scenario.Buggy, scenario.Fixed), randomParams(random, scenario.Params())
			merged := fx.play(t, lesson, version, params, scenario.Moves())
			for range 2 {
				merged = fx.play(t, lesson, version, params, randomBranch(random, merged.Run))
			}
			setup := merged.Version.Setup(params)
			setup.BuiltIn = false
			each, err := replay.Record(t.Context(), fx.redis, setup, merged.Run.Moves, nil)
			testkit.Must(t, err)
			for _, frame := range each.Frames {
				for i := range frame.Workers {
					frame.Workers[i].Methods = nil // only other code has them
				}
			}
			got, want := merged.Run.Frames, each.Frames
			if each.Ending == replay.Endless { // other code must go round a loop more often before it counts as one
				shared := min(len(got), len(want)) - 1
				got, want = got[:shared], want[:shared]
			}
			if merged.Run.Ending != each.Ending || !reflect.DeepEqual(got, want) {
				t.Errorf("%s differs with %+v and %v", version, params, each.Moves)
			}
		}
	}
}

func pick[T any](random *rand.Rand, from ...T) T { return from[random.IntN(len(from))] }

// randomSpan is a few quarters of a TTL, so that events often fall on one instant.
func randomSpan(random *rand.Rand, ttl time.Duration) time.Duration {
	return ttl / 4 * time.Duration(random.IntN(8))
}

// randomParams keeps the scenario's services, since its faults name them, and may add more.
func randomParams(random *rand.Rand, written sim.Params) sim.Params {
	ttl := pick(random, 400*time.Millisecond, 2*time.Second, 3*time.Second)
	params := sim.Params{
		Data: shop.Stocked(pick(random, 0, 1, 10, 10, 10)), TTL: ttl, Replica: pick(random, true, false),
		Retry:      pick(random, 50*time.Millisecond, ttl/2),
		RenewEvery: pick(random, sim.UsualRenewal(ttl), ttl, 2*ttl),
	}
	if len(written.Clients) == 0 {
		return params // a console lesson has no services
	}
	for range max(len(written.Clients), 1+random.IntN(sim.MaxClients)) {
		params.Clients = append(params.Clients, sim.Client{
			Arrive: randomSpan(random, ttl), Work: randomSpan(random, ttl),
			Sales: pick(random, 1, 1, 2), Input: pick(random, shop.Coupon, ""),
		})
	}
	return params
}

// randomBranch returns a run's moves with one more, made where a student could make it.
func randomBranch(random *rand.Rand, run *replay.Run) []sim.Move {
	step := random.IntN(len(run.Frames))
	action := randomAction(random, run.Frames[step].Actions)
	if sim.Shapes[action.Kind].Timed {
		action.Duration = run.TTL/4 + randomSpan(random, run.TTL)
	}
	if action.Kind == sim.Type {
		action.Text = pick(random, consoleLines...)
	}
	return run.Branch(step, action, func(sim.Move) bool { return true })
}

// randomAction gives each kind the same chance, or five nodes would crowd out the console.
func randomAction(random *rand.Rand, possible []sim.Action) sim.Action {
	byKind := map[sim.ActionKind][]sim.Action{}
	for _, a := range possible {
		byKind[a.Kind] = append(byKind[a.Kind], a)
	}
	kind := pick(random, slices.Sorted(maps.Keys(byKind))...)
	return pick(random, byKind[kind]...)
}

func checkWords(t *testing.T, story course.Story) {
	t.Helper()
	questions := story.Questions()
	for _, lang := range i18n.Languages() {
		for step, frame := range story.Run.Frames {
			said := story.Narrate(step, lang)
			if len(frame.Events) > 0 && said.Head.Text == nil {
				t.Errorf("%s says nothing at step %d", story.Version.Name, step)
			}
			checkFilled(t, lang, slices.Concat([]narration.Line{said.Head}, said.Rest)...)
		}
		for _, asked := range questions {
			checkFilled(t, lang, asked.Posed(asked.Ask, lang))
			for _, choice := range asked.Choices {
				checkFilled(t, lang, asked.Posed(choice.Text, lang))
				if choice != asked.Right {
					checkFilled(t, lang, asked.Explained(choice.Wrong, lang))
				}
			}
		}
	}
}

func checkFilled(t *testing.T, lang i18n.Lang, lines ...narration.Line) {
	t.Helper()
	for _, line := range lines {
		for _, name := range line.Placeholders(lang) {
			if line.Values[name] == "" {
				t.Errorf("{%s} is empty in %q", name, line.Text[lang])
			}
		}
	}
}
