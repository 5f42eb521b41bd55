package course_test

import (
	"slices"
	"testing"

	"github.com/locklab-dev/locklab/internal/course"
)

// live returns the questions that a student is asked today.
func live(story course.Story) []course.Asked {
	return slices.DeleteFunc(story.Questions(), func(a course.Asked) bool { return a.Retired })
}

// fullLessons are the core lessons, and those that are built like them.
func fullLessons(c *course.Course) []*course.Lesson {
	return slices.DeleteFunc(slices.Clone(c.Lessons), func(l *course.Lesson) bool { return l.Part != "core" && l.NewCase() == nil })
}

func TestFixedAsksAgainOnlyWhereThatTeaches(t *testing.T) {
	fx := embeddedFixture(t)
	for _, lesson := range fullLessons(fx.Course) {
		p := fx.playPair(t, lesson, lesson.Scenarios[0])
		for _, again := range live(p.fixed) {
			for _, first := range live(p.buggy) {
				if again.Question == first.Question && again.Right == first.Right && !again.Again {
					t.Errorf("%s asks %q twice for the same answer", lesson.ID, again.ID)
				}
			}
		}
	}
}

func TestTheCoreLessonsTakeFewTapsAndEachFullOneEndsInANewCase(t *testing.T) {
	fx := embeddedFixture(t)
	screens := map[course.Part]int{}
	for _, lesson := range fullLessons(fx.Course) {
		p, newCase := fx.playPair(t, lesson, lesson.Scenarios[0]), fx.playPair(t, lesson, lesson.NewCase()).fixed
		if asked := live(newCase); len(asked) != 1 || !asked[0].NewCase {
			t.Errorf("%s: its new case asks %d questions, want only its own", lesson.ID, len(asked))
		}
		if lesson.Change == nil || lesson.Challenge == "" || lesson.Topic == nil {
			t.Errorf("%s lacks its change, its challenge or its topic", lesson.ID)
		}
		for _, story := range []course.Story{p.buggy, p.fixed, newCase} {
			stops := []int{0}
			for step := 0; step < len(story.Run.Frames)-1; {
				step = story.NextMoment(step, story.Questions())
				stops = append(stops, step)
			}
			for _, asked := range live(story) {
				if !slices.Contains(stops, asked.Step) || !slices.Contains(stops, asked.SettledStep) {
					t.Errorf("%s in %s goes past %q or its answer", lesson.ID, story.Version.Name, asked.ID)
				}
			}
			screens[lesson.Part] += len(stops)
		}
	}
	if t.Logf("screens: %v", screens); screens["core"] > 160 {
		t.Error("want at most 160 screens in the core")
	}
}
