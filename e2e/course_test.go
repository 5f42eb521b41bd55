package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/coursetest"
)

// A walk changes screen at every lesson, and language on the way. A quick one takes one lesson of each
// sort, and the exhaustive walks together show every lesson on every screen in every language.
func TestFinishingTheWholeCourse(t *testing.T) {
	site, all := startSite(t), coursetest.Load(t).Lessons
	mystery := slices.IndexFunc(all, func(l *course.Lesson) bool { return l.Mystery != nil })
	console := slices.IndexFunc(all, func(l *course.Lesson) bool { return l.Console })
	lessons := testkit.Pick([]*course.Lesson{all[0], all[console], all[mystery], all[len(all)-1]}, all)
	screens, langs := []screen{desktop, phone}, i18n.Languages()
	for walk := range testkit.Pick(1, len(screens)*len(langs)) {
		t.Run(fmt.Sprint("walk ", walk), func(t *testing.T) {
			t.Parallel()
			screenOf := func(lesson int) screen { return screens[(walk+lesson)%len(screens)] }
			langOf := func(lesson int) string {
				return string(langs[(walk/len(screens)+lesson*len(langs)/len(lessons))%len(langs)])
			}
			tb := blankTab(t, site)
			tb.resize(screenOf(0))
			tb.prefer("prefers-reduced-motion", "reduce") // painting animations would take most of the time
			tb.visit("/?lang=" + langOf(0))
			tb.wantFits()
			tb.follow("#begin")
			for i, lesson := range lessons {
				tb.resize(screenOf(i))
				if lesson != all[i] {
					tb.visit("/lessons/" + lesson.ID)
				}
				if i > 0 && langOf(i) != langOf(i-1) {
					tb.follow("[data-lang=" + langOf(i) + "]")
				}
				tb.wantInAddress("/lessons/" + lesson.ID + "?")
				tb.wantShown("html[lang=" + langOf(i) + "]")
				tb.finishLesson(lesson)
				tb.follow("#onward")
			}
			tb.wantShown(".path .done")
			for _, lesson := range lessons {
				tb.wantShown("[data-lesson=" + lesson.ID + "].done")
			}
			tb.wantFits()
		})
	}
}

// finishLesson goes from the first step of Buggy to the last of Fixed, and of the new case.
func (tb *tab) finishLesson(lesson *course.Lesson) {
	tb.t.Helper()
	tb.walkToEnd()
	if lesson.Mystery != nil {
		tb.click("#give-up")
		tb.wantFits()
	}
	if !lesson.Console {
		tb.click("#watch")
		tb.walkToEnd()
	}
	if lesson.NewCase() != nil {
		tb.wantHidden("#finished")
		tb.follow("#onward")
		tb.walkToEnd()
	}
	tb.wantShown("#finished")
}

// walkToEnd answers every question on the way, and checks the layout at every step.
func (tb *tab) walkToEnd() {
	tb.t.Helper()
	report := evaluate[struct {
		Answered int      `json:"answered"`
		Marked   int      `json:"marked"`
		Faults   []string `json:"faults"`
	}](tb, "probe.walk()")
	if report.Marked != report.Answered {
		tb.t.Errorf("%d questions answered and %d marked at %s", report.Answered, report.Marked, tb.address())
	}
	if len(report.Faults) > 0 {
		tb.t.Errorf("\n%s", strings.Join(report.Faults, "\n"))
	}
}
