package course_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/narration"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/i18n"
)

func TestFullLessonsAskThreeQuestionsInBuggyAndOneInFixed(t *testing.T) {
	fx := embeddedFixture(t)
	for _, lesson := range fx.Lessons {
		if lesson.NewCase() == nil && lesson.Essay == nil {
			continue
		}
		p := fx.playPair(t, lesson, lesson.Scenarios[0])
		for side, story := range p.both() {
			asked := live(story)
			if least := []int{3, 1}[side]; len(asked) < least {
				t.Errorf("%s in %s asks %d questions, want at least %d", p.name, story.Version.Name, len(asked), least)
			}
			if side == 0 && !slices.ContainsFunc(asked, offersMisconception) {
				t.Errorf("%s in %s offers no choice with a misconception", p.name, story.Version.Name)
			}
		}
	}
}

func offersMisconception(a course.Asked) bool {
	return slices.ContainsFunc(a.Choices, func(c *course.Choice) bool { return c.Misconception != nil })
}

func TestAQuestionIsSettledBeforeTheNextIsAsked(t *testing.T) {
	for _, p := range embeddedFixture(t).playAll(t) {
		for _, story := range p.both() {
			asked := live(story)
			for i := 1; i < len(asked); i++ {
				if asked[i].Step < asked[i-1].SettledStep {
					t.Errorf("%s in %s asks %q while %q is open", p.name, story.Version.Name, asked[i].ID, asked[i-1].ID)
				}
			}
		}
	}
}

func TestEveryQuestionAndNoteOfALessonIsUsed(t *testing.T) {
	fx := embeddedFixture(t)
	for _, lesson := range fx.Lessons {
		asked, said := map[string]bool{}, map[uintptr]bool{}
		for _, p := range fx.playLesson(t, lesson) {
			for _, story := range p.both() {
				for _, question := range story.Questions() {
					asked[question.ID] = true
				}
				for step := range story.Run.Frames {
					said[identity(story.Narrate(step, i18n.English).Head.Text)] = true
				}
			}
		}
		for _, question := range lesson.Questions {
			if !asked[question.ID] {
				t.Errorf("%s: no scenario asks %q", lesson.ID, question.ID)
			}
		}
		for _, note := range lesson.Notes {
			if !said[identity(note.Head)] {
				t.Errorf("%s: no scenario shows the note for %v", lesson.ID, note.When)
			}
		}
	}
}

// identity tells apart two notes that have the same headline.
func identity(text i18n.Text) uintptr { return reflect.ValueOf(text).Pointer() }

func TestNarrationFitsAPhone(t *testing.T) {
	const longest = 180
	for _, p := range embeddedFixture(t).playAll(t) {
		for _, story := range p.both() {
			for step := range story.Run.Frames {
				// The first step shows the introduction in its place.
				if text := story.Narrate(step, i18n.English).Plain(i18n.English); step > 0 && utf8.RuneCountInString(text) > longest {
					t.Errorf("%s in %s, step %d, is over %d characters: %s", p.name, story.Version.Name, step, longest, text)
				}
			}
		}
	}
}

func TestAFailoverIsNotBlamedOnTheTTL(t *testing.T) {
	fx := embeddedFixture(t)
	slow := fx.playNamed(t, "renewal", "slow-work")
	failover := fx.playNamed(t, "redlock", "failover").scenario
	story := fx.play(t, slow.buggy.Lesson, slow.scenario.Buggy, failover.Params(), failover.Moves())
	if !story.Run.Last().Broken.Has(sim.Exclusion) {
		t.Fatal("the failover did not let a second holder in")
	}
	for step, frame := range story.Run.Frames {
		if text := story.Narrate(step, i18n.English).Plain(i18n.English); frame.Event(sim.Broke) != nil && strings.Contains(text, "TTL") {
			t.Errorf("step %d says: %s", step, text)
		}
	}
	if asks(story, "longer-ttl") {
		t.Error("the lesson asks whether a longer TTL would help")
	}
}

func TestAFaultThatALessonNeverMetDropsTheQuestion(t *testing.T) {
	fx := embeddedFixture(t)
	p := fx.playNamed(t, "token", "overrun")
	disrupted := *p.scenario
	disrupted.Faults = []course.Fault{{Do: sim.LostReply, Target: "C", At: sim.Arrival}}
	story := fx.play(t, p.buggy.Lesson, disrupted.Buggy, disrupted.Params(), disrupted.Moves())
	if !asks(p.buggy, "third") || asks(story, "third") {
		t.Error("want the question on C's try asked, unless its reply is lost")
	}
	if !asks(story, "newcomer") {
		t.Error("a question that the fault does not touch was dropped")
	}
}

func asks(story course.Story, id string) bool {
	return slices.ContainsFunc(story.Questions(), func(a course.Asked) bool { return a.ID == id })
}

func TestNoQuestionCoversTheIntroduction(t *testing.T) {
	fx := embeddedFixture(t)
	story := fx.playNamed(t, "setnx", "race").fixed
	story.Lesson = new(*story.Lesson) // a copy, since all tests share the course
	askBefore := func(event string) []course.Asked {
		story.Lesson.Questions = []*course.Question{{
			Before:  narration.Condition{"event": event},
			Choices: []*course.Choice{{RightIf: narration.Condition{"thread": "A"}}},
		}}
		return story.Questions()
	}
	if asked := askBefore("took"); len(asked) != 0 {
		t.Errorf("a question about the first command is asked at step %d", asked[0].Step)
	}
	if asked := askBefore("read"); len(asked) != 1 || asked[0].Step != 1 {
		t.Errorf("a question about the second command gives %+v, want it at step 1", asked)
	}
}
