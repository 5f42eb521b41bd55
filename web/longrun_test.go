package web_test

import (
	"fmt"
	"runtime"
	"testing"
	"time"

	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/testkit/coursetest"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
	"github.com/locklab-dev/locklab/server/socket"
	"github.com/locklab-dev/locklab/web"
)

// BenchmarkLongRun plays renewals for the usual length of a run, then ten and a
// hundred times that. The last step should cost at most twice the first, and
// replay and memory should stay the same for each step.
func BenchmarkLongRun(b *testing.B) {
	course, redis := coursetest.Load(b), redistest.Embedded(b)
	for _, work := range []time.Duration{100 * time.Second, 1000 * time.Second, 10_000 * time.Second} {
		link := open(b, play.NewPlayer(course, redis), longWork).Link
		link.Clients[0].Work = work
		b.Run(fmt.Sprint(work.Seconds(), "s"), func(b *testing.B) {
			var replay, first, late, last time.Duration
			var session *play.Session
			for b.Loop() {
				player, start := play.NewPlayer(course, redis), time.Now()
				session = open(b, player, link.String())
				replay += time.Since(start)
				first += timeStep(b, player, link, 1)
				late += timeStep(b, player, link, session.LastStep()*9/10)
				last += timeStep(b, player, link, session.LastStep())
			}
			steps := float64(session.LastStep())
			b.ReportMetric(steps, "steps")
			b.ReportMetric(float64(first.Microseconds())/float64(b.N), "µs/first")
			b.ReportMetric(late.Seconds()/first.Seconds(), "late/first")
			b.ReportMetric(last.Seconds()/first.Seconds(), "last/first")
			b.ReportMetric(float64(replay.Microseconds())/float64(b.N)/steps, "replay-µs/step")

			with := liveHeap()
			runtime.KeepAlive(session)
			b.ReportMetric((with-liveHeap())/steps, "B/step")
		})
	}
}

// timeStep does all that the server does for the press of Next that leads to a step.
func timeStep(b *testing.B, player *play.Player, link links.Link, step int) time.Duration {
	link.Step = step - 1
	session := open(b, player, link.String())
	shown, start := web.NewScreen(reader, session, player.Redis), time.Now()
	if err := session.Do(b.Context(), play.Request{Op: "next"}); err != nil {
		b.Fatal(err)
	}
	socket.Update{Elements: web.NewScreen(reader, session, player.Redis).Since(shown.Panels)}.Pack()
	return time.Since(start)
}

func liveHeap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // the second empties the pools
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}
