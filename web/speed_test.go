package web_test

import (
	"testing"

	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/testkit/coursetest"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
	"github.com/locklab-dev/locklab/web"
)

const longWork = "/lessons/renewal?scenario=long-work&side=fixed"

var reader = web.Reader{Lang: i18n.English, Layout: "wide"}

// BenchmarkStep is one press of Next: its command is confirmed, and
// the panels that changed are rendered. It should take under 2 ms.
func BenchmarkStep(b *testing.B) {
	player := play.NewPlayer(coursetest.Load(b), redistest.Embedded(b))
	for _, c := range []struct{ name, link string }{
		{"command", "/lessons/token?side=fixed"},
		{"script", "/lessons/renewal?side=fixed"},
	} {
		b.Run(c.name, func(b *testing.B) {
			from := open(b, player, c.link)
			for !sendsCommand(from, from.Link.Step+1) {
				from.Link.Step++
			}
			shown := web.NewScreen(reader, from, player.Redis)
			for b.Loop() {
				// A new session, since only a step's first showing is confirmed.
				session, err := player.Open(b.Context(), from.Link)
				if err != nil {
					b.Fatal(err)
				}
				if err := session.Do(b.Context(), play.Request{Op: "next"}); err != nil {
					b.Fatal(err)
				}
				web.NewScreen(reader, session, player.Redis).Since(shown.Panels)
			}
		})
	}
}

func sendsCommand(session *play.Session, step int) bool {
	events := session.Replay.Run.Frames[step].Events
	return len(events) > 0 && events[0].Command != nil
}

// BenchmarkColdLink opens the last step of 1000 s of renewals with nothing
// cached, and renders the whole page. It should take under 100 ms.
func BenchmarkColdLink(b *testing.B) {
	course, redis := coursetest.Load(b), redistest.Embedded(b)
	warm := open(b, play.NewPlayer(course, redis), longWork)
	warm.Link.Step = warm.LastStep()
	link := warm.Link.String()
	for b.Loop() {
		document(b, web.NewScreen(reader, open(b, play.NewPlayer(course, redis), link), redis))
	}
}
