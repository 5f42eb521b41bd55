package course_test

import (
	"cmp"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/lessons"
)

const (
	lessonFile = "01-demo/lesson.yaml"
	commonFile = "common/narration.yaml"
)

const soundLesson = `
part: core
title: {en: Title}
asks: {en: Asks}
intro: {en: Intro}
closing: {en: Closing}
java: {en: Java}
buggy: setnx
fixed: expire
mystery:
  symptom: {en: Symptom}
  suspects: [{id: sleep, file: lock.go, code: l.Sleep, guilty: true, reply: {en: Reply}}]
scenarios:
  - id: crash
    title: {en: Crash}
    story: {en: Story}
    ttl: 3s
    clients: [{}, {arrive: 1s}]
    faults: [{do: crash, target: A, at: read}]
notes:
  - when: {event: took, has-ttl: "no"}
    head: {en: "{thread} is in."}
questions:
  - id: next
    before: {event: refused}
    ask: {en: "What now?"}
    choices:
      - {id: waits, right-if: {status: waiting}, text: {en: Waits}, wrong: {en: "It got {reply}."}}
      - {id: enters, right-if: never, text: {en: Enters}, wrong: {en: It cannot.}}
`

func soundFiles(t *testing.T) fstest.MapFS {
	t.Helper()
	files := fstest.MapFS{lessonFile: {Data: []byte(soundLesson)}, "review/review.yaml": {Data: []byte("path: []")}, "judge/properties.yaml": {Data: []byte("[]")}}
	for _, name := range []string{commonFile, "common/passages.yaml", "plans/plans.yaml", "workbench/workbench.yaml", "workbench/challenges.yaml"} {
		data, err := fs.ReadFile(lessons.Files, name)
		if err != nil {
			t.Fatal(err)
		}
		files[name] = &fstest.MapFile{Data: data}
	}
	return files
}

func TestLoadNumbersLessonsAndFillsInVersions(t *testing.T) {
	files := soundFiles(t)
	files["02-more/lesson.yaml"] = files[lessonFile]
	c, err := course.Load(files)
	if err != nil {
		t.Fatal(err)
	}
	second := c.After(c.Lessons[0])
	if second.ID != "more" || second.Number != 2 || c.After(second) != nil {
		t.Errorf("the second lesson is %q, number %d, want the last one: more, number 2", second.ID, second.Number)
	}
	if s := second.Scenarios[0]; s.Buggy != "setnx" || s.Fixed != "expire" {
		t.Errorf("the scenario compares %s with %s, want the lesson's versions", s.Buggy, s.Fixed)
	}
}

// lineIsElsewhere has the mistakes that are not reported at the line that was changed:
// what is missing belongs to the list or the mapping that lacks it.
var lineIsElsewhere = map[string]int{
	"empty entry": 14, "question with no moment": 24, "event with no fallback": 4,
}

