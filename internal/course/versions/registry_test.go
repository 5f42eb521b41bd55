package versions_test

import (
	"errors"
	"io/fs"
	"testing"
	"testing/fstest"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/student/source"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
	"github.com/locklab-dev/locklab/lock/stages"
)

func stageFolder(t *testing.T, stage string) fs.FS {
	t.Helper()
	folder, err := fs.Sub(stages.Source, stage)
	testkit.Must(t, err)
	return folder
}

func playerWithMine(t *testing.T, folder fs.FS) *play.Player {
	t.Helper()
	c, err := course.LoadWith(t.Context(), course.Additions{Student: folder})
	testkit.Must(t, err)
	return play.NewPlayer(c, redistest.Embedded(t))
}

func TestAMineThatCannotBeReadFailsOnlyThoseWhoAskForIt(t *testing.T) {
	registry := playerWithMine(t, fstest.MapFS{"release.lua": {}}).Course.Registry
	if _, err := registry.Find("mine+nested"); !errors.As(err, new(source.Problems)) {
		t.Errorf("got %v", err)
	}
	_, err := registry.Find("token")
	testkit.Must(t, err)
}

func TestALinkToAnOlderMineIsStaleAndStillOpens(t *testing.T) {
	player := playerWithMine(t, stageFolder(t, "renewal"))
	mine, err := player.Course.Registry.Find(versions.Student)
	testkit.Must(t, err)
	link := links.Workbench(player.Course, mine, mine.Params(2))
	link.Step = open(t, player, link.String()).LastStep()
	if open(t, player, link.String()).Link.Stale() {
		t.Error("the link is stale before any edit")
	}

	edited := open(t, playerWithMine(t, stageFolder(t, "nolock")), link.String())
	if !edited.Link.Stale() || edited.Link.Step != edited.LastStep() || edited.LastStep() >= link.Step {
		t.Errorf("%s opens as %s, want it stale, at the end of a shorter run", link, edited.Link)
	}
	if testkit.Must(t, edited.Reset(t.Context())); edited.Link.Stale() {
		t.Error("the link is still stale after Reset")
	}
}
