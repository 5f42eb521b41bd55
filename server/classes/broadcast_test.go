package classes

import (
	"testing"

	"github.com/locklab-dev/locklab/internal/classroom"
	"github.com/locklab-dev/locklab/internal/classroom/classlog"
	"github.com/locklab-dev/locklab/internal/classroom/plans"
	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/testkit/coursetest"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
	"github.com/locklab-dev/locklab/server/site"
	"github.com/locklab-dev/locklab/web"
	"github.com/locklab-dev/locklab/web/classpage"
)

func TestAStepIsRenderedAndPackedOnceForEachLanguage(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	ctx, registry := t.Context(), classroom.Registry{Store: classlog.InFolder(t.TempDir())}
	defer registry.Store.Close()
	lessons := coursetest.Load(t)
	player := play.NewPlayer(lessons, redistest.Embedded(t))
	b := newBroadcast(player, site.NewScreens(player), plans.NewLibrary(player.Course))
	class, err := registry.Start(ctx)
	check(err)
	instructor, err := registry.Authenticate(ctx, class)
	check(err)
	check(instructor.Record(ctx, classroom.Shown{Link: "/lessons/token?step=3", Lesson: "token"}))

	screens, messages := map[*web.Panels]bool{}, map[*byte]bool{}
	for _, name := range []string{"Ann", "Bob", "李雷"} {
		pass, err := registry.Join(ctx, class.Code(), name, "", "")
		check(err)
		student, err := registry.Authenticate(ctx, pass)
		check(err)
		for _, lang := range i18n.Languages() {
			v, _, err := b.view(ctx, student, classpage.Following, "", "", lang)
			check(err)
			packed, err := b.change(ctx, nil, v)
			check(err)
			screens[v.panels], messages[&packed[0]] = true, true
		}
	}
	if want := len(i18n.Languages()); len(screens) != want || len(messages) != want {
		t.Errorf("%d screens and %d messages, want %d of each", len(screens), len(messages), want)
	}
}
