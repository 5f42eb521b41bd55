package course_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/narration"
	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/course/transcript"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/testkit/coursetest"
)

var update = flag.Bool("update", false, "rewrite the transcripts in testdata")

// A longer run keeps only its two ends, so that a person can read the file.
const (
	longestWholeRun = 60
	stepsAtEachEnd  = 12
)

func TestTranscripts(t *testing.T) {
	onEachBackend(t, func(t *testing.T, fx fixture) {
		for _, lesson := range fx.Lessons {
			t.Run(lesson.ID, func(t *testing.T) {
				if *update {
					rewriteTranscripts(t, lesson)
				}
				checkTranscripts(t, fx, lesson)
			})
		}
	})
}

func TestEveryTranscriptHasAScenario(t *testing.T) {
	wanted := map[string]bool{}
	for _, lesson := range coursetest.Load(t).Lessons {
		for _, scenario := range lesson.Scenarios {
			for _, lang := range i18n.Languages() {
				wanted[transcriptFile(lang, lesson.ID, scenario.ID)] = true
			}
		}
	}
	files, _ := filepath.Glob(transcriptFile("*", "*", "*"))
	for _, name := range files {
		if !wanted[name] {
			t.Errorf("%s belongs to no scenario; delete it", name)
		}
	}
}

func transcriptFile(lang i18n.Lang, lessonID, scenarioID string) string {
	return filepath.Join("testdata", string(lang), lessonID+"."+scenarioID+".txt")
}

func checkTranscripts(t *testing.T, fx fixture, lesson *course.Lesson) {
	t.Helper()
	for name, got := range fx.transcripts(t, lesson) {
		want, err := os.ReadFile(name)
		if err != nil {
			t.Errorf("%v; run with -update", err)
		} else if got != string(want) {
			t.Errorf("%s: %s\nIf that is meant, run with -update.", name, firstDifference(got, string(want)))
		}
	}
}

func rewriteTranscripts(t *testing.T, lesson *course.Lesson) {
	t.Helper()
	for name, text := range embeddedFixture(t).transcripts(t, lesson) {
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

// transcripts returns a lesson's scenarios in every language, by the name of each file.
func (fx fixture) transcripts(t *testing.T, lesson *course.Lesson) map[string]string {
	t.Helper()
	all := map[string]string{}
	for _, p := range fx.playLesson(t, lesson) {
		for _, lang := range i18n.Languages() {
			var out strings.Builder
			fmt.Fprintf(&out, "%s\n%s\n", p.scenario.Title.In(lang, nil), p.scenario.Story.In(lang, nil))
			writeRun(&out, p.buggy, lang)
			if p.fixed.Version != p.buggy.Version {
				writeRun(&out, p.fixed, lang)
			}
			all[transcriptFile(lang, lesson.ID, p.scenario.ID)] = out.String()
		}
	}
	return all
}

func writeRun(out *strings.Builder, story course.Story, lang i18n.Lang) {
	fmt.Fprintf(out, "\n==== %s ====\n\n", story.Version.Name)
	questions, steps := live(story), len(story.Run.Frames)
	for step := range steps {
		switch {
		case steps <= longestWholeRun, step < stepsAtEachEnd, step >= steps-stepsAtEachEnd:
			writeStep(out, story, step, lang)
		case step == stepsAtEachEnd:
			fmt.Fprintf(out, "\n[%d steps left out]\n\n", steps-2*stepsAtEachEnd)
		}
		for _, asked := range questions {
			if asked.Step == step {
				writeQuestion(out, asked, lang)
			}
		}
	}
	last := story.Run.Last()
	fmt.Fprintf(out, "\n%s: stock %d, sold %d, broken %v\n", story.Run.Ending, shop.StockIn(last.Data()), last.Sold, last.Broken.List())
}

func writeStep(out *strings.Builder, story course.Story, step int, lang i18n.Lang) {
	frame := &story.Run.Frames[step]
	for _, e := range transcript.Entries(frame, story.Version, lang) {
		line := "-- " + e.Remark
		if e.Command != "" {
			line = e.Command + " → " + e.Reply
		}
		if e.Node != "" {
			line = e.Node + ": " + line
		}
		if e.Times > 0 {
			line += fmt.Sprintf(" ×%d", e.Times)
		}
		fmt.Fprintf(out, "%8.3f %-7s %s\n", frame.Time.Seconds(), e.Thread, line)
	}
	if narration := story.Narrate(step, lang); narration.Head.Text != nil {
		fmt.Fprintf(out, "         | %s\n", narration.Plain(lang))
	}
}

func writeQuestion(out *strings.Builder, asked course.Asked, lang i18n.Lang) {
	fmt.Fprintf(out, "\n         ? %s\n", plain(asked.Posed(asked.Ask, lang), lang))
	for _, choice := range asked.Choices {
		text := plain(asked.Posed(choice.Text, lang), lang)
		if choice == asked.Right {
			fmt.Fprintf(out, "           [x] %s\n", text)
		} else {
			fmt.Fprintf(out, "           [ ] %s\n               %s\n", text, plain(asked.Explained(choice.Wrong, lang), lang))
		}
	}
	out.WriteString("\n")
}

func plain(line narration.Line, lang i18n.Lang) string { return line.In(lang, line.Values) }

func firstDifference(got, want string) string {
	gotLines, wantLines := strings.Split(got, "\n"), strings.Split(want, "\n")
	for i := range min(len(gotLines), len(wantLines)) {
		if gotLines[i] != wantLines[i] {
			return fmt.Sprintf("line %d\n got: %s\nwant: %s", i+1, gotLines[i], wantLines[i])
		}
	}
	return fmt.Sprintf("got %d lines, want %d", len(gotLines), len(wantLines))
}
