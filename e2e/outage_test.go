package e2e

import (
	"testing"

	"github.com/locklab-dev/locklab/internal/testkit/redistest"
	"github.com/locklab-dev/locklab/internal/testkit/servertest"
)

func TestALessonSurvivesAServerRestart(t *testing.T) {
	site := startSite(t)
	tb := openTab(t, site, "/lessons/atomic?scenario=calm&mode=break")
	tb.click(move("step", "A"), move("crash", "A"))
	link := tb.address()

	tb.tolerate("WebSocket connection")
	site.Stop()
	tb.wantText("#notice", say("notice.offline"))
	site.Restart()
	tb.wantHidden("#notice")
	tb.wantInAddress(link)
	tb.nextUntil("#verdicts .broken")
	tb.wantBroken("progress")
}

func TestALessonGoesOnWhenRedisReturns(t *testing.T) {
	t.Parallel()
	redis := redistest.Start(t)
	tb := openTab(t, servertest.Start(t, redistest.Connect(t, redis.Addr)), "/lessons/token?step=1")
	tb.reveal("#backend")
	tb.wantText("#backend", redis.Addr)

	redis.Stop()
	tb.click("#next", "#next", "#next")
	tb.wantText("#notice", say("outage.silent"))
	tb.wantStep(1)
	redis.Restart()
	tb.wantHidden("#notice")
	tb.wantStep(2)
	tb.click("#next")
	tb.wantStep(3)
}

func TestAMangledLinkHasAWayBack(t *testing.T) {
	tb := blankTab(t, startSite(t))
	tb.tolerate("status of 400")
	tb.visit("/lessons/token?v=1&buggy=ato")
	tb.wantText("[role=alert]", say("error.link-missing", "name", "step"))
	tb.follow("main .primary")
	tb.wantInAddress("/lessons/token?v=1&scenario=")
}
