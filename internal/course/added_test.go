package course_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/coursetest"
	"github.com/locklab-dev/locklab/lock/stages"
)

const (
	chineseLesson = `title: 我的课
asks: {zh: 为什么？}
intro: 引言
closing: 结语
buggy: setnx
fixed: expire
scenarios:
  - {id: calm, title: 平静, story: 没有故障。, clients: [{}]}
`
	addedExercise = "title: 多数派\nbrief: 扛住主从切换。\ngoals:\n  - id: majority\n    title: 多数派\n    searches: [{faults: [failover]}]\n"
	extraScenario = "scenarios:\n  - {id: extra, title: Extra, story: More, clients: [{}]}\n"
)

func folderOf(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		name = filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestAddedLessonsFollowTheCourseInTheOrderOfTheirNumbers(t *testing.T) {
	windows := strings.ReplaceAll(chineseLesson, "\n", "\r\n")
	gbk, _ := simplifiedchinese.GBK.NewEncoder().String(windows)
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
	c, err := course.LoadWith(t.Context(), course.Additions{Folder: folderOf(t, map[string]string{
		"no-number/lesson.yaml": "part: core\n" + chineseLesson, "2-gbk/lesson.yaml": gbk,
		"10-utf16/lesson.yaml": utf16, "11-bom/lesson.yaml": "\ufeff" + windows,
		"04-token/lesson.yaml": extraScenario, ".git/HEAD": "", "README.md": "",
	})})
	if err != nil {
		t.Fatal(err)
	}
	builtIn := coursetest.Load(t)
	var ids []string
	for i, lesson := range c.Lessons[len(builtIn.Lessons):] {
		ids = append(ids, lesson.ID)
		if lesson.Number != len(builtIn.Lessons)+i+1 || lesson.Part != course.Added {
			t.Errorf("%s is number %d in the part %s", lesson.ID, lesson.Number, lesson.Part)
		}
		for _, lang := range i18n.Languages() {
			if got := lesson.Title.In(lang, nil) + lesson.Asks.In(lang, nil); got != "我的课为什么？" {
				t.Errorf("%s reads %q in %s", lesson.ID, got, lang)
			}
		}
	}
	if got := strings.Join(ids, " "); got != "no-number gbk utf16 bom" {
		t.Errorf("the added lessons are %s", got)
	}
	token, _ := c.Lesson("token")
	if extra, err := token.Scenario("extra"); err != nil || extra.Buggy != token.Buggy || extra == token.Scenarios[0] {
		t.Errorf("the added scenario is %+v (%v), want it last, with the lesson's versions", extra, err)
	}
	shared, _ := builtIn.Lesson("token")
	if _, err := shared.Scenario("extra"); err == nil {
		t.Error("the built-in course has changed")
	}
}

func TestAMistakeInAnAddedFolderHasItsPathAndLine(t *testing.T) {
	for _, tc := range []struct{ file, text, place, cause string }{
		{"01-own/lesson.yaml", strings.Replace(chineseLesson, "expire", "perfect", 1), "01-own/lesson.yaml:6", "perfect"},
		{"01-own/lesson.yaml", "", "01-own/lesson.yaml:1", "empty"},
		{"01-own/lesson.yml", chineseLesson, "01-own/lesson.yaml", "open"},
		{"01-第一课/lesson.yaml", chineseLesson, "01-第一课", "a-z"},
		{"workbench/lesson.yaml", chineseLesson, "workbench", "used once"},
		{"lesson.yaml", chineseLesson, ".", "NN-ID/lesson.yaml"},
		{"03-atomic/lesson.yaml", chineseLesson, "03-atomic/lesson.yaml:1", "Rename it"},
		{"token/lesson.yaml", extraScenario + "  - {id: overrun, title: A, story: B}", "token/lesson.yaml:3", "already has"},
		{"token/exercise.yaml", addedExercise, "token/exercise.yaml", "already has"},
		{"redlock/exercise.yaml", addedExercise + "keeps:\n  - crash\n  - crush\n", "redlock/exercise.yaml:9", "crush"},
		{"redlock/exercise.yaml", strings.Replace(addedExercise, "failover", "flood", 1), "redlock/exercise.yaml:6", "must be among"},
		{"redlock/exercise.yaml", addedExercise + "    runs: [{sale: big}]\n", "redlock/exercise.yaml:7", "big"},
		{"redlock/exercise.yaml", addedExercise + "puzzle:\n  gaps:\n    - {func: Lok, lines: x}\n", "redlock/exercise.yaml:9", "Lok"},
		{"stages/token/lock.go", "package token", "stages/token", "one of the course's"},
		{"stages/own/release.lua", "return 1", "stages/own", ".go"},
		{"stages/own/stage.yaml", "\nlike: redlok", "stages/own/stage.yaml:2", "redlok"},
	} {
		dir := folderOf(t, map[string]string{tc.file: tc.text})
		_, err := course.LoadWith(t.Context(), course.Additions{Folder: dir})
		if err == nil || !strings.HasPrefix(err.Error(), filepath.Join(dir, tc.place)+": ") || !strings.Contains(err.Error(), tc.cause) {
			t.Errorf("%s: got the error %v, want %q at %s", tc.file, err, tc.cause, tc.place)
		}
	}
}

func TestAnAddedStageBelongsToItsOwnCourseAlone(t *testing.T) {
	c, err := course.LoadWith(t.Context(), course.Additions{Folder: testkit.Path("docs/example")})
	testkit.Must(t, err)
	_, err = c.Registry.Find("giveup+nested")
	testkit.Must(t, err)
	if _, err := coursetest.Load(t).Registry.Find("giveup"); err == nil {
		t.Error("the built-in course has the stage too")
	}
}

func TestAFolderKeepsTheNamesThatNewerLessonsHaveToo(t *testing.T) {
	lock, err := fs.ReadFile(stages.Source, "setnx/lock.go")
	testkit.Must(t, err)
	c, err := course.LoadWith(t.Context(), course.Additions{Folder: folderOf(t, map[string]string{
		"01-errors/lesson.yaml": chineseLesson, "stages/queue/lock.go": string(lock), "wake/lesson.yaml": extraScenario,
	})})
	testkit.Must(t, err)
	if last := c.Lessons[len(c.Lessons)-1]; last.ID != "errors" || last.Part != course.Added || last.Number != len(coursetest.Load(t).Lessons)-1 {
		t.Errorf("the last lesson is %s, number %d in the part %s", last.ID, last.Number, last.Part)
	}
	if queue, err := c.Registry.Find("queue"); err != nil || !queue.Own() {
		t.Errorf("queue is not the folder's: %v", err)
	}
	_, noLesson := c.Lesson("fair")
	_, noChallenge := c.Challenge("queue-jumper")
	if noLesson == nil || noChallenge == nil || slices.ContainsFunc(c.Review.Path, func(s course.Stop) bool { return s.Lesson == "fair" }) {
		t.Error("the lesson that plays the course's queue is still offered")
	}
	if wake, err := c.Lesson("wake"); err != nil || wake.Scenarios[len(wake.Scenarios)-1].ID != "extra" {
		t.Errorf("a scenario was not added to a newer lesson: %v", err)
	}
}
