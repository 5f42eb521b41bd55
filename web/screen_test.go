package web_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/testkit/coursetest"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
	"github.com/locklab-dev/locklab/web"
)

func open(t testing.TB, player *play.Player, link string) *play.Session {
	t.Helper()
	parsed, err := links.Parse(player.Course, link)
	if err != nil {
		t.Fatal(err)
	}
	session, err := player.Open(t.Context(), parsed)
	if err != nil {
		t.Fatal(err)
	}
	return session
}

func document(t testing.TB, screen *web.Screen) string {
	t.Helper()
	var page strings.Builder
	if err := screen.Page(web.Reader{}, nil).Render(t.Context(), &page); err != nil {
		t.Fatal(err)
	}
	return page.String()
}

// A missing phrase panics, so rendering is most of this test.
func TestEveryStepOfEveryScenarioRenders(t *testing.T) {
	player := play.NewPlayer(coursetest.Load(t), redistest.Embedded(t))
	views := []string{"side=buggy", "side=fixed", "side=compare", "side=buggy&mode=break", "side=fixed&mode=break"}
	for _, lesson := range player.Course.Lessons {
		for _, scenario := range lesson.Scenarios {
			t.Run(lesson.ID+"/"+scenario.ID, func(t *testing.T) {
				t.Parallel()
				for _, view := range views {
					for _, lang := range i18n.Languages() {
						renderEveryStep(t, player, open(t, player, "/lessons/"+lesson.ID+"?scenario="+scenario.ID+"&"+view), lang)
					}
				}
			})
		}
	}
}

var unfilled = regexp.MustCompile(`\{[a-z-]+\}`)

func renderEveryStep(t *testing.T, player *play.Player, session *play.Session, lang i18n.Lang) {
	var shown *web.Panels
	for step := range session.LastStep() + 1 {
		session.Link.Step = step
		screen := web.NewScreen(web.Reader{Lang: lang, Layout: []string{"wide", "narrow"}[step%2]}, session, player.Redis)
		html := strings.Join(screen.Since(shown), "")
		if shown == nil {
			html = document(t, screen)
		}
		shown = screen.Panels
		for _, slip := range []string{"NaN", "Inf%", "Inf,", "%!"} {
			if strings.Contains(html, slip) {
				t.Fatalf("%s in %s has %q", session.Link, lang, slip)
			}
		}
		if placeholder := unfilled.FindString(html); placeholder != "" {
			t.Fatalf("%s in %s has %s", session.Link, lang, placeholder)
		}
	}
}
