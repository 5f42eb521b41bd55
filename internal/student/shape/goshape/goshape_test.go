package goshape_test

import (
	"errors"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/judge"
	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/notjudged"
	"github.com/locklab-dev/locklab/internal/student/goeval"
	"github.com/locklab-dev/locklab/internal/student/shape"
	"github.com/locklab-dev/locklab/internal/student/shape/goshape"
	"github.com/locklab-dev/locklab/internal/student/source"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/coursetest"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
)

// example is a project in testdata. After its first line, each line of its comment is a wish or what must come of it.
type example struct{ *txtar.Archive }

func examples(t testing.TB) (names []string, all []example) {
	t.Helper()
	paths, err := filepath.Glob("testdata/*.txtar")
	testkit.Must(t, err)
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		testkit.Must(t, err)
		names, all = append(names, filepath.Base(path)), append(all, example{archive})
	}
	return names, all
}

func (e example) all(label string) (values []string) {
	for line := range strings.Lines(string(e.Comment)) {
		if value, ok := strings.CutPrefix(strings.TrimSpace(line), label); ok {
			values = append(values, strings.TrimSpace(value))
		}
	}
	return values
}

func (e example) one(label string) string { return append(e.all(label), "")[0] }

func (e example) project(t testing.TB) (source.Project, shape.Wishes) {
	t.Helper()
	files, err := txtar.FS(e.Archive)
	testkit.Must(t, err)
	project := source.Project{Files: files, Focus: filepath.ToSlash(filepath.Clean(e.one("focus:"))), AsGiven: func() (source.Source, error) { return source.Read(files) }}
	return project, shape.Wishes{Lock: e.one("wish: lock"), Entry: e.one("wish: entry"), Stock: e.one("wish: stock")}
}

func TestEachShapeIsJudgedOrRefused(t *testing.T) {
	player := play.NewPlayer(coursetest.Load(t), redistest.Embedded(t))
	c := player.Course
	properties := slices.DeleteFunc(slices.Clone(c.Properties), func(p *course.Property) bool {
		return p.ExercisesOnly || !testkit.Exhaustive() && !slices.Contains([]string{"rivals", "pause", "errors", "crash", "slow-release", "own-release", "threads-release", "lease-length"}, p.ID)
	})
	names, all := examples(t)
	for i, e := range all {
		t.Run(names[i], func(t *testing.T) {
			project, wishes := e.project(t)
			found, err := player.Judge.Find(t.Context(), c, project, wishes)
			if key, part, _ := strings.Cut(e.one("refused:"), " "); key != "" {
				problems, _ := errors.AsType[source.Problems](err)
				if len(problems) != 1 || problems[0].Message.Key != key || !strings.Contains(err.Error(), part) {
					t.Fatalf("got %v, want only %s, with %q", err, key, part)
				}
				return
			}
			testkit.Must(t, err)
			e.wantCalls(t, found)
			report, err := player.Judge.ReportOn(t.Context(), c, judge.Workbench(c, found.Source), properties, nil)
			testkit.Must(t, err)
			e.wantFirstBug(t, report)
		})
	}
}

func (e example) wantCalls(t *testing.T, found judge.Found) {
	t.Helper()
	if !strings.Contains(found.Take, e.one("take:")) || !strings.Contains(found.Release, e.one("release:")) {
		t.Errorf("it is called as %s, and %s", found.Take, found.Release)
	}
	for _, file := range found.Source.Files() {
		for _, text := range e.all("never:") {
			if strings.Contains(file.Text, text) {
				t.Errorf("a link would carry %s:\n%s", text, file.Text)
			}
		}
	}
}

// wantFirstBug looks the line up in the project's own file, so its number must have been kept.
func (e example) wantFirstBug(t *testing.T, report judge.Report) {
	t.Helper()
	id, code, _ := strings.Cut(e.one("bug:"), " ")
	if unjudged := report.NotJudged != nil; unjudged != (e.one("not-judged:") != "") {
		t.Errorf("not judged: %v", report.NotJudged)
	}
	if report.Count(course.Bug) == 0 {
		if id != "" {
			t.Errorf("no bug, want %s", id)
		}
		return
	}
	bug := report.Findings[0]
	name, number := bug.Place()
	file := e.Files[slices.IndexFunc(e.Files, func(f txtar.File) bool { return filepath.Base(f.Name) == name })]
	if line := strings.Split(string(file.Data), "\n")[number-1]; bug.ID != id || !strings.Contains(line, code) {
		t.Errorf("%s at %q, want %q at %q", bug.ID, line, id, code)
	}
}

// wantContained checks what must be true of any project: the finder ends, and what it offers is compiled or refused.
func wantContained(t *testing.T, e example) {
	t.Helper()
	ways, err := goshape.Ways(e.project(t))
	failures := []error{err}
	for _, way := range ways {
		if way.Err == nil {
			_, way.Err = goeval.Compile(way.Source)
		}
		failures = append(failures, way.Err)
	}
	for _, err := range failures {
		if _, refused := errors.AsType[source.Problems](err); err != nil && !refused || notjudged.Is(err) {
			t.Fatalf("%v\n%s", err, txtar.Format(e.Archive))
		}
	}
}

// FuzzEdits drops lines, and swaps one word of a file for another, so that most projects still parse and few compile.
func FuzzEdits(f *testing.F) {
	_, all := examples(f)
	for seed := range testkit.Pick[uint64](40, 3000) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		random := rand.New(rand.NewPCG(seed, 0))
		e := example{txtar.Parse(txtar.Format(all[random.IntN(len(all))].Archive))}
		for range 1 + random.IntN(3) {
			file := &e.Files[random.IntN(len(e.Files))]
			parts := strings.SplitAfter(string(file.Data), []string{"\n", " ", "("}[random.IntN(3)])
			parts[random.IntN(len(parts))] = append(parts, "")[random.IntN(len(parts)+1)]
			file.Data = []byte(strings.Join(parts, ""))
		}
		wantContained(t, e)
	})
}

func TestALessLikelyTakeGivesNoPass(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/unnamed.txtar")
	testkit.Must(t, err)
	lock := &archive.Files[0]
	lock.Data = []byte(strings.Replace(string(lock.Data), "func Lock(", "func Lock(c *redis.Client) bool { return false }\n\nfunc TryLock(", 1))
	player := play.NewPlayer(coursetest.Load(t), redistest.Embedded(t))
	project, wishes := example{archive}.project(t)
	found, err := player.Judge.Find(t.Context(), player.Course, project, wishes)
	testkit.Must(t, err)
	report, err := player.Judge.ReportFound(t.Context(), player.Course, found, nil)
	testkit.Must(t, err)
	if found.Names.Lock != "TryLock" || report.NotJudged == nil || !strings.Contains(report.NotJudged.Error(), "--lock") {
		t.Errorf("%s was picked, and not judged is %v", found.Names.Lock, report.NotJudged)
	}
}
