package recording_test

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/coursetest"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
	"github.com/locklab-dev/locklab/web/recording"
)

func newPlayer(t testing.TB) *play.Player {
	return play.NewPlayer(coursetest.Load(t), redistest.Embedded(t))
}

// exportOf records the scenarios that are named as LESSON/SCENARIO.
func exportOf(player *play.Player, scenarios ...string) recording.Export {
	return recording.Export{Player: player, LockSource: os.DirFS(testkit.Path("lock")), Only: func(link links.Link) bool {
		return link.AsWritten() && slices.Contains(scenarios, link.Lesson.ID+"/"+link.Scenario.ID)
	}}
}

func write(t testing.TB, e recording.Export, dir string) recording.Summary {
	t.Helper()
	summary, err := e.Write(t.Context(), dir)
	testkit.Must(t, err)
	return summary
}

func contentsOf(t *testing.T, dir string) map[string]string {
	t.Helper()
	contents := map[string]string{}
	testkit.Must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(filepath.Join(dir, name))
		contents[name] = string(content)
		return err
	}))
	return contents
}

func decode[T any](t *testing.T, text string) (value T) {
	t.Helper()
	testkit.Must(t, json.Unmarshal([]byte(text), &value))
	return value
}

// blockIn returns the text of a page's script element.
func blockIn(page, id string) string {
	return regexp.MustCompile(`<script[^>]* id="` + id + `"[^>]*>([^<]*)`).FindStringSubmatch(page)[1]
}

// exported reads an export back, as library.js does.
type exported struct {
	t *testing.T
	recording.Manifest
	contents map[string]string
}

func read(t *testing.T, dir string) exported {
	t.Helper()
	contents := contentsOf(t, dir)
	return exported{t, decode[recording.Manifest](t, blockIn(contents["index.html"], "manifest")), contents}
}

func (e exported) file(name string) string { return e.contents["recording/"+name+".js"] }

func (e exported) text(name, base string) string {
	_, content, _ := strings.Cut(e.file(name), "=")
	return unpack(decode[recording.Packed](e.t, content), base)
}

func (e exported) runsOf(lessonPath string) []recording.Indexed {
	return decode[[]recording.Indexed](e.t, e.text(e.Lessons[lessonPath], ""))
}

func recordsIn(text string) (records [][]string) {
	for record := range strings.SplitSeq(text, "\x1e") {
		records = append(records, strings.Split(record, "\x1f"))
	}
	return records
}

func TestAnExportTakesTheEarlierOnesPlace(t *testing.T) {
	t.Parallel()
	player, dir, fresh := newPlayer(t), t.TempDir(), filepath.Join(t.TempDir(), "not", "yet")
	write(t, exportOf(player, "commands/tour"), dir)
	testkit.Must(t, os.WriteFile(filepath.Join(dir, ".DS_Store"), nil, 0o600))
	write(t, exportOf(player, "setnx/calm"), dir)
	write(t, exportOf(player, "setnx/calm"), fresh)
	got, want := contentsOf(t, dir), contentsOf(t, fresh)
	if want[".DS_Store"] = ""; !maps.Equal(got, want) {
		t.Errorf("the folder has %v, and a new one %v", slices.Sorted(maps.Keys(got)), slices.Sorted(maps.Keys(want)))
	}
}

func TestAFolderWithAnythingElseIsRefused(t *testing.T) {
	t.Parallel()
	player := newPlayer(t)
	for _, name := range []string{"notes.txt", "index.html", "recording", "recording/lecture.mp4", "recording/0123456789ab.js/x", ".git/HEAD"} {
		dir := t.TempDir()
		testkit.Must(t, os.CopyFS(dir, fstest.MapFS{name: {Data: []byte("mine")}}))
		top, _, _ := strings.Cut(name, "/")
		if _, err := exportOf(player).Write(t.Context(), dir); err == nil || !strings.Contains(err.Error(), "holds "+top) {
			t.Errorf("with %s: %v", name, err)
		}
		if got := contentsOf(t, dir); !maps.Equal(got, map[string]string{name: "mine"}) {
			t.Errorf("with %s the folder became %v", name, slices.Collect(maps.Keys(got)))
		}
	}
}

func TestAnEmptyNameIsThePresentFolder(t *testing.T) {
	export := exportOf(newPlayer(t))
	t.Chdir(t.TempDir())
	testkit.Must(t, os.WriteFile("index.html", []byte("mine"), 0o600))
	if _, err := export.Write(t.Context(), ""); err == nil {
		t.Error("the export took the place of a page that was not its own")
	}
}

func TestAFailedExportLeavesTheFolderAsItWas(t *testing.T) {
	t.Parallel()
	player, dir := newPlayer(t), t.TempDir()
	write(t, exportOf(player), dir)
	before := contentsOf(t, dir)
	for _, into := range []string{dir, filepath.Join(dir, "..", "new")} {
		ctx, interrupt := context.WithCancel(t.Context())
		failing := exportOf(player)
		// By the time that it picks its runs it has written the pages, of which the lock's is not the earlier one's.
		failing.LockSource = fstest.MapFS{}
		failing.Only = func(links.Link) bool { interrupt(); return true }
		if _, err := failing.Write(ctx, into); !errors.Is(err, context.Canceled) {
			t.Errorf("the export ended with %v", err)
		}
	}
	if _, err := os.Stat(filepath.Join(dir, "..", "new")); err == nil || !maps.Equal(contentsOf(t, dir), before) {
		t.Error("something was changed or left behind")
	}
}

func TestATeachersOwnLessonsAreExported(t *testing.T) {
	t.Parallel()
	c, err := course.LoadWith(t.Context(), course.Additions{Folder: testkit.Path("docs/example"), Compiler: versions.NewCompiler(nil, 0)})
	testkit.Must(t, err)
	export, dir := exportOf(play.NewPlayer(c, redistest.Embedded(t))), t.TempDir()
	export.Only = func(link links.Link) bool { return link.Lesson.ID == "giving-up" }
	write(t, export, dir)
	e := read(t, dir)
	if run := e.runsOf("/lessons/giving-up")[0]; !strings.Contains(e.text(run.Name+"-en-fixed", e.text(run.Name+"-en", "")), "giveup") {
		t.Error("the teacher's stage is not in the recording")
	}
}

func BenchmarkExport(b *testing.B) {
	for b.Loop() {
		export := exportOf(newPlayer(b))
		export.Only = nil
		made := write(b, export, b.TempDir())
		b.ReportMetric(float64(made.Bytes)/1e6, "MB")
		b.ReportMetric(float64(made.Screens), "screens")
	}
}
