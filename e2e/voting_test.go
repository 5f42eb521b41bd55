package e2e

import (
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestSkipDoesNotAnswerTheQuestionThatIsBeingVotedOn(t *testing.T) {
	site := startSite(t)
	teacher := site.Visit()
	code := teacher.StartClass()
	teacher.OpenPoll()
	tb := blankTab(t, site)
	tb.joinAs("/join/"+code, "", "Ada")
	tb.follow("#explore")
	asked := tb.step()
	tb.click("#next")
	tb.wantText("#class-notice", say("vote.stay"))
	tb.press(kb.ArrowRight)
	tb.wantStep(asked)
}

func TestReloadingAnInstructorsOtherTabLeavesAVoteOpen(t *testing.T) {
	other := openTab(t, startSite(t), "/")
	other.follow("#start-class")
	other.visit("/lessons/token")
	projector := other.openSibling("/lessons/setnx?step=1")
	projector.click("[data-instruct=poll-opened]")
	other.wantShown("#vote-count")
	other.reload()
	other.wantShown("#elsewhere")
	other.wantShown("#vote-count")
}

func TestFollowingVotesByKeyAndChangesNoProgress(t *testing.T) {
	site := startSite(t)
	teacher := site.Visit()
	code := teacher.StartClass()
	teacher.OpenPoll()
	tb := blankTab(t, site)
	tb.joinAs("/join/"+code, "", "Ada")
	before := evaluate[string](tb, storage)
	tb.press("1")
	tb.reach("#voted")
	if after := evaluate[string](tb, storage); after != before {
		t.Errorf("the storage went from %s to %s", before, after)
	}
}