func TestLoadNamesTheFileTheLineAndTheCause(t *testing.T) {
	for _, tc := range []struct{ name, file, sound, broken, cause string }{
		{"bad YAML", lessonFile, "{en: Title}", "{en: Title", "did not find expected"},
		{"bad indentation", lessonFile, "    ttl:", "   ttl:", "did not find expected"},
		{"text that needs quotes", lessonFile, `{en: "{thread} is in."}`, "{thread} is in.", "quote a text"},
		{"unknown field", lessonFile, "closing:", "ending:", `unknown field "ending"`},
		{"unknown part", lessonFile, "part: core", "part: extra", `part is "extra"`},
		{"blank text", lessonFile, "{en: Intro}", `{zh: " "}`, `intro: no text in "zh"`},
		{"time with no unit", lessonFile, "ttl: 3s", "ttl: 3", "`3` must be a time with its unit"},
		{"client out of range", lessonFile, "arrive: 1s", "arrive: -1s", "arrive"},
		{"unknown stage", lessonFile, `has-ttl: "no"`, "stage: lua+nested", "stage is never"},
		{"unknown language", lessonFile, "{en: Intro}", "{en: Intro, xx: Intro}", `unknown language "xx"`},
		{"unknown version", lessonFile, "fixed: expire", "fixed: perfect", "perfect"},
		{"bad id", lessonFile, "id: crash", "id: Crash", `id "Crash"`},
		{"empty entry", lessonFile, "scenarios:", "scenarios:\n  -", "empty entry"},
		{"number out of range", lessonFile, "ttl: 3s", "ttl: 0s", "ttl"},
		{"fault on nobody", lessonFile, "target: A", "target: Q", "Q"},
		{"unknown landmark", lessonFile, "at: read", "at: lunch", "lunch"},
		{"placeholder in a story", lessonFile, "{en: Story}", `{en: "{ttl}"}`, "scenario crash: story: unknown placeholder {ttl}"},
		{"note with no event", lessonFile, "event: took, ", "", `note 1: "when" must name an event`},
		{"unknown fact", lessonFile, "has-ttl:", "has-tll:", `note 1: unknown fact "has-tll"`},
		{"impossible value", lessonFile, "event: took", "event: took|taken", `note 1: event is never "taken"`},
		{"unknown placeholder", lessonFile, "{thread}", "{tread}", "note 1: head: unknown placeholder {tread}"},
		{"spoiler in a question", lessonFile, "What now?", "Is it {reply}?", "question next: ask: unknown placeholder {reply}"},
		{"question with no moment", lessonFile, "before: {event: refused}", "", `question next: it needs "before"`},
		{"choice with no condition", lessonFile, "right-if: never, ", "", `choice enters: it needs "right-if"`},
		{"misspelt never", lessonFile, "right-if: never", "right-if: nope", "`nope`"},
		{"choice with no explanation", lessonFile, ", wrong: {en: It cannot.}", "", "choice enters: wrong: no text"},
		{"choice id used twice", lessonFile, "id: enters", "id: waits", `id "waits" must be used once`},
		{"unknown measure", lessonFile, "buggy:", "measures: [speed]\nbuggy:", `unknown measure "speed"`},
		{"essay with no text", lessonFile, "buggy:", "essay: {title: {en: More}}\nbuggy:", "essay: text: no text"},
		{"console line with no text", lessonFile, "do: crash, target: A, at: read", "do: type, at: start", "scenario crash"},
		{"suspect on no line", lessonFile, "code: l.Sleep", "code: Absent", `mystery: "Absent" must be in lock.go exactly once`},
		{"mystery with no culprit", lessonFile, "guilty: true", "guilty: false", "exactly one suspect must be guilty"},
		{"event with no fallback", commonFile, "{event: arrived}", "{event: arrived, thread: A}", `always fits the event "arrived"`},
	} {
		t.Run(tc.name, func(t *testing.T) {
			files := soundFiles(t)
			before, after, _ := strings.Cut(string(files[tc.file].Data), tc.sound)
			files[tc.file].Data = []byte(before + tc.broken + after)
			line := cmp.Or(lineIsElsewhere[tc.name], strings.Count(before, "\n")+1)
			wantLoadError(t, files, fmt.Sprintf("%s:%d", tc.file, line), tc.cause)
		})
	}
}

func TestLoadRefusesTwoLessonsWithOneID(t *testing.T) {
	files := soundFiles(t)
	files["02-demo/lesson.yaml"] = files[lessonFile]
	wantLoadError(t, files, "02-demo", `id "demo" must be used once`)
}

func TestLoadNeedsTheCommonNotes(t *testing.T) {
	files := soundFiles(t)
	delete(files, commonFile)
	wantLoadError(t, files, commonFile, "does not exist")
}

func wantLoadError(t *testing.T, files fs.FS, file, cause string) {
	t.Helper()
	_, err := course.Load(files)
	if err == nil || !strings.HasPrefix(err.Error(), filepath.Join("lessons", file)+": ") || !strings.Contains(err.Error(), cause) {
		t.Errorf("got the error %v, want one that names %s and %q", err, file, cause)
	}
}
